// What a <chess-board> shows: its layers, and the pieces sliding to their new squares.

import { prefersReducedMotion, svg } from "../lib/dom.js";
import { Diagram } from "./diagram.js";
import { SIZE, Painter, merged, pieceImage } from "./drawing.js";

/** @typedef {import("./drawing.js").Marks} Marks */

const SLIDE_MILLISECONDS = 200;

export class BoardView {
  painter = new Painter(new Diagram(["#"]), false);
  #squares = svg("g");
  #shades = svg("g");
  #selection = svg("g");
  #coordinates = svg("g", { class: "chess-coordinates" });
  #lines = svg("g", { class: "chess-lines" });
  #hints = svg("g");
  #pieces = svg("g");
  #labels = svg("g", { class: "chess-labels" });
  #cursor = svg("g");
  /** @type {Map<string, SVGElement>} */
  #images = new Map();
  picture = svg(
    "svg",
    { "aria-hidden": "true" },
    svg("g", { class: "chess-tiles" }, this.#squares, this.#shades, this.#selection),
    this.#coordinates,
    this.#lines,
    this.#hints,
    this.#pieces,
    this.#labels,
    this.#cursor,
  );

  /** @param {Diagram} diagram @param {boolean} flipped @param {boolean} slide */
  showPieces(diagram, flipped, slide) {
    const before = this.painter;
    const painter = (this.painter = new Painter(diagram, flipped));
    const outline = (/** @type {Painter} */ of) =>
      of.diagram.rows.join().replace(/\w/g, ".") + of.flipped;
    const sameShape = outline(before) === outline(painter);
    if (!sameShape) {
      this.picture.setAttribute("viewBox", painter.viewBox);
      this.picture.style.setProperty("--files", String(diagram.width));
      this.picture.style.setProperty("--ranks", String(diagram.height));
      this.#squares.replaceChildren(...painter.squares());
      this.#coordinates.replaceChildren(...painter.coordinates());
    }
    this.#images.clear();
    for (const square of diagram.places) {
      const piece = diagram.piece(square);
      if (!piece) continue;
      const element = pieceImage(piece, ...painter.corner(square));
      Object.assign(element.dataset, { square, piece, term: `piece-${piece}` });
      this.#images.set(square, element);
    }
    this.#pieces.replaceChildren(...this.#images.values());
    if (slide && sameShape) this.#slideFrom(before.diagram);
  }

  /** @param {Diagram} before */
  #slideFrom(before) {
    const { diagram } = this.painter;
    const changed = diagram.places.filter((square) => before.at(square) !== diagram.at(square));
    if (changed.length > 4 || prefersReducedMotion()) return;
    for (const to of changed) {
      const from = changed.find((square) => before.at(square) === diagram.piece(to));
      if (!from) continue;
      const [[x0, y0], [x1, y1]] = [this.painter.corner(from), this.painter.corner(to)];
      const transform = [`translate(${x0 - x1}px, ${y0 - y1}px)`, "none"];
      const image = this.#images.get(to);
      if (!image) continue;
      // Last in its layer, it slides over the other pieces.
      this.#pieces.append(image);
      image.animate({ transform }, { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
    }
  }

  /** @param {Marks[]} layers */
  showMarks(...layers) {
    const marks = merged(...layers);
    this.#shades.replaceChildren(...this.painter.shades(marks.shades));
    this.#lines.replaceChildren(...this.painter.lines(marks));
    const labels = Object.entries(marks.labels).filter(([, words]) => words);
    this.#labels.replaceChildren(
      ...Object.entries(marks.goals).map(([at, piece]) => this.painter.goal(at, piece)),
      ...labels.map(([at, words]) => this.painter.label(at, words)),
    );
  }

  /** @param {(string | null)[]} selected @param {string[]} targets */
  showHints(selected, targets) {
    const dots = targets.map((square) => {
      const [cx, cy] = this.painter.centre(square);
      const isCapture = this.painter.diagram.piece(square);
      return svg("circle", { cx, cy, ...(isCapture ? { r: 19.5, class: "chess-capture" } : { r: 7, class: "chess-dot" }) });
    });
    this.#hints.replaceChildren(...dots);
    const squares = selected.filter((square) => square !== null);
    this.#selection.replaceChildren(this.painter.tiles(squares, { class: "chess-selected" }));
  }

  /** @param {string} square */
  showCursor(square) {
    this.#cursor.replaceChildren(this.painter.tiles([square], { class: "chess-cursor" }));
  }

  /** Hold a piece at a point, above the others, or put it back.
   * @param {string} square @param {DOMPoint | null} point */
  dragTo(square, point) {
    const piece = this.#images.get(square);
    if (!piece) return;
    const [x, y] = point ? [point.x - SIZE / 2, point.y - SIZE / 2] : this.painter.corner(square);
    piece.setAttribute("x", String(x));
    piece.setAttribute("y", String(y));
    if (point && piece.nextSibling) this.#pieces.append(piece);
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  squareOf(pointer) {
    const { x, y } = this.pointOf(pointer);
    return this.painter.squareAt(x, y);
  }
}
