import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Attachments } from "./explain/attachments.js";
import { goOn, palette } from "./explain/palette.js";
import { Preview } from "./explain/preview.js";
import { AnswerWidget } from "./widget.js";

/** No string in an answer may be longer. */
const PIECES = /.{1,1000}/gsu;
/** What the site cannot store, which only a paste brings. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;
const MARKUP = /[$*_`\\[|]|^\s*[-+>#=]/m;

/** An explanation in words and formulas. See recreations/learning/questions/explain.py. */
export default class extends AnswerWidget {
  isPlain = true;
  checkLabel = gettext("Hand in");
  #field = html("textarea", { rows: 5, "aria-label": gettext("Your explanation"), placeholder: gettext("Your explanation") });
  #length = html("p", { class: "note wrong", role: "status", hidden: true });
  #editor = html("div", { class: "writing" }, this.#field, palette(this.#field), this.#length);
  #preview = new Preview();
  #previewed = html("div", { class: "written-preview" }, html("p", { class: "eyebrow" }, gettext("How it looks")), this.#preview.element);
  /** @type {Attachments | null} */
  #attachments = null;

  build() {
    this.#field.addEventListener("input", () => this.#report());
    this.#field.addEventListener("keydown", (event) => {
      if (event.key === "Tab" && !event.shiftKey && goOn(this.#field)) event.preventDefault();
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.submit();
    });
    this.append(this.#editor, this.#previewed);
    if (!this.puzzle.attachments) return;
    this.#attachments = new Attachments(this.puzzle.attachments, (keys) => this.#report(keys));
    this.append(this.#attachments.element);
  }

  get isBusy() {
    return this.#attachments?.isSending ?? false;
  }

  /** @returns {string[]} */
  get #attached() {
    return Array.isArray(this.answer?.attached) ? this.answer.attached : [];
  }

  #report(attached = this.#attached) {
    const text = this.#field.value.replace(UNSTORABLE, "\ufffd").match(PIECES) ?? [];
    this.change(text.length || attached.length ? { text, attached } : null);
  }

  show() {
    const text = Array.isArray(this.answer?.text) ? this.answer.text.join("") : "";
    if (this.#field.value !== text) this.#field.value = text;
    this.#field.readOnly = this.readOnly;
    // The field stays while an answer is on its way, or the focus would be lost.
    const isFinal = this.readOnly && !this.closest("exercises-player:not([closed])");
    this.#editor.hidden = isFinal;
    this.#previewed.classList.toggle("final", isFinal);
    const excess = [...text].length - this.puzzle.max_length;
    this.#length.hidden = excess <= 0;
    this.#length.textContent = excess > 0 ? gettext("Characters over the limit: %(count)s", { count: excess }) : "";
    // Plain words look as they were typed.
    this.#previewed.hidden = !(isFinal ? text : MARKUP.test(text));
    this.#preview.show(this.#previewed.hidden ? "" : text);
    this.#attachments?.show(this.#attached, isFinal);
  }
}
