import { html } from "../../lib/dom.js";
import { ask } from "../server.js";

const TYPING_PAUSE_MS = 400;

/** A text as the teacher will see it. With no connection, it is shown as it was typed. */
export class Preview {
  element = html("div", { class: "written-text by-hand" });
  #text = "";
  #timer = 0;

  /** @param {string} text */
  show(text) {
    if (text === this.#text) return;
    this.#text = text;
    clearTimeout(this.#timer);
    if (!text) return this.element.replaceChildren();
    if (!this.element.hasChildNodes()) this.#showPlain();
    this.#timer = setTimeout(() => this.#render(text), TYPING_PAUSE_MS);
  }

  #showPlain() {
    this.element.replaceChildren(html("p", { class: "user-text" }, this.#text));
  }

  /** @param {string} text */
  async #render(text) {
    const reply = await ask("/questions/preview/", { text }).catch(() => null);
    if (text !== this.#text) return;
    if (reply) this.element.innerHTML = reply.markup;
    else this.#showPlain();
  }
}
