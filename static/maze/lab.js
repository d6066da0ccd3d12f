// <maze-lab>: draw a maze, walk it, or study it. The address carries the tool, its step and the view.

import { WIDE, closeDrawer } from "../lab/drawers.js";
import { onActions, showPressed } from "../lib/actions.js";
import { find, prefersReducedMotion } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { ARROWS, isShortcut } from "../lib/keys.js";
import { LabEditor, currentPuzzle, getView, labData, setView } from "../lib/lab.js";
import { Undo } from "../lib/undo.js";
import { SLANTS } from "./board.js";
import { Camera } from "./lab/camera.js";
import { isNearWalker } from "./dragging.js";
import { Editor } from "./lab/editor.js";
import { playIntro } from "./lab/intro.js";
import { offerNewMazes } from "./lab/new-maze.js";
import { ShapeForm } from "./lab/shape.js";
import { load, nameOf, sizeOf, toSource } from "./model.js";
import { runAlong } from "./motion.js";
import { Viewer } from "./viewer/viewer.js";

/** @typedef {import("./model.js").Maze} Maze */
/** @typedef {"draw" | "play" | "study"} Mode */

const DRAWING_MARGIN = 90;
const MAX_PLACES_WITHOUT_ZOOM = 900;
/** A phone shows the zoom buttons, which cover a corner, only on a larger maze. */
const MAX_PLACES_ON_A_PHONE = 200;

export class MazeLab extends LabEditor {
  #opened = load(labData().puzzle);
  maze = this.#opened;
  /** @type {Mode} */
  mode = "play";
  viewer = new Viewer(this, currentPuzzle);
  editor = new Editor(this);
  shapeForm = new ShapeForm(this);
  /** Holds the bar of tools and the drawers too. */
  body = find(document, ".lab-body", HTMLElement);
  /** The tool last used in each mode. */
  #tools = { draw: "draw", play: "play", study: "shortest" };
  #undo = new Undo(
    this,
    () => this.maze,
    (maze) => this.#setMaze(maze),
  );
  #camera = new Camera(this.viewer.main.board, (box) => {
    setView({ box: box && [box.x, box.y, box.width, box.height].map(Math.round).join("_") });
    this.toggleAttribute("data-zoomed", Boolean(box));
  });
  /** @type {WeakMap<Maze, string>} */
  #sources = new WeakMap();

  constructor() {
    super();
    const { board } = this.viewer.main;
    onActions(this.body, {
      mode: (mode) => {
        if (!matchMedia(WIDE).matches || this.body.querySelector("#shape[data-open]")) closeDrawer();
        this.#choose(this.#tools[/** @type {Mode} */ (mode)]);
      },
      tool: (name) => this.#choose(name),
      farther: () => this.#camera.zoom(1 / 2),
      closer: () => this.#camera.zoom(2),
      fit: () => this.#fit(),
    });
    offerNewMazes(this);
    document.querySelector("[data-maze-print]")?.addEventListener("submit", fillPrintForm);
    const follow = () => this.viewer.tool !== "fog" && this.#camera.follow(board.cursor.at);
    // On the lab itself, to come after the game has moved its walker.
    this.addEventListener("keydown", (event) => {
      if (event.target === board && (event.code in ARROWS || event.code in SLANTS)) follow();
    });
    // The game invites the arrow keys, so they must work before the board has been clicked.
    addEventListener("keydown", (event) => {
      const { code, target } = event;
      const isIdle = target instanceof Element && target.matches("body, [data-does=mode], [data-does=tool]");
      const isInView = board.getBoundingClientRect().top >= 0;
      if (!(code in ARROWS && isIdle && isInView && this.viewer.isGame && isShortcut(event))) return;
      event.preventDefault();
      board.focus();
      board.dispatchEvent(new KeyboardEvent("keydown", { code, bubbles: true }));
    });
    this.addEventListener("maze-pick", () => this.viewer.isGame && follow());
    this.viewer.onView = () => this.#record();
    // An embedded maze that is easily seen whole leaves the wheel and the finger to its page.
    if (labData().embedded && sizeOf(this.maze) <= MAX_PLACES_WITHOUT_ZOOM)
      this.querySelector(".lab-float")?.remove();
    else this.#camera.listen((event) => this.#press(event));
    this.#restore();
  }

  /** Moving the ends leaves the file as it was, so a picture or a huge maze is not sent again. */
  get source() {
    if (this.#onlyEndsChanged) return null;
    if (!this.#sources.has(this.maze)) this.#sources.set(this.maze, toSource(this.maze));
    return this.#sources.get(this.maze) ?? null;
  }

  get settings() {
    const { maze } = this;
    const { entrance, goal, ...others } = labData().settings;
    if (maze === this.#opened) return { entrance, goal, ...others };
    /** @param {number[]} places */
    const names = (places) => places.map((place) => nameOf(maze, place));
    return this.#onlyEndsChanged
      ? { ...others, entrance: names(maze.entrances), goal: names(maze.goals) }
      : others;
  }

  get #onlyEndsChanged() {
    const [now, then] = [Object.entries(this.maze), /** @type {any} */ (this.#opened)];
    return now.every(
      ([key, value]) => key === "entrances" || key === "goals" || value === then[key],
    );
  }

  /** @param {Maze} maze */
  edit(maze) {
    if (maze === this.maze) return;
    this.#undo.remember();
    this.#setMaze(maze);
  }

  /** Another maze altogether. @param {Maze} maze @param {Mode} mode */
  replace(maze, mode) {
    this.#undo.remember();
    this.maze = maze;
    this.changed();
    this.enter(mode);
    if (mode === "draw") this.editor.selectPen("");
    this.#fit();
    this.scrollIntoView({ block: "nearest" });
  }

  /** @param {Mode} mode @param {import("./viewer/viewer.js").Options} [options] */
  enter(mode, options) {
    const { maze, viewer } = this;
    const { board } = viewer.main;
    const refit = maze.kind === "network" ? (mode === "draw") !== (this.mode === "draw") : false;
    this.mode = this.dataset.mode = mode;
    for (const element of this.querySelectorAll("[data-in]")) {
      element.toggleAttribute("hidden", element.getAttribute("data-in") !== mode);
    }
    const kinds = maze.kind === "grid" && !maze.tiling ? [maze.kind, "rectangle"] : [maze.kind];
    for (const element of document.querySelectorAll("[data-for]")) {
      element.toggleAttribute("hidden", !kinds.includes(element.getAttribute("data-for") ?? ""));
    }
    if (this.#button(this.#tools.play)?.hidden) this.#tools.play = "play";
    const tool = this.#tools[mode];
    this.toggleAttribute("data-large", sizeOf(maze) > MAX_PLACES_ON_A_PHONE);
    showPressed(this.body, "mode", mode);
    showPressed(this, "tool", tool);
    this.shapeForm.show();
    Object.assign(board, { passages: false, lattice: 0 });
    let opened;
    if (mode === "draw") {
      viewer.showMaze("draw", maze);
      this.editor.selectPen();
    } else {
      if (mode === "study" && !options) this.#camera.setBox(null);
      opened = viewer.open(tool, maze, options);
    }
    if (refit && !options) this.#fit();
    return opened;
  }

  /** The reader has asked for this tool, so it plays at once. @param {string} tool */
  async #choose(tool) {
    const mode = this.#modeOf(tool) ?? "draw";
    this.#tools[mode] = tool;
    const opened = this.enter(mode);
    const { controls, signal, main } = this.viewer;
    this.#scrollToChoice();
    await opened;
    if (signal.aborted || prefersReducedMotion()) return;
    if (tool === "shortest") runAlong(main.board, main.board.marks.routes?.[0]?.places ?? []);
    if (!this.#button(tool)?.hasAttribute("data-plays")) return;
    controls.seek(0);
    controls.play();
  }

  /** @param {string} tool */
  #button(tool) {
    const button = this.querySelector(`[data-does=tool][value="${CSS.escape(tool)}"]`);
    return button instanceof HTMLElement ? button : null;
  }

  /** @param {string} tool */
  #modeOf(tool) {
    return /** @type {Mode | undefined} */ (this.#button(tool)?.parentElement?.dataset.in);
  }

  /** Scrolls the list alone: scrollIntoView() would move a page that embeds the lab. */
  #scrollToChoice() {
    const button = this.#button(this.viewer.tool);
    const list = button?.parentElement;
    list?.scrollTo({
      left: button ? button.offsetLeft + (button.offsetWidth - list.clientWidth) / 2 : 0,
      top: button ? button.offsetTop + (button.offsetHeight - list.clientHeight) / 2 : 0,
    });
  }

  /** A drag draws, or leads the walker, or else pans. @param {PointerEvent} event */
  #press(event) {
    if (this.mode === "draw") return this.editor.press(event);
    const { board } = this.viewer.main;
    const canPan = this.hasAttribute("data-zoomed") && !isNearWalker(board, event);
    return this.viewer.tool === "fog" || (this.viewer.isGame && !canPan) ? {} : null;
  }

  /** @param {Maze} maze */
  #setMaze(maze) {
    const before = this.maze;
    this.maze = maze;
    this.changed();
    this.enter(this.mode);
    if (extent(before) !== extent(maze)) this.#fit();
  }

  /** A network being drawn has room round it, and must not shift as it grows. */
  #fit() {
    const { picture } = this.viewer.main.board;
    if (this.mode !== "draw" || picture?.maze.kind !== "network") return this.#camera.setBox(null);
    const { x, y, width, height } = picture.box;
    const [across, down] = [DRAWING_MARGIN, DRAWING_MARGIN / 2];
    this.#camera.setBox({ x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down });
  }

  #restore() {
    const [view, { origin, embedded }] = [getView(), labData()];
    const tool = view.get("tool") ?? "play";
    const offered = this.#modeOf(tool);
    const mode = offered ?? (tool === "draw" && !embedded ? "draw" : "play");
    if (offered) this.#tools[offered] = tool;
    /** @param {string} name */
    const number = (name) =>
      /^\d{1,9}$/.test(view.get(name) ?? "") ? Number(view.get(name)) : undefined;
    this.enter(mode, {
      frame: number("step"),
      seed: number("seed"),
      entry: view.get("entry") ?? "",
      walk: view.get("walk") ?? "",
    });
    const [x, y, width, height] = (view.get("box") ?? "").split("_").map(Number);
    if (width > 0 && height > 0 && Number.isFinite(x + y + width + height))
      this.#camera.setBox({ x, y, width, height });
    else this.#fit();
    this.#scrollToChoice();
    const isBlank = !origin && !location.search && !this.closest("[data-restored]");
    if (isBlank && sizeOf(this.maze) <= MAX_PLACES_ON_A_PHONE) playIntro(this.viewer, this.maze);
  }

  #record() {
    const { tool, controls, seed, entry, walk, isGame } = this.viewer;
    setView({
      tool: tool === "play" ? null : tool,
      step: isGame || tool === "draw" ? null : controls.position,
      seed: this.viewer.button("dice").hidden ? null : seed,
      entry: entry || null,
      walk: walk || null,
    });
  }
}

/** @param {Event} event */
function fillPrintForm({ target }) {
  if (!(target instanceof HTMLFormElement)) return;
  const { source, settings } = currentPuzzle();
  find(target, "[name=source]", HTMLInputElement).value = source ?? "";
  find(target, "[name=settings]", HTMLInputElement).value = JSON.stringify(settings);
}

/** Changes when the view must be fitted afresh. @param {Maze} maze */
function extent(maze) {
  return maze.kind === "grid" ? `${maze.width} ${maze.height} ${maze.tiling}` : `${maze.scale}`;
}

/** A network too large for the board keeps the server's picture. */
class MazePicture extends LabEditor {
  connectedCallback() {
    for (const element of document.querySelectorAll(
      "maze-lab .needs-script, [data-does=mode], [data-drawer=new]",
    )) {
      element.remove();
    }
    find(this, ".readout", HTMLElement).textContent = gettext(
      "This network is too large to edit or walk here. You can still ask questions about it.",
    );
  }
}

customElements.define("maze-lab", labData().puzzle.kind === "picture" ? MazePicture : MazeLab);
