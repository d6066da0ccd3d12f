// <chess-lab>: the board and its tools, with a move list, a set-up palette, undo, and its view in the URL.

import { closeDrawer } from "../lab/drawers.js";
import { onActions, showPressed } from "../lib/actions.js";
import { find, readJson } from "../lib/dom.js";
import { LabEditor, getView, labData } from "../lib/lab.js";
import { downloadFrame } from "../lib/tools.js";
import { Undo } from "../lib/undo.js";
import { Controls } from "../ui/controls.js";
import { Diagram } from "./diagram.js";
import { Game } from "./game.js";
import { LabState } from "./lab-state.js";
import { AskForm } from "./lab/ask-form.js";
import { CommentField } from "./lab/comment.js";
import { listenForKeys } from "./lab/keys.js";
import { MoveList } from "./lab/move-list.js";
import { PointerTool } from "./lab/pointer-tool.js";
import { Setup } from "./lab/setup.js";
import { ToolForm } from "./lab/tool-form.js";
import { UrlSync } from "./lab/url.js";
import { START, START_FIELDS } from "./rules.js";

class ChessLab extends LabEditor {
  /** Holds the tool bar and the drawers too. */
  #body = find(document, ".lab-body", HTMLElement);
  #tools = readJson(this);
  #state = new LabState(this, new Game(labData().puzzle), this.#tools, {
    input: () => this.#pointer.input,
    edit: (change) => this.#edit(change),
    shown: () => this.#show(),
  });
  #opened = this.#state.game.text;
  #controls = find(this, "ui-controls", Controls);
  /** @type {PointerTool} */
  #pointer = new PointerTool(this.#body, this.#state, () => this.#undo.remember());
  #url = new UrlSync(this.#state, this.#tools, "blank" in this.dataset);
  /** What the drawers hold. An embedded lab has none. @type {{show(): void}[]} */
  #panels = [];
  #undo = new Undo(
    document.body,
    () => {
      const { game, view } = this.#state;
      const { start, end, avoid, stops } = view;
      return { data: game.snapshot, moves: game.moves, squares: { start, end, avoid, stops } };
    },
    ({ data, moves, squares }) => {
      Object.assign(this.#state.view, squares);
      this.#state.game = new Game(data);
      this.#state.game.follow(moves);
      this.#state.moved();
      this.changed();
    },
  );

  constructor() {
    super();
    const state = this.#state;
    this.addEventListener("seek", (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      if (this.#barStepsTool) state.showStep(detail);
      else state.seek(detail);
    });
    this.addEventListener("arrows", () => this.#url.keep(Boolean(this.source)));
    onActions(this.#body, {
      tool: (name) => this.#chooseTool(name),
      solve: () => state.update({ run: true }),
      piece: (piece) => state.setUp(state.game.diagram.with({ [state.game.diagram.pieces[0]]: piece })),
      start: () => this.#startGame(),
      flip: () => state.flip(),
      pass: () => state.pass(),
      cut: () => this.#rewrite(() => state.game.cut()),
      promote: () => this.#rewrite(() => state.game.promote()),
    });
    const endWelcome = (/** @type {Event} */ { type, target }) => {
      if (type !== "click" || /** @type {Element} */ (target).closest('[data-does], [data-drawer="setup"]')) delete this.dataset.welcome;
    };
    for (const type of ["click", "input", "square", "move"]) this.#body.addEventListener(type, endWelcome, true);
    this.#body.addEventListener("click", ({ target }) => this.#makeWayForBoard(/** @type {Element} */ (target)));
    listenForKeys(this, state, this.#controls);
    if (!labData().embedded) this.#panels = this.#makePanels();
    this.#url.restore();
    state.update({ reply: true });
    this.#scrollToPieces();
  }

  #makePanels() {
    const state = this.#state;
    const form = (/** @type {string} */ selector) => find(document, selector, HTMLFormElement);
    this.#pointer.setup = new Setup(form("#chess-setup"), state);
    return [
      this.#pointer.setup,
      new ToolForm(form("#chess-tools"), state),
      new MoveList(find(document, ".chess-moves", HTMLElement), state),
      new CommentField(find(document, "#chess-comment", HTMLTextAreaElement), state, {
        remember: () => this.#undo.remember(),
        changed: () => {
          this.changed();
          this.#show();
        },
      }),
      new AskForm(form("#ask form"), state),
    ];
  }

  /** On a board too large for its place. */
  #scrollToPieces() {
    const { board } = this.#state;
    const piece = board.querySelector("[data-piece]") ?? board.querySelector(".chess-coordinates text");
    const [place, frame] = [piece?.getBoundingClientRect(), board.getBoundingClientRect()];
    if (place) board.scrollBy(place.x - frame.x - frame.width / 2, place.y - frame.y - frame.height / 2);
  }

  get source() {
    const { text } = this.#state.game;
    return text === this.#opened ? null : text;
  }

  /** The URL carries one line of moves, played from the puzzle as it was opened. */
  get viewHoldsChanges() {
    const linked = new Game(labData().puzzle);
    linked.follow(this.#state.game.moves);
    return linked.text === this.#state.game.text;
  }

  /** Whether the control bar goes through waves, paths or radii, and not through the moves. */
  get #barStepsTool() {
    const { steps, by_ply } = this.#state.presentation.overlay;
    return !by_ply && steps.length > 1 && !steps.at(-1)?.label;
  }

  /** @param {() => void} change */
  #edit(change) {
    this.#undo.remember();
    change();
    this.changed();
  }

  /** @param {() => void} change */
  #rewrite(change) {
    if (!this.#state.game.node.parent) return;
    this.#edit(change);
    this.#state.moved();
  }

  /** @param {string} name */
  #chooseTool(name) {
    const { view } = this.#state;
    view.tool = name;
    delete view.step;
    this.#pointer.reset();
    this.#state.update();
  }

  #startGame() {
    const state = this.#state;
    if (state.tool.tap) state.view.tool = "";
    delete state.view.side;
    state.setUp(Diagram.fromFen(START), START_FIELDS);
  }

  /** On a phone, a drawer closes once its choice is made. @param {Element} target */
  #makeWayForBoard(target) {
    const drawer = target.closest("[data-final]")?.closest(".lab-drawer");
    if (drawer && drawer.getBoundingClientRect().top >= this.getBoundingClientRect().bottom) closeDrawer();
  }

  /** The shell would draw the puzzle as it is saved; the lab exports what is on the board.
   * @override @param {string} url @param {Record<string, unknown>} options */
  async export(url, options) {
    if (options.format !== "svg" && options.format !== "png") return super.export(url, options);
    const { game, request, presentation, step } = this.#state;
    const view = `${getView()}&${request.view}&step=${step}&ply=${game.moves.length}`;
    const frame = { ...labData().origin, source: request.source, view };
    await downloadFrame("chess", frame, options.format, presentation.jobs);
  }

  #show() {
    const { game, tool, presentation, step, waitsForSolve } = this.#state;
    const { line, diagram } = game;
    const { pieces } = diagram;
    this.#body.toggleAttribute("data-legal", game.legal);
    this.#controls.last = (this.#barStepsTool ? presentation.overlay.steps : line).length - 1;
    this.#controls.position = this.#barStepsTool ? step : line.indexOf(game.node);
    this.#controls.hidden = !this.#controls.last;
    this.#controls.toggleAttribute("data-steps-tool", this.#barStepsTool);
    find(this, '[data-does="solve"]', HTMLElement).hidden = !waitsForSolve;
    find(this, ".chess-switcher", HTMLElement).hidden = pieces.length !== 1 || !tool.options.includes("start");
    showPressed(this, "piece", pieces.length ? diagram.at(pieces[0]) : "");
    this.#pointer.show();
    for (const panel of this.#panels) panel.show();
    document.querySelector("#chess-fen")?.setAttribute("value", game.fen ? game.node.position.fen : "");
    if (!("welcome" in this.dataset)) this.#url.keep(Boolean(this.source));
  }
}

customElements.define("chess-lab", ChessLab);
