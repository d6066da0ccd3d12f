// <life-board>: a small board for figures and exercises. One tab stop: arrows move, Space acts.

import { emit, html, svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { ARROWS, isActing } from "../lib/keys.js";
import { LIFE, hasManyColours } from "./rule.js";
import { drawCells, drawGrid, drawMark, drawRun } from "./shapes.js";
import { TRAIL_LENGTH, wantsTrail } from "./trail.js";
import { cellName } from "./words.js";
import { World, contains } from "./world.js";

/** @typedef {import("./shapes.js").Mark} Mark */
/** @typedef {import("./world.js").Box} Box */
/** @typedef {{x: number, y: number}} Place */

export class LifeBoard extends HTMLElement {
  static observedAttributes = ["mode", "label"];

  /** The state that a tap gives. */
  paint = 1;
  /** More words for the cell under the cursor. @type {(x: number, y: number) => string} */
  describe = () => "";
  /** @type {(x: number, y: number) => string} */
  nameCell = (x, y) =>
    cellName(x - this.#box.x + 1, y - this.#box.y + 1, this.#world.get(x, y), this.#rule);

  #world = World.EMPTY;
  #rule = LIFE;
  /** @type {Box} */
  #box = { x: 0, y: 0, width: 8, height: 8 };
  /** @type {Mark[]} */
  #marks = [];
  /** @type {number[][]} */
  #lines = [];
  /** Drawn over the lines, when those or the marks are next set. @type {number[][]} */
  faultyLines = [];
  /** @type {Place | null} */
  #cursor = null;
  /** The state being laid by a drag of the mouse. @type {number | null} */
  #stroke = null;
  #pointer = "";

  #grid = svg("g");
  #cells = svg("g");
  #notes = svg("g");
  #ring = svg("rect", { class: "life-cursor", width: 1, height: 1 });
  #picture = svg(
    "svg",
    { "aria-hidden": "true" },
    this.#grid,
    this.#cells,
    this.#notes,
    this.#ring,
  );
  #announcer = html("span", { class: "visually-hidden", "aria-live": "polite" });

  constructor() {
    super();
    this.addEventListener("keydown", this.#onKey);
    this.addEventListener("pointerdown", this.#onDown);
    this.addEventListener("pointermove", this.#onMove);
    this.addEventListener("click", this.#onClick);
  }

  connectedCallback() {
    this.replaceChildren(this.#picture, this.#announcer);
    this.attributeChangedCallback();
    this.box = this.#box;
  }

  attributeChangedCallback() {
    const still = this.mode === "view";
    this.setAttribute("role", still ? "img" : "application");
    this.setAttribute("aria-label", this.getAttribute("label") ?? gettext("Life board"));
    if (still) this.removeAttribute("tabindex");
    else this.tabIndex = 0;
  }

  /** "view", "draw" or "point". */
  get mode() {
    return this.getAttribute("mode") ?? "view";
  }
  set mode(mode) {
    this.setAttribute("mode", mode);
  }

  get world() {
    return this.#world;
  }
  set world(world) {
    this.#world = world;
    this.#cells.replaceChildren(...drawCells(world, this.#rule, this.#box));
  }

  /** Shows the last of these generations, with its newborn and a trail if the reader wants them.
   * Setting `world` shows neither, and so gives nothing away. @param {World[]} generations */
  showRun(generations) {
    const past = generations.slice(-1 - TRAIL_LENGTH);
    const world = past.pop() ?? World.EMPTY;
    if (this.#rule.states > 2 || !wantsTrail()) return void (this.world = world);
    this.#world = world;
    this.#cells.replaceChildren(...drawRun(world, past, this.#rule, this.#box));
  }

  get rule() {
    return this.#rule;
  }
  set rule(rule) {
    this.#rule = rule;
    this.classList.toggle("life-colours", hasManyColours(rule));
    this.world = this.#world;
  }

  get box() {
    return this.#box;
  }
  set box(box) {
    this.#box = box;
    this.#picture.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
    this.style.setProperty("--ratio", String(box.width / box.height));
    this.#grid.replaceChildren(...drawGrid(box));
    this.world = this.#world;
    this.#placeCursor(this.#cursor && this.#clamped(this.#cursor));
  }

  get marks() {
    return this.#marks;
  }
  set marks(marks) {
    this.#marks = marks;
    /** @param {number[][]} ends @param {string} kind */
    const ruled = (ends, kind) => ends.map(([x1, y1, x2, y2]) => svg("line", { class: kind, x1, y1, x2, y2 }));
    const lines = [...ruled(this.#lines, "life-axis"), ...ruled(this.faultyLines, "life-axis life-faulty")];
    const drawn = marks.map((mark) => drawMark(mark, this.#world.get(mark.x, mark.y) > 0));
    this.#notes.replaceChildren(...drawn, ...lines);
  }

  get lines() {
    return this.#lines;
  }
  set lines(lines) {
    this.#lines = lines;
    this.marks = this.#marks;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (this.mode === "view" || event.ctrlKey || event.metaKey || event.altKey) return;
    const here = this.#cursor ?? this.#middle();
    const way = ARROWS[event.code];
    if (way) this.#point(this.#clamped({ x: here.x + way[0], y: here.y + way[1] }));
    else if (isActing(event)) this.#pick(here);
    else if (event.code === "Insert" && !this.#world.get(here.x, here.y)) this.#pick(here);
    else if (event.code === "Delete" && this.#world.get(here.x, here.y)) this.#pick(here, 0);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** A mouse draws as it drags. A finger only taps, so that the page still scrolls.
   * @param {PointerEvent} event */
  #onDown(event) {
    this.#pointer = event.pointerType;
    const place = this.#placeOf(event);
    if (event.pointerType === "mouse" && event.button === 0 && place)
      this.#stroke = this.#pick(place);
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    if (!event.buttons) this.#stroke = null;
    const place = event.pointerType === "mouse" && this.#placeOf(event);
    if (!place || (place.x === this.#cursor?.x && place.y === this.#cursor.y)) return;
    if (this.#stroke !== null && this.#world.get(place.x, place.y) !== this.#stroke) {
      this.#pick(place, this.#stroke);
    } else {
      this.#point(place, false);
    }
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const place = this.#placeOf(event);
    if (this.#pointer !== "mouse" && place) this.#pick(place);
  }

  /** @param {Place} place */
  #point(place, aloud = true) {
    this.#placeCursor(place);
    emit(this, "life-point", place);
    if (aloud) this.#speak(place);
  }

  /** Returns the state that the cell was given, if it was. @param {Place} place */
  #pick(place, state = this.#world.get(place.x, place.y) === this.paint ? 0 : this.paint) {
    this.#point(place, false);
    const drawn = emit(this, "life-pick", place) && this.mode === "draw";
    if (drawn) {
      this.world = this.#world.with([[place.x, place.y, state]]);
      emit(this, "life-change", { world: this.#world });
    }
    this.#speak(place);
    return drawn ? state : null;
  }

  /** @param {Place} place */
  #speak({ x, y }) {
    this.#announcer.textContent = `${this.nameCell(x, y)} ${this.describe(x, y)}`.trim();
  }

  /** @param {Place | null} place */
  #placeCursor(place) {
    this.#cursor = place;
    const { x, y } = place ?? this.#middle();
    this.#ring.setAttribute("x", String(x));
    this.#ring.setAttribute("y", String(y));
  }

  #middle() {
    const { x, y, width, height } = this.#box;
    return { x: x + Math.floor((width - 1) / 2), y: y + Math.floor((height - 1) / 2) };
  }

  /** @param {Place} place */
  #clamped(place) {
    const { x, y, width, height } = this.#box;
    return {
      x: Math.min(Math.max(place.x, x), x + width - 1),
      y: Math.min(Math.max(place.y, y), y + height - 1),
    };
  }

  /** @param {MouseEvent} event @returns {Place | null} */
  #placeOf({ clientX, clientY }) {
    const toScreen = this.#picture.getScreenCTM();
    if (this.mode === "view" || !toScreen) return null;
    const point = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    return contains(this.#box, x, y) ? { x, y } : null;
  }
}

customElements.define("life-board", LifeBoard);
