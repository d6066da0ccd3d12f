// <chess-figure-proof>: an exercise's own board, without the marking.

import { mount } from "../../exercises/board.js";
import { announce } from "../../lib/announce.js";
import { detailOf, find, readJson } from "../../lib/dom.js";

class ProofFigure extends HTMLElement {
  /** @type {{widget: string, puzzle: any, solution: any, replay: any, replies: Record<string, string> | null}} */
  #data = readJson(this);

  constructor() {
    super();
    this.#start();
  }

  async #start() {
    const { solution, replay } = this.#data;
    const settings = { ...this.#data, answer: null, view: this.#view(null), mark: null };
    const widget = await mount(find(this, "[data-part=board]", HTMLElement), settings, false);
    const show = (/** @type {any} */ answer) => {
      Object.assign(widget, { answer, view: this.#view(answer), picked: null });
      widget.show();
    };
    this.addEventListener("answer-change", (event) => show(detailOf(event)));
    this.addEventListener("answer-say", (event) => announce(detailOf(event)));
    find(this, "[data-part=clear]", HTMLElement).onclick = () => show(null);
    find(this, "[data-part=solve]", HTMLElement).onclick = () => {
      show(solution);
      widget.play(replay);
    };
  }

  /** In a game, the squares on which the piece has stood. @param {any} answer */
  #view(answer) {
    const { replies, puzzle } = this.#data;
    const moves = /** @type {string[]} */ (answer?.moves ?? []);
    return replies && { path: [puzzle.start, ...moves.flatMap((to) => (to in replies ? [to, replies[to]] : [to]))] };
  }
}

customElements.define("chess-figure-proof", ProofFigure);
