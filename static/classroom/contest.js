/** Keeps a contestant's page in step with the clock, and with what the rest of the team answers. */
import { detailOf, find } from "../lib/dom.js";
import { ClassroomClock } from "./clock.js";
import { ClassroomPace } from "./pace.js";

/**
 * `changes` gives, by step, how many there were and which member made the last.
 * @typedef {import("./clock.js").Reading & {team: number | null, changes: Record<string, [number, number | null]>}} State
 */

class ClassroomContest extends HTMLElement {
  #pace = find(document, "classroom-pace", ClassroomPace);
  /** What this page shows. @type {State} */
  #shown = this.#pace.state.contest;
  #isLeaving = false;

  connectedCallback() {
    this.#follow(this.#shown);
    document.addEventListener("pace:state", (event) => this.#follow(detailOf(event).contest));
  }

  /** @param {State} state */
  #follow(state) {
    find(this, "classroom-clock", ClassroomClock).set(state);
    find(this, "[data-when-over]", HTMLElement).hidden = state.phase !== "over";
    if (this.#isOutdated(state)) this.#reload();
    else this.#shown = state;
  }

  /** @param {State} state */
  #isOutdated({ phase, team, changes }) {
    const { step = "0", member } = this.dataset;
    if (phase !== this.#shown.phase || team !== this.#shown.team) return true;
    if (step === "0") return JSON.stringify(changes) !== JSON.stringify(this.#shown.changes);
    const [count = 0, by] = changes[step] ?? [];
    return count !== (this.#shown.changes[step]?.[0] ?? 0) && String(by) !== member;
  }

  async #reload() {
    if (this.#isLeaving) return;
    this.#isLeaving = true;
    if (await this.#pace.keepWork()) location.reload();
    else this.#isLeaving = false;
  }
}

customElements.define("classroom-contest", ClassroomContest);
