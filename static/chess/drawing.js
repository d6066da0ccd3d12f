// The board's picture, as puzzles/subjects/chess/engine/drawing.py draws it on the server.

import { svg } from "../lib/dom.js";
import { FILES, fileOf, nameOf, rankOf } from "./diagram.js";

/** @typedef {import("./diagram.js").Diagram} Diagram */
/** @typedef {"action" | "right" | "wrong" | "halo" | "teal" | "violet" | "muted"} Tone */
/** @typedef {{squares: string[], tone?: Tone, weight?: number, head?: boolean, shift?: number}} Arrow */
/**
 * @typedef {object} Marks What is drawn over a board, by the names of squares.
 * @property {Record<string, {tone: Tone, strength?: number}>} [shades]
 * @property {Record<string, string>} [labels]
 * @property {Record<string, Tone>} [rings]
 * @property {Arrow[]} [arrows]
 * @property {{squares: string[], tone?: Tone}[]} [frames]
 * @property {{centre: string, radius: number, tone?: Tone}[]} [circles]
 * @property {{squares: string[], tone?: Tone, dashed?: boolean}[]} [tokens] Rounded tiles, on one square or two.
 * @property {Record<string, string>} [goals] The piece that must end on a square.
 */

export const SIZE = 45;
const [MARGIN, PADDING] = [18, 3];
const SPRITE = new URL("pieces.svg", import.meta.url).pathname;

/** @param {string} piece */
export const pieceImage = (piece, x = 0, y = 0) => svg("use", { href: `${SPRITE}#${piece}`, x, y });

/** @param {"circle" | "rect"} shape @param {Record<string, number>} place @param {Tone} tone @param {string} term */
const outline = (shape, place, tone, term) => svg(shape, { ...place, class: `chess-outline chess-${tone}`, "data-term": term });

/** Later marks cover earlier ones. @param {...Marks} layers @returns {Required<Marks>} */
export function merged(...layers) {
  return {
    shades: Object.assign({}, ...layers.map((marks) => marks.shades)),
    labels: Object.assign({}, ...layers.map((marks) => marks.labels)),
    rings: Object.assign({}, ...layers.map((marks) => marks.rings)),
    arrows: layers.flatMap((marks) => marks.arrows ?? []),
    frames: layers.flatMap((marks) => marks.frames ?? []),
    circles: layers.flatMap((marks) => marks.circles ?? []),
    tokens: layers.flatMap((marks) => marks.tokens ?? []),
    goals: Object.assign({}, ...layers.map((marks) => marks.goals)),
  };
}

export class Painter {
  /** @param {Diagram} diagram @param {boolean} flipped */
  constructor(diagram, flipped) {
    this.diagram = diagram;
    this.flipped = flipped;
    this.width = diagram.width * SIZE;
    this.height = diagram.height * SIZE;
  }

  get viewBox() {
    return [-MARGIN, -PADDING, this.width + MARGIN + PADDING, this.height + MARGIN + PADDING].join(
      " ",
    );
  }

  /** @param {string} square */
  corner(square) {
    const [x, y] = [fileOf(square) * SIZE, rankOf(square) * SIZE];
    return this.flipped ? [this.width - SIZE - x, y] : [x, this.height - SIZE - y];
  }

  /** @param {string} square */
  centre(square) {
    return this.corner(square).map((side) => side + SIZE / 2);
  }

  /** @param {number} x @param {number} y */
  squareAt(x, y) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return null;
    const [across, down] = [Math.floor(x / SIZE), Math.floor(y / SIZE)];
    const { width, height } = this.diagram;
    return this.flipped ? nameOf(width - 1 - across, down) : nameOf(across, height - 1 - down);
  }

  /** @param {string[]} squares @param {Record<string, string | number>} attributes */
  tiles(squares, attributes) {
    const outlines = squares.map((at) => `M${this.corner(at).join(" ")}h${SIZE}v${SIZE}h-${SIZE}z`);
    return svg("path", { d: outlines.join(""), ...attributes });
  }

  squares() {
    const { diagram } = this;
    const holes = diagram.places.filter((at) => diagram.at(at) === "#");
    const squares = diagram.places.filter((at) => diagram.at(at) !== "#");
    const dark = squares.filter((at) => (fileOf(at) + rankOf(at)) % 2 === 0);
    return [
      this.tiles(holes, { class: "chess-holes" }),
      this.tiles(squares, { class: "chess-light" }),
      this.tiles(dark, { class: "chess-dark" }),
    ];
  }

  coordinates() {
    const { diagram } = this;
    const files = [...FILES.slice(0, diagram.width)].map((letter) =>
      svg("text", { x: this.centre(`${letter}1`)[0], y: this.height + MARGIN / 2 + 1 }, letter),
    );
    const ranks = diagram.rows.map((_, rank) =>
      svg("text", { x: -MARGIN / 2 - 1, y: this.centre(nameOf(0, rank))[1] }, String(rank + 1)),
    );
    return [...files, ...ranks];
  }

  /** @param {Required<Marks>["shades"]} shades */
  shades(shades) {
    return [
      this.tiles(Object.keys(shades), { class: "chess-wash" }),
      ...Object.entries(shades).map(([at, { tone, strength = 0.45 }]) =>
        this.tiles([at], { class: `chess-shade chess-${tone}`, opacity: strength, "data-term": `shade-${tone}` }),
      ),
    ];
  }

  /** The outlines and arrows, which lie under the pieces. @param {Required<Marks>} marks */
  lines({ tokens, frames, circles, rings, arrows }) {
    /** @param {string} square @param {number} r @param {Tone} tone */
    const circle = (square, r, tone) => {
      const [cx, cy] = this.centre(square);
      return outline("circle", { cx, cy, r }, tone, `ring-${tone}`);
    };
    return [
      ...tokens.map(({ squares, tone = "violet", dashed }) =>
        dashed
          ? outline("rect", { ...this.#box(squares, 4), rx: 10, "stroke-dasharray": 5 }, tone, "dashed")
          : svg("rect", { ...this.#box(squares, 6), rx: 9, class: `chess-token chess-${tone}`, "data-term": "token" }),
      ),
      ...frames.map(({ squares, tone = "action" }) => outline("rect", this.#box(squares), tone, "frame")),
      svg(
        "svg",
        { width: this.width, height: this.height },
        ...circles.map(({ centre, radius, tone = "wrong" }) => circle(centre, radius * SIZE, tone)),
      ),
      ...Object.entries(rings).map(([at, tone]) => circle(at, SIZE / 2 - 3, tone)),
      ...arrows.map((arrow) => this.arrow(arrow)),
    ];
  }

  /** The rectangle whose opposite corners are the first square and the last. @param {string[]} squares */
  #box(squares, inset = 0) {
    const [[x0, y0], [x1, y1]] = [squares[0], squares[squares.length - 1]].map((at) => this.corner(at));
    const size = { width: Math.abs(x1 - x0) + SIZE - 2 * inset, height: Math.abs(y1 - y0) + SIZE - 2 * inset };
    return { x: Math.min(x0, x1) + inset, y: Math.min(y0, y1) + inset, ...size };
  }

  /** @param {string} square @param {string} piece */
  goal(square, piece) {
    const [x, y] = this.corner(square);
    const badge = svg("circle", { cx: 22.5, cy: 22.5, r: 25, class: "chess-token chess-halo" });
    return svg("g", { transform: `translate(${x + 27} ${y + 2}) scale(.36)` }, badge, pieceImage(piece));
  }

  /** @param {Arrow} arrow */
  arrow({ squares, tone = "action", weight = 1, head = true, shift = 0 }) {
    const points = squares.map((at) => this.centre(at).map((side) => side + shift * SIZE));
    const group = svg("g", { class: `chess-arrow chess-${tone}`, "data-term": `arrow-${tone}` });
    const [tail, end] = points.slice(-2);
    const far = Math.hypot(end[0] - tail[0], end[1] - tail[1]);
    if (head && far) {
      const [dx, dy] = [(end[0] - tail[0]) / far, (end[1] - tail[1]) / far];
      const [length, half] = [5 + 9.6 * weight, 2.5 + 6 * weight];
      const back = length + (this.diagram.piece(squares[squares.length - 1]) ? SIZE / 3 : 0);
      const [x, y] = [end[0] - dx * back, end[1] - dy * back];
      points[points.length - 1] = [x, y];
      const corners = [
        x + dx * length,
        y + dy * length,
        x - dy * half,
        y + dx * half,
        x + dy * half,
        y - dx * half,
      ];
      group.append(svg("polygon", { points: corners.join(" ") }));
    }
    group.append(svg("polyline", { points: points.join(" "), "stroke-width": 6 * weight }));
    return group;
  }

  /** In the middle of a square, or on a badge where a piece stands. @param {string} square @param {string} words */
  label(square, words) {
    let [x, y] = this.centre(square);
    let size = Math.min(19, Math.floor(68 / words.length));
    const group = svg("g");
    if (this.diagram.piece(square)) {
      size = Math.min(size, 11);
      const width = Math.max(14, words.length * size * 0.62 + 4);
      [x, y] = [x + (SIZE - width) / 2, y - SIZE / 2 + 7];
      group.append(svg("rect", { x: x - width / 2, y: y - 7, width, height: 14, rx: 7 }));
    }
    group.append(svg("text", { x, y, "font-size": size }, words));
    return group;
  }
}
