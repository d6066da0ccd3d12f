// The field for the comment on the current move, or on the starting position.

import { gettext } from "../../lib/i18n.js";
import { spell } from "../notation.js";

/** What other programs keep in a comment, such as [%clk 0:03:00]. It is not shown, and not lost. */
const COMMANDS = /\[%[^[\]]*\]/g;

/** @param {string} comment */
export const wordsOf = (comment) => comment.replace(COMMANDS, "").trim();

export class CommentField {
  #field;
  #state;
  /** The move whose comment is being typed. @type {import("../game.js").GameNode | null} */
  #edited = null;
  /** @type {string[]} */
  #commands = [];

  /**
   * @param {HTMLTextAreaElement} field @param {import("../lab-state.js").LabState} state
   * @param {{remember(): void, changed(): void}} lab
   */
  constructor(field, state, lab) {
    this.#field = field;
    this.#state = state;
    field.addEventListener("blur", () => (this.#edited = null));
    field.addEventListener("input", () => {
      const { node } = state.game;
      if (this.#edited !== node) {
        lab.remember();
        this.#edited = node;
        this.#commands = node.comment.match(COMMANDS) ?? [];
      }
      // PGN has no way to write a brace inside a comment.
      const words = field.value.replaceAll("{", "(").replaceAll("}", ")");
      node.comment = [...this.#commands, words].join(" ").replace(/\s+/g, " ").trim();
      lab.changed();
    });
  }

  show() {
    const { game, notation } = this.#state;
    const { node } = game;
    this.#field.labels[0].textContent = node.parent
      ? gettext("Comment on %(move)s", { move: node.number + spell(node.san, notation) })
      : gettext("Comment before the first move");
    if (this.#edited !== node) this.#field.value = wordsOf(node.comment);
  }
}
