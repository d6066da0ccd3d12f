import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { AnswerWidget } from "./widget.js";

/** One box for a number or a word. A phone's keypad of digits has no minus sign or slash. */
export default class extends AnswerWidget {
  isPlain = true;
  #input = html("input", {
    type: "text",
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "done",
  });

  build() {
    this.#input.oninput = () => this.change(this.#input.value || null);
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.submit();
    };
    this.append(html("form", { onsubmit }, html("label", { class: "short-answer" }, gettext("Your answer"), this.#input)));
  }

  show() {
    const value = String(this.answer ?? "");
    if (this.#input.value !== value) this.#input.value = value;
    this.#input.readOnly = this.readOnly;
    this.#input.ariaInvalid = String(Boolean(this.witness));
  }
}
