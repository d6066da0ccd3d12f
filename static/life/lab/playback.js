// Time in the lab: the control bar, the speed, the size of a step, and "Go to generation".

import { announce, showError } from "../../lib/announce.js";
import { find } from "../../lib/dom.js";
import { formatNumber, gettext } from "../../lib/i18n.js";
import { Controls } from "../../ui/controls.js";
import { populationOf } from "../snapshot.js";

/** Steps a second, by the slider's position. */
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120, 240, 480, 1920, 3840];
/** Generations a step. The choice is offered where the server plays, and where a script made one. */
const STRIDES = [1, 2, 4, 8, 16, 128, 1024, 2 ** 13, 2 ** 16, 2 ** 20];
/** Further than so many steps from what is known, a job does better than the server's player. */
const MAX_PLAYED_STEPS = 4096n;
const SCREEN_RATE = 60;
/** The control bar counts in doubles, so it counts from a nearby base once those run out. */
const MAX_SCRUBBER = 10n ** 15n;
const SCRUBBING_MILLISECONDS = 250;

export class Playback {
  /** While playing, reaching these generations goes back to the start, and pauses. 0 is never. */
  loopAt = 0n;
  stopAt = 0n;
  #base = 0n;
  #timer = 0;
  #rate = 1;
  #isFetching = false;
  /** The step that fell due while the server was making a frame. */
  #due = 0n;

  /** @param {HTMLElement} lab @param {import("./state.js").LabState} model */
  constructor(lab, model) {
    this.model = model;
    this.controls = find(lab, "life-lab ui-controls", Controls);
    /** A wide window has one beside Play, and a narrow one in a drawer. */
    this.sliders = [...lab.querySelectorAll("input")].filter((input) => "speed" in input.dataset);
    for (const slider of this.sliders) slider.oninput = () => this.changeSpeed(0, slider);
    this.menus = [...lab.querySelectorAll("select")].filter((menu) => "stride" in menu.dataset);
    for (const menu of this.menus) menu.onchange = () => this.setPace(this.#rate, Number(menu.value));
    this.controls.addEventListener("seek", () =>
      this.#seek(this.#base + BigInt(this.controls.position)),
    );
    this.controls.addEventListener("reset", () => (this.#base = 0n));
    this.controls.addEventListener("pause", () => {
      if (this.#isFetching) model.stop();
      this.#speak();
    });
    model.addEventListener("change", () => this.#follow());
    model.addEventListener("edit", () => {
      // Shortens the scrubber again.
      this.controls.last = Infinity;
    });
    this.changeSpeed(0);
  }

  /** @param {number} notches */
  changeSpeed(notches, moved = this.sliders[0]) {
    moved.valueAsNumber += notches;
    this.setPace(SPEEDS[moved.valueAsNumber], this.controls.stride);
    if (notches) announce(moved.title);
  }

  /** @param {number} rate Steps a second. @param {number} stride Generations a step. */
  setPace(rate, stride) {
    [this.#rate, this.controls.stride] = [rate, stride];
    // A little under a frame, so that 60 a second misses none.
    this.controls.interval = (rate < SCREEN_RATE ? 1000 : 960) / rate;
    const words = gettext("Generations a second: %(rate)s", { rate: formatNumber(rate * stride) });
    for (const slider of this.sliders) {
      slider.valueAsNumber = SPEEDS.findIndex((speed) => speed >= rate);
      slider.title = slider.ariaValueText = words;
    }
    const strides = [...new Set([...STRIDES, stride])].sort((one, other) => one - other);
    for (const menu of this.menus) {
      menu.replaceChildren(...strides.map((each) => new Option(formatNumber(each), String(each))));
      menu.value = String(stride);
    }
    this.#follow();
  }

  /** Resolves to whether it got there. @param {bigint} generation */
  async goTo(generation, reach = -1n) {
    this.controls.pause();
    try {
      await this.model.goTo(generation, reach);
      this.#speak();
      return true;
    } catch (error) {
      showError(error);
      if (this.model.progress === null) this.#follow();
      return false;
    }
  }

  /** @param {bigint} generation */
  #seek(generation) {
    const { model } = this;
    clearTimeout(this.#timer);
    const [stride, distance] = [BigInt(this.controls.stride), generation - model.now.generation];
    if (this.controls.playing) return this.#play(distance);
    const go = () => this.goTo(generation, MAX_PLAYED_STEPS * stride);
    // A drag along the scrubber must not start work for every position that it passes.
    if (model.isNear(generation) || distance === stride || distance === -stride) go();
    else this.#timer = setTimeout(go, SCRUBBING_MILLISECONDS);
  }

  /** @param {bigint} step */
  async #play(step) {
    const { model, controls, loopAt, stopAt } = this;
    if (this.#isFetching) {
      [this.#due, controls.isHeld] = [step, true];
      return this.#follow();
    }
    const from = model.now.generation;
    const stops = from < stopAt && from + step >= stopAt && !(loopAt && loopAt < stopAt);
    const generation = stops ? stopAt : from + step;
    if (loopAt && generation >= loopAt && !stops) return model.goTo(0n);
    if (model.playsInBrowser) model.run(generation);
    else await this.#fetch(generation);
    if (stops && model.now.generation === stopAt) controls.pause();
    const due = this.#due;
    this.#due = 0n;
    if (due && controls.playing) this.#play(due);
  }

  /** @param {bigint} generation */
  async #fetch(generation) {
    this.#isFetching = true;
    this.#follow();
    try {
      await this.model.playOnServer(generation);
    } catch (error) {
      this.#isFetching = false;
      this.controls.pause();
      showError(error);
    }
    this.#isFetching = this.controls.isHeld = false;
  }

  #follow() {
    const [{ generation }, stride] = [this.model.now, BigInt(this.controls.stride)];
    if (generation < MAX_SCRUBBER) this.#base = 0n;
    else if (generation - stride < this.#base || generation - this.#base > MAX_SCRUBBER)
      this.#base = generation - 50n * stride;
    this.controls.position = Number(generation - this.#base);
    const isNeeded = !this.model.playsInBrowser || stride > 1n;
    for (const menu of this.menus) menu.parentElement?.toggleAttribute("hidden", !isNeeded);
  }

  #speak() {
    const { now } = this.model;
    const values = {
      generation: formatNumber(now.generation),
      cells: formatNumber(populationOf(now)),
    };
    announce(
      this.model.rule.json.background
        ? gettext("Generation %(generation)s. Cells unlike the background: %(cells)s.", values)
        : gettext("Generation %(generation)s. Live cells: %(cells)s.", values),
    );
  }
}

/** Reads 1048576, 1 048 576, 2^20 and 1e6; null for anything else. @param {string} typed */
export function parseGeneration(typed) {
  const text = typed.trim();
  if (/^(\d{1,200}|\d{1,3}([,_\s']\d{3}){1,60})$/.test(text))
    return BigInt(text.replace(/\D/g, ""));
  const [, base, exponent] = text.match(/^(\d{1,20})\s*(?:\^|\*\*)\s*(\d{1,3})$/) ?? [];
  if (base) return BigInt(base) ** BigInt(exponent);
  const [, digits, zeros] = text.match(/^(\d{1,20})[eе]\+?(\d{1,3})$/i) ?? [];
  return digits ? BigInt(digits) * 10n ** BigInt(zeros) : null;
}
