// The river and the jugs. A scene shows one state, and reports the state that a move leads to.

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { toggled } from "../../lib/lists.js";
import { DRAIN, TAP, crossed, poured, quarrelIn } from "./transfers.js";

/** @typedef {import("./transfers.js").State} State */
/** @typedef {{go: (state: State) => void, tell: (words: string) => void}} Listener */

export class River {
  /** @type {State} */
  #state = [];
  /** @type {number[]} */
  #load = [];
  #passengers;
  #boat = html("button", { type: "button", class: "maze-boat", onclick: () => this.#cross() });

  /** @param {import("./transfers.js").Ferry} ferry @param {Listener} listener */
  constructor(ferry, listener) {
    this.ferry = ferry;
    this.listener = listener;
    this.how = gettext("Tap a passenger, then the boat.");
    this.#passengers = ferry.labels.map((label, n) => html("button", { type: "button", "data-passenger": n, onclick: () => this.#board(n) }, label));
    this.element = html("div", { class: "maze-river" }, ...this.#passengers, html("div", { class: "maze-water" }, this.#boat));
    this.#passengers.forEach((button, n) => (button.style.gridColumn = `${n + 1}`));
    this.element.style.setProperty("--passengers", `${ferry.passengers}`);
  }

  /** @param {State} state */
  show(state) {
    if (String(state) !== String(this.#state)) this.#load = [];
    this.#state = state;
    this.#passengers.forEach((button, n) => {
      button.dataset.bank = `${state[n]}`;
      button.ariaPressed = String(this.#load.includes(n));
      button.ariaDisabled = String(state[n] !== state.at(-1));
    });
    const words = this.#load.length ? gettext("Cross") : gettext("Cross alone");
    this.#boat.textContent = `${state.at(-1) ? "↑" : "↓"} ${words}`;
    this.#boat.dataset.bank = `${state.at(-1)}`;
  }

  /** When the boat is full, the first to have boarded steps out. @param {number} passenger */
  #board(passenger) {
    if (this.#state[passenger] !== this.#state.at(-1)) return this.listener.tell(gettext("The boat is at the other bank."));
    this.#load = toggled(this.#load, passenger).slice(-this.ferry.seats);
    this.show(this.#state);
  }

  #cross() {
    const next = crossed(this.#state, this.#load);
    const [one, other] = quarrelIn(this.ferry, next)?.map((n) => this.ferry.labels[n]) ?? [];
    if (one) this.listener.tell(gettext("These may not be left alone: %(one)s and %(other)s.", { one, other }));
    else this.listener.go(next);
  }
}

export class Shelf {
  /** @type {State} */
  #state = [];
  /** @type {number | null} */
  #source = null;
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();

  /** @param {import("./transfers.js").Jugs} jugs @param {Listener} listener */
  constructor(jugs, listener) {
    this.jugs = jugs;
    this.listener = listener;
    this.how = gettext("Tap where to pour from, then where to.");
    /** @param {number} end @param {string} kind @param {string} words */
    const add = (end, kind, words = "") =>
      this.#buttons.set(end, html("button", { type: "button", class: kind, "data-jug": end, onclick: () => this.#choose(end) }, words));
    if (jugs.has_tap) add(TAP, "", gettext("Water tap"));
    jugs.limits.forEach((most, jug) => add(jug, "maze-jug").get(jug)?.style.setProperty("--size", `${most / Math.max(...jugs.limits)}`));
    if (jugs.has_tap) add(DRAIN, "", gettext("Drain"));
    this.element = html("div", { class: "maze-shelf" }, ...this.#buttons.values());
  }

  /** @param {State} state */
  show(state) {
    if (String(state) !== String(this.#state)) this.#source = null;
    this.#state = state;
    for (const [end, button] of this.#buttons) {
      button.ariaPressed = String(end === this.#source);
      if (end < 0) continue;
      const [held, most] = [state[end], this.jugs.limits[end]];
      button.textContent = gettext("%(held)s of %(most)s", { held, most });
      button.style.setProperty("--full", `${(100 * held) / most}%`);
    }
  }

  /** @param {number} end */
  #choose(end) {
    const [state, from] = [this.#state, this.#source];
    const isPouring = from !== null && from !== end && end !== TAP;
    this.#source = isPouring || from === end || end === DRAIN ? null : end;
    this.show(state);
    if (!isPouring) return;
    const next = poured(this.jugs, state, from, end);
    if (String(next) === String(state)) this.listener.tell(gettext("That changes nothing."));
    else this.listener.go(next);
  }
}
