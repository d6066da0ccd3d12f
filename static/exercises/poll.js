import { html, icon } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { AnswerWidget } from "./widget.js";

/** A tap votes, and another changes the vote. The site has made the choices into safe markup. */
export default class extends AnswerWidget {
  isPlain = true;
  submitsItself = true;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  build() {
    this.#buttons = this.puzzle.choices.map((/** @type {string} */ markup, /** @type {number} */ index) => {
      const words = html("span");
      words.innerHTML = markup;
      const onclick = () => {
        this.change(index);
        this.submit();
      };
      return html("button", { type: "button", onclick }, icon("right"), words);
    });
    this.append(html("div", { class: "poll-choices", role: "group", "aria-label": gettext("Your vote") }, ...this.#buttons));
  }

  show() {
    this.#buttons.forEach((button, index) => {
      button.ariaPressed = String(index === this.answer);
      button.ariaDisabled = String(this.readOnly);
    });
  }
}
