// Moving knights until they have changed places, or unfolding the board into a ring.

import { Sides } from "../../exercises/sides.js";
import { html, svg } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { SIZE, pieceImage } from "../drawing.js";
import { ProofWidget, growing, line, onEach } from "./proof.js";

/** @param {string} move */
const endsOf = (move) => move.match(/[a-z]\d+/g) ?? [];
const [BEAD, CAPTION] = [24, 50];

export default class extends ProofWidget {
  #sides = new Sides(this, { moves: gettext("Yes: move them"), ring: gettext("No: show why") });
  #unfolded = svg("svg", { class: "chess-ring", "aria-hidden": "true" });

  /** @returns {[Element, Element]} */
  controls() {
    return [this.#sides.element, html("div", { class: "chess-extras" }, this.#unfolded)];
  }

  drawing() {
    this.#sides.show();
    const [work, isRing] = [this.#sides.work ?? [], this.#sides.side === "ring"];
    this.#unfold(isRing ? work : []);
    return isRing ? this.#ring(work) : this.#moved(work);
  }

  /** @param {string[]} moves */
  #moved(moves) {
    const board = moves.map(endsOf).reduce((on, [from = "", to]) => on.with({ [from]: ".", [to]: on.at(from) }), this.diagram);
    const goals = Object.entries(this.puzzle.marks.goals);
    const home = goals.filter(([at, piece]) => board.at(at) === piece).map(([at]) => at);
    const words = moves.length
      ? gettext("Moves: %(n)s. Knights in place: %(home)s of %(all)s.", { n: moves.length, home: home.length, all: goals.length })
      : gettext("Tap any knight, then a dot. A small knight shows which colour must end there.");
    const targets = this.picked ? this.reach(this.picked, "n").filter((at) => !board.piece(at)) : [];
    const shades = onEach(home, { tone: /** @type {const} */ ("right"), strength: 0.3 });
    return { board, targets, words, marks: { shades } };
  }

  /** @param {string[]} ring */
  #ring(ring) {
    const last = ring.at(-1);
    const links = ring.map((at, place) => [ring.at(place - 1) ?? at, at]).filter(([from, to]) => this.reach(from, "n").includes(to));
    const targets = last ? this.reach(last, "n").filter((at) => !ring.includes(at)) : [];
    let words = gettext("Squares in the ring: %(n)s. Go on by knight's moves.", { n: ring.length });
    if (!last) words = gettext("Unfold the board: tap its squares in order, each a knight's move from the last.");
    else if (!targets.length) words = gettext("The board is unfolded. Can sliding along it turn one order into the other?");
    const shades = onEach(ring, { tone: /** @type {const} */ ("violet"), strength: 0.3 });
    return { targets, words, marks: { shades, arrows: links.map((link) => line(link, "violet", 0.5)) } };
  }

  /** The ring laid out in a row, twice. A loop joins its ends if a move does. @param {string[]} ring */
  #unfold(ring) {
    const right = CAPTION + ring.length * BEAD;
    const isClosed = ring.length > 2 && this.reach(ring[0], "n").includes(ring[ring.length - 1]);
    /** @param {string} caption @param {number} y @param {(at: string) => string | null} pieceOn */
    const row = (caption, y, pieceOn) => [
      svg("text", { x: CAPTION / 2 - 5, y: y + 15 }, caption),
      svg("path", { d: `M${CAPTION} ${y + 11}H${right - 2}${isClosed ? `a7 7 0 0 1 0 15H${CAPTION}a7 7 0 0 1 0-15` : ""}` }),
      ...ring.map((at, place) => {
        const piece = pieceOn(at);
        const bead = svg("rect", { width: SIZE, height: SIZE, rx: 12 });
        return svg("g", { transform: `translate(${CAPTION + place * BEAD} ${y}) scale(${22 / SIZE})` }, bead, piece && pieceImage(piece));
      }),
    ];
    this.#unfolded.setAttribute("viewBox", `0 0 ${right + 10} 74`);
    this.#unfolded.replaceChildren(
      ...ring.map((at, place) => svg("text", { x: CAPTION + place * BEAD + 11, y: 9 }, at)),
      ...(ring.length ? row(gettext("Now"), 13, (at) => this.diagram.piece(at)) : []),
      ...(ring.length ? row(gettext("Goal"), 45, (at) => this.puzzle.marks.goals[at]) : []),
    );
  }

  /** @param {string} square */
  tap(square) {
    const work = /** @type {string[]} */ (this.#sides.work ?? []);
    if (this.#sides.side === "ring") return this.#sides.change(this.walked(work, square));
    const { board, targets } = this.#moved(work);
    if (targets.includes(square)) this.#sides.change([...work, this.picked + square]);
    else this.picked = board.piece(square) && square !== this.picked ? square : null;
  }

  frames() {
    const { moves, ring } = this.answer;
    if (moves) return [[], ...growing(/** @type {string[]} */ (moves))].map((some) => this.#moved(some));
    // The knights go once round the ring together, and their order stays.
    const { marks } = this.#ring(ring);
    const turned = (/** @type {number} */ steps) =>
      Object.fromEntries(ring.map((/** @type {string} */ at, /** @type {number} */ place) => [at, this.diagram.at(ring.at(place - steps))]));
    const turns = marks.arrows.length === ring.length ? ring.length + 1 : 1;
    return Array.from({ length: turns }, (_, steps) => ({ board: this.diagram.with(turned(steps)), marks }));
  }
}
