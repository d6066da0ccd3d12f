// Leading a knight round the board, or removing squares so that it falls into parts.

import { Sides } from "../../exercises/sides.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { toggled } from "../../lib/lists.js";
import { ProofWidget, TONES, growing, line, onEach } from "./proof.js";

/** On a larger board, the lines of all the moves would hide the squares. */
const MAX_LINKED_SQUARES = 30;

export default class extends ProofWidget {
  #sides = new Sides(this, { tour: gettext("Yes: lead him"), removed: gettext("No: show why") });

  /** @returns {[Element]} */
  controls() {
    return [this.#sides.element];
  }

  drawing() {
    this.#sides.show();
    const work = this.#sides.work ?? [];
    return this.#sides.side === "tour" ? this.#tour(work) : this.#cut(work);
  }

  /** @param {string[]} tour */
  #tour(tour) {
    const [{ squares }, last] = [this, tour.at(-1)];
    const onward = last ? this.reach(last, "n") : [];
    const left = squares.filter((at) => !tour.includes(at)).length;
    const isClosed = !left && tour.length > 2 && onward.includes(tour[0]);
    const targets = onward.filter((at) => !tour.includes(at));
    const links = squares.length <= MAX_LINKED_SQUARES && !isClosed ? this.leaps(squares) : [];
    const arrows = links.map((link) => line(link, "muted", 0.12));
    if (tour.length > 1) arrows.push(line(isClosed ? [...tour, tour[0]] : tour, "violet", 0.5));
    let words = ngettext("%(count)s square is still to visit.", "%(count)s squares are still to visit.", left);
    if (!last) words = gettext("Tap any square to begin. Each thin line is a knight's move.");
    else if (isClosed) words = gettext("Every square is visited, and one more move leads home.");
    else if (!targets.length) words = gettext("The knight is stuck. Tap a numbered square to go back to it.");
    const labels = Object.fromEntries(tour.map((at, index) => [at, String(index + 1)]));
    return { board: this.diagram.with(last ? { [last]: "N" } : {}), marks: { arrows, labels }, targets, words };
  }

  /** @param {string[]} removed */
  #parts(removed) {
    const left = new Set(this.squares.filter((at) => !removed.includes(at)));
    const parts = [];
    for (const first of left) {
      const part = [first];
      left.delete(first);
      for (const at of part) part.push(...this.reach(at, "n").filter((to) => left.delete(to)));
      parts.push(part);
    }
    return parts;
  }

  /** @param {string[]} removed @param {string[][]} parts those to draw */
  #cut(removed, parts = this.#parts(removed)) {
    /** @type {Required<Pick<import("../drawing.js").Marks, "shades" | "labels" | "arrows">>} */
    const marks = { shades: onEach(removed, { tone: "wrong", strength: 0.6 }), labels: onEach(removed, "×"), arrows: [] };
    parts.forEach((part, index) => {
      const tone = TONES[index % TONES.length];
      marks.arrows.push(...this.leaps(part).map((link) => line(link, tone, 0.2)));
      if (!removed.length && parts.length === 1) return;
      Object.assign(marks.labels, onEach(part, String(index + 1)));
      Object.assign(marks.shades, onEach(part, { tone, strength: 0.3 }));
    });
    const words = removed.length
      ? gettext("Squares removed: %(n)s. For a knight, the rest fall into this many parts: %(parts)s.", { n: removed.length, parts: parts.length })
      : gettext("Remove some squares, so that the rest fall into more parts than you removed.");
    return { marks, words };
  }

  /** @param {string} square */
  tap(square) {
    const work = /** @type {string[]} */ (this.#sides.work ?? []);
    this.#sides.change(this.#sides.side === "tour" ? this.walked(work, square) : toggled(work, square));
  }

  frames() {
    const { tour, removed } = this.answer;
    if (tour) return growing(/** @type {string[]} */ (tour)).map((some) => this.#tour(some));
    return growing(this.#parts(removed)).map((some) => this.#cut(removed, some));
  }
}
