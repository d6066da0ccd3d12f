/**
 * The control bar under every figure and lab: templates/ui/controls.html.
 * It owns a position from 0 to `last`, and sends `seek` when the user moves it, and `reset`.
 */
import { formatNumber, gettext } from "../lib/i18n.js";
import { icon } from "../lib/dom.js";
import { isShortcut } from "../lib/keys.js";

const ENDLESS_MARGIN = 100;
const MAX_STEPS_A_FRAME = 64;
/** @type {Record<string, string | undefined>} */
const KEYS = { KeyP: "play", Comma: "back", Period: "step", Home: "reset" };

export class Controls extends HTMLElement {
  /** Milliseconds a step, while playing. */
  interval = Number(this.dataset.interval ?? 400);
  /** Positions a step. */
  stride = 1;
  /** Playing waits while the board is not ready for another step. */
  isHeld = false;
  #position = Number(this.dataset.position ?? 0);
  #start = this.#position;
  #last = Number(this.dataset.last ?? 0);
  #furthest = 0;
  #frame = 0;

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("[data-does]") : null;
      const action = button?.getAttribute("data-does");
      if (action === "play") return this.toggle();
      if (action) this.pause();
      if (action === "back") this.seek(this.#position - this.stride);
      if (action === "step") this.seek(this.#position + this.stride);
      if (action === "reset") this.reset();
    });
    this.addEventListener("input", ({ target }) => {
      this.pause();
      if (target instanceof HTMLInputElement) this.seek(target.valueAsNumber);
    });
    this.#show();
  }

  disconnectedCallback() {
    this.pause();
  }

  get position() {
    return this.#position;
  }

  /** Setting it sends no event. */
  set position(position) {
    this.#position = Math.max(0, Math.min(position, this.#last));
    this.#show();
  }

  get last() {
    return this.#last;
  }

  /** May be Infinity. */
  set last(last) {
    this.#last = last;
    this.#furthest = 0;
    this.position = this.#position;
  }

  get playing() {
    return this.#frame !== 0;
  }

  /** @param {string} address where "Open in the lab" leads */
  set labUrl(address) {
    this.querySelector("a")?.setAttribute("href", address);
  }

  /** @param {number} position */
  seek(position) {
    this.position = position;
    this.dispatchEvent(new CustomEvent("seek", { detail: this.#position, bubbles: true }));
  }

  reset() {
    this.dispatchEvent(new Event("reset", { bubbles: true }));
    this.seek(this.#start);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  play() {
    if (this.playing || !this.#last) return;
    if (this.#position >= this.#last) this.seek(0);
    let due = performance.now();
    const tick = (/** @type {number} */ now) => {
      const frame = this.#frame;
      if (now >= due && !this.isHeld) {
        // Only a pace faster than the screen skips positions; a slow frame just plays slower.
        const steps = Math.min(Math.max(1, Math.round(16 / this.interval)), MAX_STEPS_A_FRAME);
        due = Math.max(due + this.interval, now);
        this.seek(this.#position + steps * this.stride);
        if (this.#position >= this.#last) this.pause();
      }
      // Asked for last, so that a board draws this position before the next one replaces it.
      if (this.#frame === frame) this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
    this.#showPlaying();
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showPlaying();
  }

  #show() {
    this.#furthest = Math.max(this.#furthest, this.#position);
    const scrubber = this.querySelector("input");
    if (!scrubber) return;
    const endless = ENDLESS_MARGIN * (1 + Math.floor(this.#furthest / ENDLESS_MARGIN));
    change(scrubber, "max", Number.isFinite(this.#last) ? this.#last : endless);
    scrubber.value = String(this.#position);
    this.querySelector("output")?.replaceChildren(formatNumber(this.#position));
    change(this.#button("back"), "aria-disabled", this.#position <= 0);
    change(this.#button("play"), "aria-disabled", !this.#last);
    change(this.#button("step"), "aria-disabled", this.#position >= this.#last);
  }

  #showPlaying() {
    const label = this.playing ? gettext("Pause") : gettext("Play");
    const button = this.#button("play");
    button?.replaceChildren(icon(this.playing ? "pause" : "play"));
    button?.setAttribute("aria-label", label);
    button?.setAttribute("title", `${label} (P)`);
    this.dispatchEvent(new Event(this.playing ? "play" : "pause", { bubbles: true }));
  }

  /** @param {string} action */
  #button(action) {
    return this.querySelector(`[data-does="${action}"]`);
  }
}

/** Setting an equal value would restyle the page in every frame.
 * @param {Element | null} element @param {string} attribute @param {number | boolean} value */
function change(element, attribute, value) {
  if (element?.getAttribute(attribute) !== String(value)) element?.setAttribute(attribute, String(value));
}

customElements.define("ui-controls", Controls);

// On the document, so that a board which has its own use for a key gets it first.
document.addEventListener("keydown", (event) => {
  const { code, target } = event;
  if (!KEYS[code] || !isShortcut(event) || !(target instanceof Element)) return;
  if (code === "Home" && target instanceof HTMLInputElement) return;
  const host = target.closest("[data-editor], figure");
  const button = host?.querySelector(`ui-controls [data-does="${KEYS[code]}"]`);
  if (!(button instanceof HTMLElement && button.offsetParent)) return;
  event.preventDefault();
  button.click();
});
