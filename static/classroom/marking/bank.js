/** The teacher's earlier comments, offered under the comment that is being written. */
import { ask } from "../../exercises/server.js";
import { showError } from "../../lib/announce.js";
import { html, icon } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

const MAX_SHOWN = 5;

export class Bank {
  /** A click must not take the focus from the comment, which would save it half typed. */
  element = html("ul", { class: "comment-bank", "aria-label": gettext("Your comments"), onmousedown: (event) => event.preventDefault() });
  /** @type {HTMLTextAreaElement | null} */
  #field = null;
  #forgetUrl;

  /** @param {string[]} comments the most used first @param {string} forgetUrl */
  constructor(comments, forgetUrl) {
    this.comments = comments;
    this.#forgetUrl = forgetUrl;
  }

  /** @param {HTMLTextAreaElement} field */
  offer(field) {
    if (field.nextElementSibling !== this.element) field.after(this.element);
    this.#field = field;
    const words = field.value.toLowerCase().split(/\s+/);
    const fits = (/** @type {string} */ text) => text !== field.value && words.every((word) => text.toLowerCase().includes(word));
    this.element.replaceChildren(...this.comments.filter(fits).slice(0, MAX_SHOWN).map((text) => this.#item(text)));
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** Moves the focus down or up the list; above its top is the comment. @param {number} by */
  move(by) {
    const stops = [this.#field, ...this.element.querySelectorAll("li > :first-child")];
    const next = stops[stops.indexOf(document.activeElement) + by];
    if (next instanceof HTMLElement) next.focus();
    return Boolean(next);
  }

  /** @param {string} text */
  #item(text) {
    const use = () => {
      const field = this.#field;
      if (!field) return;
      field.value = text;
      field.closest("article")?.focus({ preventScroll: true });
    };
    const forget = async () => {
      try {
        this.comments = (await ask(this.#forgetUrl, { text })).bank;
        this.#field?.focus();
        if (this.#field) this.offer(this.#field);
      } catch (error) {
        showError(/** @type {Error} */ (error).message);
      }
    };
    const name = gettext("Forget this comment");
    return html(
      "li",
      {},
      html("button", { type: "button", onclick: use }, text),
      html("button", { type: "button", class: "quiet icon-only", title: name, "aria-label": name, onclick: forget }, icon("trash")),
    );
  }
}
