// What the boards share on which a construction or a proof is drawn, a tap at a time.
// Their marks are those of puzzles/subjects/chess/engine/proofs/pictures.py.

import { AnswerWidget } from "../../exercises/widget.js";
import { Animator } from "../../lib/animator.js";
import { detailOf, html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { ChessBoard } from "../board.js";
import { Diagram, fileOf, nameOf, rankOf } from "../diagram.js";
import { merged } from "../drawing.js";
import { DIRECTIONS } from "../rules.js";

/** @typedef {import("../drawing.js").Marks} Marks */
/** @typedef {{board?: Diagram, marks?: Marks, targets?: string[]}} Drawing */

/** @type {import("../drawing.js").Tone[]} */
export const TONES = ["action", "teal", "violet", "right", "muted"];
/** A board with a longer side scrolls, so that its squares stay large enough for a finger. */
const MAX_FITTED_SIDE = 10;

export class ProofWidget extends AnswerWidget {
  /** The first of two taps. @type {string | null} */
  picked = null;
  diagram = new Diagram(["."]);
  #board = new ChessBoard();
  #animator = new Animator();
  #readout = html("p", { class: "readout chess-count" });

  /** The switch above the board, and what goes below it. @returns {[Element, ...Element[]]} */
  controls() {
    return [html("div")];
  }

  /** The answer on the board, and in words. @returns {Drawing & {words: string}} */
  drawing() {
    return { words: "" };
  }

  /** @param {string} _square never a hole */
  tap(_square) {}

  /** How a right answer plays. @param {any} _replay @returns {Drawing[]} */
  frames(_replay) {
    return [];
  }

  build() {
    this.diagram = new Diagram(this.puzzle.rows);
    const isLarge = Math.max(this.diagram.width, this.diagram.height) > MAX_FITTED_SIDE;
    const frame = html("div", { class: `chess-exercise${isLarge ? " chess-large" : ""}` }, this.#board);
    const [above, ...below] = this.controls();
    this.append(above, frame, this.#readout, ...below);
    this.addEventListener("answer-change", () => (this.picked = null), { capture: true });
    this.#board.addEventListener("square", (event) => {
      const { square } = detailOf(event);
      if (this.diagram.at(square) === "#") return this.say(gettext("%(square)s cannot be chosen.", { square }));
      this.tap(square);
      this.show();
      this.say(`${square}. ${this.#readout.textContent}`);
    });
  }

  show() {
    this.#animator.stop();
    if (this.readOnly) this.picked = null;
    const { words, marks = {}, ...rest } = this.drawing();
    /** @type {Marks} */
    const picked = this.picked ? { shades: { [this.picked]: { tone: "halo", strength: 0.8 } } } : {};
    this.#paint({ ...rest, marks: merged(marks, picked, this.witness?.marks ?? {}) });
    this.#readout.textContent = words;
  }

  /** @param {any} replay */
  play(replay) {
    const frames = this.frames(replay);
    if (frames.length) this.#animator.run(frames.length, (index) => this.#paint(frames[index]));
  }

  /** @param {Drawing} drawing */
  #paint({ board = this.diagram, marks = {}, targets = [] }) {
    const mode = this.readOnly ? "view" : "tap";
    this.#board.show({ board, mode, marks: merged(this.puzzle.marks, marks), targets: this.readOnly ? [] : targets });
  }

  get squares() {
    return this.diagram.places.filter((square) => this.diagram.at(square) !== "#");
  }

  /** From a square, as far as a hole. @param {string} square @param {number[]} step */
  ray(square, [across, up], reach = Infinity) {
    const found = [];
    for (let [file, rank] = [fileOf(square), rankOf(square)]; found.length < reach; ) {
      [file, rank] = [file + across, rank + up];
      if (file < 0 || file >= this.diagram.width || rank < 0 || this.diagram.at(nameOf(file, rank)) === "#") break;
      found.push(nameOf(file, rank));
    }
    return found;
  }

  /** Where a piece could go if it were alone. @param {string} square @param {string} letter */
  reach(square, letter, steps = "kn".includes(letter) ? 1 : Infinity) {
    return DIRECTIONS[letter].flatMap((step) => this.ray(square, step, steps));
  }

  /**
   * A knight's walk after a tap: on by a move, or back to a square that it has passed.
   * The move home changes nothing, since it is understood.
   * @param {string[]} walk @param {string} square
   */
  walked(walk, square) {
    const [place, last] = [walk.indexOf(square), walk.at(-1)];
    const canReach = !last || this.reach(last, "n").includes(square);
    if (place < 0) return canReach ? [...walk, square] : walk;
    if (place === 0 && canReach && walk.length > 2) return walk;
    return walk.slice(0, square === last ? place : place + 1);
  }

  /** Each knight's move among these squares, once. @param {string[]} squares */
  leaps(squares) {
    return squares.flatMap((at) => this.reach(at, "n").filter((to) => at < to && squares.includes(to)).map((to) => [at, to]));
  }
}

/** A list from its first item to the whole. @template T @param {T[]} list */
export const growing = (list) => list.map((_, index) => list.slice(0, index + 1));

/** @param {string[]} squares @param {import("../drawing.js").Tone} tone @param {number} weight */
export const line = (squares, tone, weight) => ({ squares, tone, weight, head: false });

/** @template T @param {string[]} squares @param {T} value */
export const onEach = (squares, value) => Object.fromEntries(squares.map((square) => [square, value]));
