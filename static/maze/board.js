// <maze-board>: a grid or a network with marks over it. It is one tab stop.
//
// A tap, or Space at the cursor, sends "maze-pick" with a Target. An arrow key sends "maze-arrow"
// with a heading, and moves the cursor unless that event is cancelled.

import { emit, html, svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { ARROWS, isActing, isShortcut } from "../lib/keys.js";
import { INK, LINE, PAPER, chip, ring, stroke, tag } from "./drawing/glyphs.js";
import { GridPicture } from "./drawing/grid.js";
import { distance, outline } from "./drawing/lines.js";
import { NetworkPicture } from "./drawing/network.js";
import { Overview } from "./drawing/overview.js";
import { pictureOfGrid } from "./drawing/tiles.js";

/** @typedef {import("./model.js").Maze} Maze */
/** @typedef {import("./model.js").Point} Point */
/** @typedef {import("./drawing/glyphs.js").Marks} Marks */
/** @typedef {import("./drawing/lines.js").Box} Box */
/**
 * A place, a network's branch, a square of a grid's plan (a thin wall has no place), or bare ground.
 * @typedef {{at: Point, place?: number, branch?: number, square?: number, hint?: string}} Target
 */

/** A press that moves more pixels than this is a drag, and picks nothing. */
export const TAP_TOLERANCE = 8;

/** @type {Record<string, Point | undefined>} For the slanting ways of hexagons and rings. */
export const SLANTS = { KeyQ: [-1, -1], KeyE: [1, -1], KeyZ: [-1, 1], KeyC: [1, 1] };

/** Whether a cursor on one maze still means something on the other. @param {Maze} a @param {Maze} b */
function isAlike(a, b) {
  if (a.kind === "grid") return b.kind === "grid" && a.width === b.width && a.height === b.height && a.tiling === b.tiling;
  return (
    b.kind === "network" &&
    a.nodes.length <= b.nodes.length &&
    a.branches.length <= b.branches.length + 1
  );
}

export class MazeBoard extends HTMLElement {
  /** Whether thin walls and branches can be picked, as well as places. */
  passages = false;
  /** @type {GridPicture | NetworkPicture | null} */
  picture = null;
  /** Markup to draw beneath the maze. */
  backdrop = "";
  /** @type {NetworkPicture | null} A fuller network, whose branches are picked instead of the picture's. */
  guide = null;
  /** How far Shift with an arrow moves the cursor over bare ground, if it may go there. */
  lattice = 0;
  /** @type {Point | null} */
  #pressed = null;
  /** As last shown. @type {Marks} */
  marks = {};
  /** @type {number | null} */
  #fog = null;
  /** @type {Box | null} */
  #view = null;
  /** @type {Target | null} */
  #cursor = null;
  /** @type {Overview | null} */
  #overview = null;
  #drawing = svg("g");
  #cursorLayer = svg("g", { class: "maze-cursor" });
  #svg = svg("svg", { "aria-hidden": "true" }, this.#drawing, this.#cursorLayer);
  #liveRegion = html("span", { class: "visually-hidden", "aria-live": "polite" });

  constructor() {
    super();
    this.addEventListener(
      "pointerdown",
      (event) => (this.#pressed = [event.clientX, event.clientY]),
    );
    this.addEventListener("click", (event) => {
      if (this.#pressed && distance(this.#pressed, [event.clientX, event.clientY]) > TAP_TOLERANCE) return;
      const at = this.locate(event);
      this.cursor = (this.guide ?? this.picture)?.targetAt(at, this.passages) ?? { at };
      emit(this, "maze-pick", this.cursor);
    });
    this.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * The server's picture, if the element came with one, stays until this is first called.
   * @param {Maze} maze
   * @param {Marks} marks
   * @param {number | null} fog The place round which one can see, if not everything is seen.
   */
  show(maze, marks = {}, fog = null) {
    if (!this.picture) this.#setUp();
    if (this.picture?.maze !== maze) {
      if (!this.picture || !isAlike(this.picture.maze, maze)) this.#cursor = null;
      this.picture = maze.kind === "grid" ? pictureOfGrid(maze) : new NetworkPicture(maze);
    }
    [this.marks, this.#fog] = [marks, fog];
    this.#paint();
  }

  /** The part of the picture that is shown. @returns {Box} */
  get view() {
    const whole = this.#view ??
      (this.guide ?? this.picture)?.box ?? { x: 0, y: 0, width: 1, height: 1 };
    if (this.#fog === null || !this.picture) return whole;
    const [x, y] = this.picture.pointOf(this.#fog);
    const zoom = (3 * this.picture.sight) / Math.min(whole.width, whole.height);
    const [width, height] = [whole.width * zoom, whole.height * zoom];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** @param {Box | null} box Null for all of it. */
  set view(box) {
    this.#view = box;
    this.#paint();
  }

  get cursor() {
    return (
      this.#cursor ??
      this.picture?.placeTarget(this.picture.maze.entrances[0] ?? 0) ?? { at: [0, 0] }
    );
  }

  /** @param {Target} target */
  set cursor(target) {
    this.#cursor = target;
    const { at, hint } = target;
    const words = hint ? chip(hint, [at[0], at[1] - 26], INK) : "";
    // Crossing branches can share their middle, so the ring alone would not say which is meant.
    const picture = this.guide ?? this.picture;
    const line = picture instanceof NetworkPicture && picture.geometry.lines[target.branch ?? -1];
    const band = line ? stroke(outline([line]), INK, 18, { opacity: 0.2 }) : "";
    this.#cursorLayer.innerHTML = band + ring(at, 19, PAPER, 7) + ring(at, 19, INK, 3) + words;
  }

  /** The point of the picture under a pointer. @param {{clientX: number, clientY: number}} event */
  locate({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.#svg.getScreenCTM()?.inverse(),
    );
    return /** @type {Point} */ ([x, y]);
  }

  /** @param {string} words For a screen reader. */
  say(words) {
    this.#liveRegion.textContent = words;
  }

  #setUp() {
    Object.assign(this, { tabIndex: 0, role: "application" });
    this.ariaLabel ||= gettext("Maze. The arrow keys move, and Space acts.");
    this.replaceChildren(this.#svg, this.#liveRegion);
    // An overview's canvases follow neither the SVG's size nor its styles by themselves.
    const repaint = () => this.#overview?.element.isConnected && this.#overview.paint(this.marks, this.#svg);
    new ResizeObserver(repaint).observe(this);
  }

  #paint() {
    if (!this.picture) return;
    const view = this.view;
    this.#svg.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
    this.#drawing.innerHTML = this.backdrop + this.picture.draw(this.marks, view) + this.#fogLayer(view);
    this.cursor = this.cursor;
    this.#paintOverview(view);
  }

  /** @param {Box} view */
  #paintOverview(view) {
    const { picture } = this;
    const isWanted = picture instanceof GridPicture && picture.wantsOverview(view);
    if (!isWanted || this.#overview?.picture !== picture) this.#overview?.element.remove();
    if (!isWanted) return;
    if (this.#overview?.picture !== picture) this.#overview = new Overview(picture);
    if (!this.#overview.element.isConnected) this.prepend(this.#overview.element);
    this.#drawing.append(this.#overview.probe);
    this.#overview.paint(this.marks, this.#svg);
  }

  /** Wider than the view, which need not fill the element. @param {Box} view */
  #fogLayer({ x, y, width, height }) {
    if (this.#fog === null || !this.picture) return "";
    const [middle, r] = [this.picture.pointOf(this.#fog), this.picture.sight];
    const hole = `M${middle[0] - r} ${middle[1]}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`;
    const d = `M${x - 9 * width} ${y - 9 * height}h${19 * width}v${19 * height}h${-19 * width}z${hole}`;
    return tag("path", { d, fill: LINE, fill_rule: "evenodd", data_term: "fog" });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const maze = this.picture?.maze;
    const hasSlants = maze?.kind === "grid" && maze.tiling && maze.tiling !== "square";
    const heading = ARROWS[event.code] ?? (hasSlants ? SLANTS[event.code] : undefined);
    if (!this.picture || !isShortcut(event) || !(heading || isActing(event))) return;
    event.preventDefault();
    if (!heading) emit(this, "maze-pick", this.cursor);
    else if (emit(this, "maze-arrow", heading)) {
      const [picture, { at }] = [this.guide ?? this.picture, this.cursor];
      if (event.shiftKey && this.lattice) {
        /** @type {Point} */
        const further = [at[0] + heading[0] * this.lattice, at[1] + heading[1] * this.lattice];
        this.cursor = { ...picture.targetAt(further, true), at: further };
      } else this.cursor = picture.targetBeyond(this.cursor, heading, this.passages) ?? this.cursor;
      this.say(picture.describe(this.cursor));
    }
  }
}

customElements.define("maze-board", MazeBoard);
