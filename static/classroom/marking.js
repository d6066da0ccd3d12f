/** Marking one question for a whole class. Keys are known by their place, so any layout works. */
import { detailOf, find, readJson } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { isShortcut } from "../lib/keys.js";
import { askBeforeLeaving, onLastChance } from "../lib/leaving.js";
import { Bank } from "./marking/bank.js";
import { Card } from "./marking/card.js";
import { poll } from "./polling.js";

const NEWS_MS = 5000;
/** @type {Record<string, number | undefined>} */
const MOVES = { KeyJ: 1, ArrowDown: 1, KeyK: -1, ArrowUp: -1 };

class Marking extends HTMLElement {
  /** @type {Card[]} */
  #cards = [];
  /** @type {Card | undefined} */
  #current;
  /** @type {Bank} */
  #bank = /** @type {any} */ (null);

  connectedCallback() {
    this.#bank = new Bank(readJson(this, "#bank"), this.dataset.forget ?? "");
    this.#cards = [...this.querySelectorAll("article")].map((each) => new Card(each));
    document.addEventListener("keydown", (event) => this.#press(event));
    this.addEventListener("click", (event) => this.#click(event));
    this.addEventListener("focusin", (event) => this.#enter(event));
    this.addEventListener("input", (event) => this.#enter(event));
    this.addEventListener("focusout", (event) => this.#leave(event));
    this.addEventListener("card-change", (event) => {
      this.#bank.comments = detailOf(event).bank ?? this.#bank.comments;
      this.#count();
    });
    find(this, "[data-part=troubles]", HTMLElement).onclick = () => this.#go(this.#cards.find((card) => card.hasTrouble));
    askBeforeLeaving(() => !this.#cards.every((card) => card.isSaved));
    onLastChance(() => this.#cards.forEach((card) => card.isSaved || card.save()));
    poll(`${location.pathname}?news`, NEWS_MS, ({ unmarked }) => this.#showNews(unmarked));
    const asked = this.#cards.find(({ element }) => `#${element.id}` === location.hash);
    if (asked) this.#go(asked);
    else this.#cards[0]?.element.focus({ preventScroll: true });
    this.#count();
  }

  /** @param {EventTarget | null} target */
  #cardOf(target) {
    return this.#cards.find(({ element }) => target instanceof Node && element.contains(target));
  }

  /** @param {Event} event */
  #enter({ target }) {
    const card = this.#cardOf(target);
    if (!card) return;
    this.#current?.element.removeAttribute("aria-current");
    this.#current = card;
    card.element.ariaCurrent = "true";
    if (target === card.comment) this.#bank.offer(card.comment);
  }

  /** @param {FocusEvent} event */
  #leave({ target, relatedTarget }) {
    const field = target instanceof Element && target.closest(".commenting, [name=points]");
    if (!field || (relatedTarget instanceof Node && field.contains(relatedTarget))) return;
    this.#cardOf(target)?.save();
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const card = this.#cardOf(target);
    const button = target instanceof Element && target.closest("[data-points], [data-return]");
    if (!(card && button)) return;
    const points = button.getAttribute("data-points");
    if (points === null) card.toggleReturn();
    else card.give(button.ariaPressed === "true" ? "" : points);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const card = this.#current;
    if (!card || event.isComposing) return;
    const isInComment = event.target === card.comment || this.#bank.element.contains(/** @type {Node} */ (event.target));
    let isTaken = false;
    if (isInComment) isTaken = this.#pressInComment(event, card);
    else if (event.target === card.points && event.key === "Enter") isTaken = this.#goOn(card);
    else if (isShortcut(event)) isTaken = this.#pressShortcut(event, card);
    if (isTaken) event.preventDefault();
  }

  /** @param {KeyboardEvent} event @param {Card} card */
  #pressInComment({ key, shiftKey, target }, card) {
    const isInField = target === card.comment;
    if (key === "ArrowUp") return !isInField && this.#bank.move(-1);
    if (key === "ArrowDown") return (!isInField || card.comment.selectionEnd === card.comment.value.length) && this.#bank.move(1);
    if (!(key === "Escape" || (key === "Enter" && isInField && !shiftKey))) return false;
    card.element.focus({ preventScroll: true });
    return true;
  }

  /** @param {KeyboardEvent} event @param {Card} card */
  #pressShortcut({ code, repeat }, card) {
    const [, digit] = code.match(/^(?:Digit|Numpad)(\d)$/) ?? [];
    const by = MOVES[code];
    if (by) return this.#go(this.#cards[this.#cards.indexOf(card) + by]);
    // A key that is held down must not mark the whole class.
    if (repeat) return false;
    if (code === "KeyC") card.comment.focus();
    else if (code === "KeyR") card.toggleReturn() && this.#goOn(card);
    else if (code === "Backspace" || code === "Delete") card.give("");
    else if (digit && card.points.type !== "hidden") {
      card.points.value = digit;
      card.points.focus();
    } else if (digit && card.element.querySelector(`[data-points="${digit}"]`)) {
      card.give(digit);
      this.#goOn(card);
    } else return false;
    return true;
  }

  /** To the next answer that has no mark. @param {Card} card */
  #goOn(card) {
    const at = this.#cards.indexOf(card);
    const others = [...this.#cards.slice(at + 1), ...this.#cards.slice(0, at)];
    return this.#go(others.find((each) => each.isUnmarked) ?? card);
  }

  /** @param {Card | undefined} card */
  #go(card) {
    card?.element.focus({ preventScroll: true });
    card?.element.scrollIntoView({ block: "nearest" });
    return Boolean(card);
  }

  #count() {
    const count = this.#cards.filter((card) => card.isUnmarked).length;
    const left = find(this, "[data-part=left]", HTMLElement);
    const words = count ? gettext("To mark: %(count)s", { count }) : gettext("Nothing to mark");
    if (left.textContent !== words) left.textContent = words;
    for (const card of this.#cards) card.element.classList.toggle("unmarked", card.isUnmarked);
    const troubled = this.#cards.filter((card) => card.hasTrouble).map(({ element }) => element.dataset.name);
    const troubles = find(this, "[data-part=troubles]", HTMLElement);
    troubles.hidden = !troubled.length;
    troubles.textContent = gettext("Not saved: %(names)s", { names: troubled.join(", ") });
  }

  /** @param {number[]} unmarked the attempts that now wait for a mark */
  #showNews(unmarked) {
    const known = new Set(this.#cards.map(({ element }) => Number(element.dataset.attempt)));
    const count = unmarked.filter((attempt) => !known.has(attempt)).length;
    const news = find(this, "[data-part=news]", HTMLElement);
    news.hidden = !count;
    news.textContent = gettext("Show new answers: %(count)s", { count });
    news.onclick = () => location.reload();
  }
}

customElements.define("classroom-marking", Marking);
