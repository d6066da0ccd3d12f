// The table of a one-dimensional rule: eight triples, each a button that switches what lies under it.

import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const TRIPLES = [7, 6, 5, 4, 3, 2, 1, 0];

/** @param {number} rule The triples under which it puts a cell. */
export const liveTriples = (rule) => TRIPLES.filter((triple) => (rule >> triple) & 1);

export class LineTable {
  element = html("div", { class: "life-line-table life-picture", role: "group", "aria-label": gettext("The rule's table") });
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  /** @param {(triple: number) => void} onSwitch */
  constructor(onSwitch) {
    for (const triple of TRIPLES) {
      const bits = [4, 2, 1].map((bit) => Boolean(triple & bit));
      const squares = bits.map((isLive) => (isLive ? gettext("alive") : gettext("empty"))).join(", ");
      const label = gettext("A cell under %(squares)s", { squares });
      this.#buttons[triple] = html(
        "button",
        { type: "button", "data-triple": triple, "aria-label": label, onclick: () => onSwitch(triple) },
        ...bits.map((isLive) => html("span", { class: isLive ? "life-on" : "" })),
        html("span"),
      );
      this.element.append(this.#buttons[triple]);
    }
  }

  /** @param {number} rule @param {number[]} fixed Triples that cannot be switched. @param {number} [faulty] */
  show(rule, fixed, faulty) {
    this.#buttons.forEach((button, triple) => {
      button.ariaPressed = String(Boolean((rule >> triple) & 1));
      button.disabled = fixed.includes(triple);
      button.classList.toggle("life-faulty", triple === faulty);
    });
  }
}
