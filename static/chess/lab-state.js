// Keeps a board, a tool and the solver's replies in sync. The lab and every figure are built on this.

import { onActions } from "../lib/actions.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { ToolClient } from "../lib/tools.js";
import { ChessBoard } from "./board.js";
import { squaresIn } from "./diagram.js";
import { merged } from "./drawing.js";
import { Game } from "./game.js";
import { defaultStart } from "./geometry.js";
import { instantMarks } from "./instant-marks.js";
import { defaultNotation, spell } from "./notation.js";
import { Readout } from "./readout.js";
import { NULL_MOVE } from "./rules.js";

/** @typedef {import("./readout.js").Presentation} Presentation */
/** @typedef {Pick<import("./board.js").Scene, "mode" | "dragOnly">} Input */
/** @typedef {{options: string[], analysis: string, tap: string, whole_line: boolean, on_request: boolean}} Tool */
/**
 * @typedef {object} Owner
 * @property {() => Input} input What the board lets the reader do.
 * @property {(change: () => void) => void} edit Makes a change to the game.
 * @property {() => void} shown
 */

// Long enough to see one's own move land.
const REPLY_MS = 250;
// Their marks change little from move to move, so the old ones stay until the new ones come.
const STEADY_TOOLS = ["corresponding", "map", "square"];

export class LabState {
  /** The tool, its options, and how the board is seen, as in the lab's URL.
   * @type {Record<string, string>} */
  view = {};
  /** @type {Presentation} */
  presentation = messageOnly("");
  /** @type {ToolClient<Presentation>} */
  client = new ToolClient("chess");
  /** Whether the tool's search is yet to be started by hand. */
  waitsForSolve = false;
  #root;
  #tools;
  #owner;
  #readout;
  /** Whether the presentation is for the position on the board, and not the one before. */
  #isCurrent = false;
  /** The tool that made the presentation. */
  #presentedTool = "";
  #replyAt = 0;

  /** @param {HTMLElement} root @param {Game} game @param {Record<string, Tool>} tools @param {Owner} owner */
  constructor(root, game, tools, owner) {
    this.game = game;
    this.board = find(root, "chess-board", ChessBoard);
    this.#root = root;
    this.#tools = tools;
    this.#owner = owner;
    this.#readout = new Readout(root);
    this.board.addEventListener("move", (event) => {
      const { to, uci } = /** @type {CustomEvent} */ (event).detail;
      if (uci && this.start) this.view.start = to;
      if (uci) this.play([uci]);
    });
    this.board.addEventListener("pick", (event) => {
      if (this.start) this.choose("start", /** @type {CustomEvent} */ (event).detail.square);
    });
    onActions(root, {
      step: (value) => this.showStep(Number(value)),
      follow: () => this.#followStep(),
      reply: () => this.#reply(),
      "take-back": () => this.#takeBack(),
      cancel: () => this.#cancel(),
    });
  }

  get tool() {
    return this.#tools[this.view.tool ?? ""] ?? this.#tools[""];
  }

  /** The square of the piece that the tool measures, if it is such a tool. */
  get start() {
    const { game, tool, view } = this;
    if (!tool.options.includes("start")) return undefined;
    const [chosen] = squaresIn(view.start);
    return game.diagram.pieces.includes(chosen) ? chosen : defaultStart(game.diagram);
  }

  get notation() {
    const { spelling } = this.view;
    return spelling === "english" || spelling === "russian" || spelling === "figurine"
      ? spelling
      : defaultNotation();
  }

  /** The number of the tool's step that is shown. */
  get step() {
    const { steps, opening, by_ply } = this.presentation.overlay;
    const wanted = by_ply ? this.game.moves.length : Number.parseInt(this.view.step);
    return wanted >= 0 ? Math.min(wanted, steps.length - 1) : opening;
  }

  /** @returns {import("../lib/tools.js").ToolRequest} */
  get request() {
    const { game, tool, view } = this;
    const names = ["tool", ...tool.options, "side", "solved"].filter((name) => view[name]);
    const asked = [...names.map((name) => [name, view[name]]), ["spelling", this.notation]];
    const end = tool.whole_line && !view.side ? game.line[game.line.length - 1] : game.node;
    return { source: game.textTo(end), view: String(new URLSearchParams(asked)) };
  }

  /** Show the board at once, and the tool's presentation when it comes.
   * @param {{run?: boolean, reply?: boolean}} options Start a long search; let the solver move. */
  async update({ run = false, reply = false } = {}) {
    const { request } = this;
    this.#replyAt = reply && this.view.side ? performance.now() + REPLY_MS : 0;
    this.client.stop();
    this.#readout.showProgress(null);
    let presentation = this.client.cached(request);
    this.waitsForSolve = !presentation && this.tool.on_request && !run;
    if (this.waitsForSolve)
      presentation = messageOnly(gettext("Press Solve when the position is ready."), this.game.legal);
    if (!presentation) {
      this.#isCurrent = false;
      this.show();
      try {
        presentation = await this.client.run(
          request,
          (fraction) => this.#wait(fraction),
          (partial) => this.#accept(partial),
        );
      } catch (error) {
        if (!(error instanceof Error) || error.name === "AbortError") return;
        this.waitsForSolve = this.tool.on_request;
        presentation = messageOnly(error.message, this.game.legal, "wrong");
        presentation.overlay.marks = instantMarks(this.game, this.view, this.start);
      }
      this.#readout.showProgress(null);
    }
    this.#accept(presentation);
  }

  /** @param {Presentation} presentation */
  #accept(presentation) {
    const { turn } = (this.presentation = presentation);
    this.game.legal = presentation.legal;
    this.#isCurrent = true;
    this.#presentedTool = this.view.tool;
    if (!turn?.reply || turn.mistake) this.#replyAt = 0;
    const due = this.#replyAt;
    if (due) setTimeout(() => this.#replyAt === due && this.#reply(), due - performance.now());
    this.show();
  }

  /** @param {number} fraction */
  #wait(fraction) {
    this.#readout.showProgress(fraction);
    if (this.#isCurrent) return; // what has been proved so far stays
    this.presentation = messageOnly("");
    this.show();
  }

  #cancel() {
    this.client.stop();
    this.#readout.showProgress(null);
    this.waitsForSolve = this.tool.on_request;
    // What has been proved so far stays.
    const kept = this.#isCurrent ? this.presentation : messageOnly("", this.game.legal);
    const [first] = kept.overlay.steps;
    first.sentence = `${first.sentence} ${gettext("The job was cancelled.")}`.trim();
    this.#accept(kept);
  }

  show() {
    const { game, view, step } = this;
    const { overlay } = this.presentation;
    const turn = this.#isCurrent ? this.presentation.turn : this.#instantTurn;
    const { position, uci } = game.node;
    const focused = this.#root.querySelector(":focus-visible");
    this.board.show({
      board: game.legal ? position : game.diagram,
      ...this.#owner.input(),
      movable: () =>
        !view.side || !game.legal || position.turn === view.side || this.#solverHasNoMove,
      marks: merged(this.#toolMarks, turn?.marks ?? {}),
      last: uci === NULL_MOVE ? null : uci,
      flipped: Boolean(view.flip),
    });
    this.board.ariaBusy = `${!this.#isCurrent}`;
    this.#readout.showStale(!this.#isCurrent);
    this.#readout.showSteps(overlay, step, Boolean(turn && !view.tool));
    this.#readout.showTurn(turn, {
      canTakeBack: Boolean(this.#ownLastMove),
      replying: Boolean(this.#replyAt),
    });
    this.#owner.shown();
    // The focused button has just been hidden, so the board takes the focus.
    if (focused && !focused.getClientRects().length) this.board.focus({ preventScroll: true });
  }

  get #toolMarks() {
    const { game, view } = this;
    const { marks, steps } = this.presentation.overlay;
    const staysUseful = STEADY_TOOLS.includes(view.tool) && view.tool === this.#presentedTool;
    return this.#isCurrent || staysUseful ? merged(marks, steps[this.step].marks) : instantMarks(game, view, this.start);
  }

  /** What is said against the solver until it has answered. @returns {import("./readout.js").Turn | null} */
  get #instantTurn() {
    const { game, view } = this;
    if (!view.side || !game.legal) return null;
    const { moves, turn } = game.node.position;
    const sentence = turn === view.side ? gettext("Your move.") : gettext("The solver is thinking…");
    return { sentence: moves.length ? sentence : "", tone: null, reply: null, mistake: false, marks: {} };
  }

  /** Where it has no proved move, the reader may move for it. */
  get #solverHasNoMove() {
    return this.#isCurrent && !this.presentation.turn?.reply;
  }

  /** @param {string[]} moves */
  play(moves) {
    this.#owner.edit(() => this.game.follow(moves));
    this.board.say(`${this.game.node.number} ${spell(this.game.node.san)}`);
    this.moved({ reply: true });
  }

  /** Call after the position on the board has changed. @param {{reply?: boolean}} [options] */
  moved(options) {
    this.board.userArrows = [];
    delete this.view.step;
    this.update(options);
  }

  /** @param {number} ply */
  seek(ply) {
    this.game.seek(ply);
    this.moved();
  }

  /** @param {number} number */
  showStep(number) {
    if (this.presentation.overlay.by_ply) return this.seek(number);
    this.view.step = String(number);
    this.show();
  }

  /** A tapped square becomes the option, or joins or leaves its list. @param {string} option @param {string} square */
  choose(option, square) {
    const squares = squaresIn(this.view[option]);
    let chosen = option === "avoid" || option === "stops" ? [...squares, square] : [square];
    if (option === "avoid" && squares.includes(square)) chosen = squares.filter((each) => each !== square);
    if (option === "stops" && squares.at(-1) === square) chosen = squares.slice(0, -1);
    this.view[option] = chosen.join(" ");
    delete this.view.step;
    this.update();
  }

  /** Begin again from these pieces, with the same side to move. @param {import("./diagram.js").Diagram} diagram */
  setUp(diagram, fields = `${this.game.node.position.white ? "w" : "b"} - - 0 1`) {
    this.#owner.edit(() => (this.game = Game.of(diagram, fields)));
    this.moved({ reply: true });
  }

  /** To an empty square, whatever the rules say. @param {string} from @param {string | null} to */
  movePiece(from, to) {
    const { diagram } = this.game;
    if (!to || diagram.at(to) !== ".") return;
    if (this.start) this.view.start = to;
    this.setUp(diagram.with({ [from]: ".", [to]: diagram.at(from) }));
  }

  flip() {
    this.view.flip = this.view.flip ? "" : "1";
    this.show();
  }

  /** The same pieces, with the other side to move. */
  pass() {
    const { white, rights, number } = this.game.node.position;
    this.setUp(this.game.diagram, `${white ? "b" : "w"} ${rights} - 0 ${number}`);
  }

  #followStep() {
    if (!this.#isCurrent) return;
    const { line } = this.presentation.overlay.steps[this.step];
    if (this.view.tool !== "outcomes") this.view.tool = "trajectories";
    this.play(line);
  }

  #reply() {
    const reply = this.#isCurrent && this.presentation.turn?.reply;
    if (reply) this.play([reply]);
  }

  get #ownLastMove() {
    return this.game.node.path.reverse().find(({ position }) => position.turn !== this.view.side);
  }

  #takeBack() {
    const node = this.#ownLastMove;
    if (!node?.parent) return;
    const { game } = this;
    // A line that goes on beyond the board was there before, and is not ours to delete.
    const isOurs = !game.node.children.length;
    game.node = isOurs ? node : node.parent;
    if (isOurs) this.#owner.edit(() => game.cut());
    this.moved();
  }
}

/** @param {string} sentence @param {import("./drawing.js").Tone | null} tone @returns {Presentation} */
function messageOnly(sentence, legal = false, tone = null) {
  const steps = [{ sentence, marks: {}, label: "", tone, line: [] }];
  return {
    overlay: { steps, marks: {}, opening: 0, working: "", by_ply: false },
    turn: null,
    legal,
  };
}
