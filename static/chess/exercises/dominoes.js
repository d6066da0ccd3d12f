// Laying dominoes, or marking squares that have too few neighbours.

import { Sides } from "../../exercises/sides.js";
import { html } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { toggled } from "../../lib/lists.js";
import { fileOf, rankOf } from "../diagram.js";
import { ProofWidget, growing, onEach } from "./proof.js";

export default class extends ProofWidget {
  #sides = new Sides(this, { tiling: gettext("Yes: lay them"), crowded: gettext("No: show why") });
  #colours = html(
    "div",
    { class: "chess-extras" },
    ...[gettext("All dark"), gettext("All light")].map((label, parity) => {
      const onclick = () => this.#sides.change(this.squares.filter((at) => (fileOf(at) + rankOf(at)) % 2 === parity));
      return html("button", { type: "button", class: "quiet", onclick }, label);
    }),
  );

  /** @returns {[Element, Element]} */
  controls() {
    return [this.#sides.element, this.#colours];
  }

  drawing() {
    this.#sides.show();
    this.#colours.inert = this.readOnly || this.#sides.side === "tiling";
    const work = this.#sides.work ?? [];
    return this.#sides.side === "tiling" ? this.#tiling(work) : this.#crowd(work);
  }

  /** @param {string[][]} dominoes */
  #tiling(dominoes) {
    const covered = new Set(dominoes.flat());
    const bare = this.squares.length - covered.size;
    const words = !dominoes.length
      ? gettext("Tap two squares side by side to lay a domino. Tap it again to lift it.")
      : bare
        ? ngettext("%(count)s square is still bare.", "%(count)s squares are still bare.", bare)
        : gettext("Every square is covered.");
    const targets = this.picked ? this.reach(this.picked, "r", 1).filter((at) => !covered.has(at)) : [];
    return { marks: { tokens: dominoes.map((squares) => ({ squares })) }, targets, words };
  }

  /** @param {string[]} marked */
  #crowd(marked) {
    const near = [...new Set(marked.flatMap((at) => this.reach(at, "r", 1)))];
    const tokens = [
      ...marked.map((at) => ({ squares: [at] })),
      ...near.map((at) => ({ squares: [at], tone: /** @type {const} */ ("muted"), dashed: true })),
    ];
    const counts = {
      squares: ngettext("%(count)s square", "%(count)s squares", marked.length),
      neighbours: ngettext("%(count)s neighbour", "%(count)s neighbours", near.length),
    };
    const words = !marked.length
      ? gettext("Mark some squares that have fewer neighbours than their own number.")
      : near.length < marked.length
        ? gettext("%(squares)s, and only %(neighbours)s between them.", counts)
        : gettext("%(squares)s, %(neighbours)s. Each square needs a neighbour of its own.", counts);
    return { marks: { tokens }, words };
  }

  /** @param {string} square */
  tap(square) {
    const [work, first] = [this.#sides.work ?? [], this.picked];
    if (this.#sides.side === "crowded") return this.#sides.change(toggled(work, square));
    const others = work.filter((/** @type {string[]} */ domino) => !domino.includes(square));
    if (others.length < work.length) this.#sides.change(others);
    else if (first && this.reach(first, "r", 1).includes(square)) this.#sides.change([...work, [first, square]]);
    else this.picked = first === square ? null : square;
  }

  /** Under a proof, the squares that are left without a neighbour end in red.
   * @param {{dominoes: string[][]}} replay */
  frames({ dominoes }) {
    const marked = /** @type {string[]} */ (this.answer.crowded ?? []);
    const { tokens } = this.#crowd(marked).marks;
    const tone = /** @type {"teal" | "violet"} */ (marked.length ? "teal" : "violet");
    const laid = [[], ...growing(dominoes)].map((some) => ({
      marks: { tokens: [...tokens, ...some.map((squares) => ({ squares, tone }))] },
    }));
    const covered = new Set(dominoes.flat());
    const left = marked.filter((at) => !covered.has(at));
    const red = left.map((at) => ({ squares: [at], tone: /** @type {const} */ ("wrong") }));
    return [...laid, { marks: { tokens: [...laid[dominoes.length].marks.tokens, ...red], labels: onEach(left, "?") } }];
  }
}
