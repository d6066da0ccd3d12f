// Placing pieces that do not attack each other, and drawing groups that hold one each.

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { toggled } from "../../lib/lists.js";
import { fileOf, nameOf, rankOf } from "../diagram.js";
import { ProofWidget, TONES, growing, line, onEach } from "./proof.js";

/** @param {string} one @param {string} other */
const byPlace = (one, other) => fileOf(one) - fileOf(other) || rankOf(one) - rankOf(other);

export default class extends ProofWidget {
  #pen = "pieces";
  #buttons = Object.entries({ pieces: gettext("1. Place pieces"), groups: gettext("2. Draw groups") }).map(([pen, label]) => {
    const onclick = () => {
      [this.#pen, this.picked] = [pen, null];
      this.show();
    };
    return html("button", { type: "button", "data-side": pen, onclick }, label);
  });

  /** @returns {[Element]} */
  controls() {
    return [html("div", { class: "segmented answer-sides" }, ...this.#buttons)];
  }

  /** @returns {{pieces: string[], groups: string[][]}} */
  get #work() {
    return { pieces: this.answer?.pieces ?? [], groups: this.answer?.groups ?? [] };
  }

  /** @param {string} square */
  #attacked(square) {
    return this.reach(square, this.puzzle.letter.toLowerCase());
  }

  drawing() {
    for (const button of this.#buttons) button.ariaPressed = String(button.dataset.side === this.#pen);
    const { pieces, groups } = this.#work;
    const { board, marks } = this.#drawn(pieces, groups);
    const placed = new Set(pieces);
    const fighting = pieces.filter((at) => this.#attacked(at).some((to) => placed.has(to)));
    Object.assign(marks.shades, onEach(fighting, { tone: "wrong", strength: 0.6 }));
    const counts = { pieces: pieces.length, groups: groups.length, left: this.squares.length - new Set(groups.flat()).size };
    let words = gettext("Pieces: %(pieces)s. Groups: %(groups)s. Squares in no group: %(left)s.", counts);
    if (fighting.length) words = gettext("The pieces on red squares attack each other.");
    else if (this.#pen === "groups" && this.picked) words = gettext("Now tap a dot, or the same square again for a group of one.");
    else if (this.#pen === "groups" && !groups.length) words = gettext("Tap two squares that attack each other. The same two taps rub the group out.");
    else if (this.#pen === "pieces" && !pieces.length) words = gettext("Tap a square to place a piece, or to take it off.");
    return { board, marks, words, targets: this.picked ? this.#attacked(this.picked) : [] };
  }

  /** @param {string[]} pieces @param {string[][]} groups */
  #drawn(pieces, groups) {
    /** @type {Required<Pick<import("../drawing.js").Marks, "shades" | "rings" | "arrows">>} */
    const marks = { shades: onEach(groups.flat(), { tone: "teal", strength: 0.25 }), rings: {}, arrows: [] };
    groups.forEach((group, index) => {
      const [tone, sorted] = [TONES[index % TONES.length], group.toSorted(byPlace)];
      const isBlock = this.puzzle.letter === "K" && group.length > 2;
      if (group.length === 1) marks.rings[group[0]] = tone;
      else if (isBlock) marks.arrows.push(line([...sorted.slice(0, 2), ...sorted.slice(2).reverse(), sorted[0]], tone, 1.2));
      else if (group.length) marks.arrows.push(line(sorted, tone, 1.2));
    });
    return { board: this.diagram.with(onEach(pieces, this.puzzle.letter)), marks };
  }

  /** @param {string} square */
  tap(square) {
    const [{ pieces, groups }, first] = [this.#work, this.picked];
    if (this.#pen === "pieces") return this.#report(toggled(pieces, square), groups);
    if (!first || (first !== square && !this.#attacked(first).includes(square))) {
      this.picked = square;
      return;
    }
    const group = this.#groupOf(first, square).sort(byPlace);
    const others = groups.filter((each) => each.toSorted(byPlace).join() !== group.join());
    this.#report(pieces, others.length < groups.length ? others : [...groups, group]);
  }

  /** @param {string[]} pieces @param {string[][]} groups */
  #report(pieces, groups) {
    this.change({ ...(pieces.length && { pieces }), ...(groups.length && { groups }) });
  }

  /** Two squares stand for their whole line, or for the block whose corners they are.
   * @param {string} one @param {string} other */
  #groupOf(one, other) {
    if (one === other) return [one];
    if (this.puzzle.letter === "N") return [one, other];
    if (this.puzzle.letter === "K") {
      const corners = [one, other, nameOf(fileOf(one), rankOf(other)), nameOf(fileOf(other), rankOf(one))];
      return [...new Set(corners)].filter((at) => this.diagram.at(at) !== "#");
    }
    const [across, up] = [fileOf(other) - fileOf(one), rankOf(other) - rankOf(one)].map(Math.sign);
    return [one, ...this.ray(one, [across, up]), ...this.ray(one, [-across, -up])];
  }

  /** Each group appears with its one piece. */
  frames() {
    const { pieces, groups } = this.#work;
    return growing(groups).map((some) => {
      const covered = new Set(some.flat());
      return this.#drawn(pieces.filter((at) => covered.has(at)), some);
    });
  }
}
