/** One pupil's answer on the marking page. Its changes are saved at once, one request at a time. */
import { ask } from "../../exercises/server.js";
import { emit, find, html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/** @typedef {import("../../exercises/server.js").Failure} Failure */

const RETRY_MS = 4000;

export class Card {
  #isSending = false;
  /** What the site is known to hold. */
  #saved;
  #timer = 0;

  /** @param {HTMLElement} element from templates/classroom/written/card.html */
  constructor(element) {
    this.element = element;
    this.#saved = JSON.stringify(this.#review);
  }

  get comment() {
    return find(this.element, "[name=comment]", HTMLTextAreaElement);
  }

  get points() {
    return find(this.element, "[name=points]", HTMLInputElement);
  }

  get #returning() {
    return find(this.element, "[data-return]", HTMLButtonElement);
  }

  get #review() {
    return { points: this.points.value, comment: this.comment.value, returned: this.#returning.ariaPressed === "true" };
  }

  get isUnmarked() {
    const { points, returned } = this.#review;
    return !(points || returned || "overridden" in this.element.dataset);
  }

  get isSaved() {
    return JSON.stringify(this.#review) === this.#saved;
  }

  /** Whether the teacher has yet to read why a mark was not saved. */
  get hasTrouble() {
    return this.element.classList.contains("troubled");
  }

  /** @param {string} points empty takes the mark away */
  give(points) {
    this.points.value = points;
    for (const button of this.element.querySelectorAll("[data-points]")) {
      button.ariaPressed = String(button.getAttribute("data-points") === points);
    }
    this.save();
  }

  /** Gives whether it is now returned. */
  toggleReturn() {
    const isReturned = !this.#review.returned;
    this.#returning.ariaPressed = String(isReturned);
    this.save();
    return isReturned;
  }

  async save() {
    clearTimeout(this.#timer);
    emit(this.element, "card-change", {});
    if (this.#isSending || this.isSaved) return;
    this.#isSending = true;
    const review = this.#review;
    const { url = "", attempt, version, newest } = this.element.dataset;
    const seen = { attempt: Number(attempt), version: Number(version), newest: Number(newest) };
    this.#write("saving", gettext("Saving…"));
    const reply = await ask(url, { ...seen, ...review }).catch((/** @type {Failure} */ failure) => failure);
    this.#isSending = false;
    if (reply instanceof Error) return this.#fail(/** @type {Failure} */ (reply));
    this.#saved = JSON.stringify(review);
    this.element.dataset.version = reply.version;
    find(this.element, "[data-part=outcome]", HTMLElement).innerHTML = reply.outcome;
    this.#write("saving", gettext("Saved"));
    this.#showTrouble();
    emit(this.element, "card-change", { bank: reply.bank });
    this.save();
  }

  /** @param {Failure} failure */
  #fail({ message, reply, isTemporary }) {
    this.#write("saving", "");
    if (reply?.card) return this.#replace(reply.card, message);
    if (!isTemporary) return this.#showTrouble(message);
    this.#showTrouble(message, " ", gettext("Not saved yet. Leave this page open, and it will be."));
    this.#timer = setTimeout(() => this.save(), RETRY_MS);
  }

  /** Shows how things now stand. What the teacher typed is kept beside it. @param {string} markup @param {string} why */
  #replace(markup, why) {
    const { comment: typed } = this.#review;
    const isNewComment = typed && typed !== JSON.parse(this.#saved).comment;
    const hadFocus = this.element.contains(document.activeElement);
    const holder = html("div");
    holder.innerHTML = markup;
    const fresh = find(holder, ".answer-card", HTMLElement);
    this.element.replaceChildren(...fresh.childNodes);
    Object.assign(this.element.dataset, fresh.dataset);
    this.#saved = JSON.stringify(this.#review);
    if (hadFocus) this.element.focus({ preventScroll: true });
    const onclick = () => {
      this.comment.value = typed;
      this.comment.focus();
    };
    const reuse = html("button", { type: "button", onclick }, gettext("Use my comment: %(text)s", { text: typed }));
    this.#showTrouble(why, ...(isNewComment ? [" ", reuse] : []));
    emit(this.element, "htmx:load", {}); // for the boards in it
  }

  /** @param {(string | Node)[]} parts */
  #showTrouble(...parts) {
    const note = find(this.element, "[data-part=trouble]", HTMLElement);
    note.replaceChildren(...(parts.length ? [html("p", { class: "note wrong" }, html("span", {}, ...parts))] : []));
    this.element.classList.toggle("troubled", parts.length > 0);
    emit(this.element, "card-change", {});
  }

  /** @param {string} name @param {string} words */
  #write(name, words) {
    find(this.element, `[data-part=${name}]`, HTMLElement).textContent = words;
  }
}
