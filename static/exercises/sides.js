import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/**
 * The switch of a question that is answered by doing it, or by proving that it cannot be done.
 * The widget's answer is `{side: work}`, with one key. The other side's work is kept meanwhile.
 */
export class Sides {
  element = html("div", { class: "segmented answer-sides", role: "group", "aria-label": gettext("Can it be done?") });
  #widget;
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {Map<string, any>} */
  #kept = new Map();
  #side;

  /**
   * @param {import("./widget.js").AnswerWidget} widget
   * @param {Record<string, string>} labels by the sides' keys, the construction first
   */
  constructor(widget, labels) {
    this.#widget = widget;
    [this.#side] = Object.keys(labels);
    for (const [side, label] of Object.entries(labels)) {
      const onclick = () => this.#choose(side);
      this.#buttons.set(side, html("button", { type: "button", "data-side": side, onclick }, label));
    }
    this.element.append(...this.#buttons.values());
  }

  /** The newest answer, whose view may not have come yet. */
  get #answer() {
    const { pending, answer } = this.#widget;
    return (pending === undefined ? answer : pending) ?? {};
  }

  /** The key of the side that is chosen. An empty answer leaves the switch where it was. */
  get side() {
    return [...this.#buttons.keys()].find((side) => side in this.#answer) ?? this.#side;
  }

  /** What has been done on that side, or null. @returns {any} */
  get work() {
    return this.#answer[this.side] ?? null;
  }

  /** Report new work on the chosen side. @param {any} work */
  change(work) {
    this.#widget.change({ [this.side]: work });
  }

  /** Call it in the widget's `show`. */
  show() {
    this.#side = this.side;
    for (const [side, button] of this.#buttons) {
      button.ariaPressed = String(side === this.#side);
      button.ariaDisabled = String(this.#widget.readOnly);
    }
  }

  /** @param {string} side */
  #choose(side) {
    if (side === this.side) return;
    this.#kept.set(this.side, this.work);
    this.#widget.change({ [side]: this.#kept.get(side) ?? null });
  }
}
