/** Counts a contest down. The server keeps the time, and each of its readings sets this again. */
import { poll } from "./polling.js";

/** See `reading_of` in recreations/classroom/contests/clock.py. @typedef {{phase: string, left_ms: number}} Reading */

const POLL_MS = 3000;
const TICK_MS = 250;
/** Readings differ by their delays on the way, which should not make the seconds jump. */
const TOLERANCE_MS = 700;

export class ClassroomClock extends HTMLElement {
  /** @type {Reading | null} */
  #reading = null;
  #endsAt = 0;

  connectedCallback() {
    if (this.dataset.url) poll(this.dataset.url, POLL_MS, (reading) => this.set(reading), { atOnce: true });
    setInterval(() => this.#show(), TICK_MS);
  }

  /** @param {Reading} reading */
  set(reading) {
    const endsAt = performance.now() + reading.left_ms;
    if (Math.abs(endsAt - this.#endsAt) > TOLERANCE_MS) this.#endsAt = endsAt;
    this.#reading = reading;
    this.#show();
  }

  #show() {
    if (!this.#reading) return;
    const left = this.#reading.phase === "running" ? this.#endsAt - performance.now() : this.#reading.left_ms;
    const seconds = Math.max(0, Math.ceil(left / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (text !== this.textContent) this.textContent = text;
  }
}

customElements.define("classroom-clock", ClassroomClock);
