// The moves, with their comments and variations. The list is one tab stop: the arrow keys walk through it.

import { html } from "../../lib/dom.js";
import { spell } from "../notation.js";
import { wordsOf } from "./comment.js";

/** @typedef {import("../game.js").GameNode} GameNode */
/** @typedef {import("../notation.js").Notation} Notation */

/** @type {Record<number, string | undefined>} */
const SIGNS = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  7: "□",
  10: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
};

export class MoveList {
  #place;
  #state;
  #shown = "";
  /** @type {Map<GameNode, HTMLElement>} */
  #buttons = new Map();

  /** @param {HTMLElement} place @param {import("../lab-state.js").LabState} state */
  constructor(place, state) {
    this.#place = place;
    this.#state = state;
  }

  /** @param {GameNode} node */
  #go(node) {
    this.#state.game.node = node;
    this.#state.moved();
  }

  show() {
    const { game, notation, presentation } = this.#state;
    const { steps, by_ply } = presentation.overlay;
    const mistakes = new Set(game.line.filter((_, ply) => by_ply && steps[ply]?.tone === "wrong"));
    const text = `${notation} ${game.text}`;
    if (text !== this.#shown || !this.#buttons.has(game.root)) {
      this.#shown = text;
      this.#buttons = new Map([[game.root, html("span")]]);
      const moves = this.#line(game.root.mainline.slice(1), notation);
      this.#place.replaceChildren(...commentOf(game.root.comment), ...moves);
    }
    for (const [node, button] of this.#buttons) {
      button.ariaCurrent = node === game.node ? "step" : null;
      button.classList.toggle("chess-mistake", mistakes.has(node));
    }
    const current = this.#buttons.get(game.node);
    const { scrollTop, clientHeight } = this.#place;
    const top = current?.offsetTop ?? 0;
    if (top < scrollTop || top > scrollTop + clientHeight - 32)
      this.#place.scrollTop = top - clientHeight / 2;
  }

  /** @param {GameNode[]} nodes @param {Notation} notation @returns {HTMLElement[]} */
  #line(nodes, notation) {
    return nodes.flatMap((node, index) => {
      const before = nodes[index - 1];
      const numbered = !node.position.white || !before || before.comment || before.alternatives.length;
      const signs = node.nags.map((nag) => SIGNS[nag] ?? ` $${nag}`).join("");
      const button = html(
        "button",
        { type: "button", tabindex: -1, onclick: () => this.#go(node) },
        Boolean(numbered) && html("span", {}, node.number),
        spell(node.san, notation) + signs,
      );
      this.#buttons.set(node, button);
      const variations = node.alternatives.map((alternative) =>
        html("div", {}, ...this.#line(alternative.mainline, notation)),
      );
      return [...commentOf(node.startingComment), button, ...commentOf(node.comment), ...variations];
    });
  }
}

/** @param {string} comment */
function commentOf(comment) {
  const words = wordsOf(comment);
  return words ? [html("i", {}, words)] : [];
}
