/**
 * On a pupil's pages of an assignment: the one poll, whose every reply is passed on as the event
 * `pace:state`. It covers the page during a pause, and keeps the pupil within the open steps.
 */
import { outbox } from "../exercises/outbox.js";
import { announce } from "../lib/announce.js";
import { detailOf, emit, find, icon, readJson } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { poll } from "./polling.js";

/**
 * See `state_of` in recreations/classroom/leading/following.py.
 * @typedef {{first: number | null, last: number | null, paused: boolean, revision: number}} State
 */

const POLL_MS = 1500;
/** For a stroke to end and a move to reach the outbox, which takes it to the next page. */
const LEAVING_MS = 3000;
const GLANCE_MS = 50;
/** A page that is still here after this long did not get through to the next one. */
const RETRY_MS = 20_000;

export class ClassroomPace extends HTMLElement {
  /** @type {{url: string, home: string, step: number, state: State}} */
  #settings = readJson(this);
  /** The latest reply. @type {State & Record<string, any>} */
  state = this.#settings.state;
  #cover = find(this, "dialog", HTMLDialogElement);
  #isPressing = false;
  #isLeaving = false;
  #range = "";

  connectedCallback() {
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      addEventListener(type, () => (this.#isPressing = type === "pointerdown"), { capture: true });
    }
    document.addEventListener("click", (event) => this.#stopIfClosed(event), { capture: true });
    // Escape closes a modal dialog, whatever it is told.
    this.#cover.addEventListener("close", () => this.#showPause());
    // Shortcuts must not reach the board under it.
    this.#cover.addEventListener("keydown", (event) => event.stopPropagation());
    this.#follow(this.state);
    const ask = poll(this.#settings.url, POLL_MS, (state) => this.#follow(state));
    outbox.addEventListener("delivered", (event) => {
      const { entry, reply } = detailOf(event);
      const here = document.querySelector("exercises-player")?.getAttribute("data-task");
      if (!reply.pace || entry.task.id !== here) return;
      // News is left to the poll, since replies to saves may come late and out of order.
      if (JSON.stringify(reply.pace) === JSON.stringify(this.state)) ask.putOff();
      else ask();
    });
  }

  /** @param {State} state */
  #follow(state) {
    this.state = state;
    this.#showPause();
    this.#showRange();
    emit(this, "pace:state", state);
    if (this.#destination()) this.#move();
  }

  /** The open step nearest to this one. @param {number} step */
  #nearest(step) {
    const { first, last } = this.state;
    return first === null || last === null ? step : Math.min(Math.max(step, first), last);
  }

  /** The server chose this page under the range that it sent with it, and knows the sheet's length. */
  #destination() {
    const { home, step, state: served } = this.#settings;
    // After an update, this page's number may be another step's.
    if (step && this.state.first !== null && this.state.revision !== served.revision) return `${home}${this.#nearest(step)}/`;
    const isAsServed = this.state.first === served.first && this.state.last === served.last;
    return (step && isAsServed) || this.#nearest(step) === step ? null : `${home}${this.#nearest(step)}/`;
  }

  async #move() {
    if (this.#isLeaving) return;
    this.#isLeaving = true;
    const isKept = await this.keepWork();
    const address = isKept && this.#destination();
    if (address) location.replace(address);
    setTimeout(() => (this.#isLeaving = false), address ? RETRY_MS : 0);
  }

  /**
   * Call it before leaving the page. False while leaving would lose an answer. A widget that holds
   * something back hands it over on `pace:leaving`, and cancels that event until it has.
   */
  async keepWork() {
    const deadline = performance.now() + LEAVING_MS;
    const isBusy = () => this.#isPressing || document.querySelector("exercises-player[moving]");
    const isReady = () => emit(this, "pace:leaving", null) && !outbox.isOnlyInMemory;
    while ((!isReady() || isBusy()) && performance.now() < deadline) {
      await new Promise((resolve) => setTimeout(resolve, GLANCE_MS));
    }
    return isReady();
  }

  #showPause() {
    const isCovered = this.#cover.matches(":modal");
    if (this.#cover.open && !(isCovered && this.state.paused)) this.#cover.close();
    if (this.state.paused && !isCovered) this.#cover.showModal();
  }

  #showRange() {
    for (const link of document.querySelectorAll("a")) {
      const isClosed = this.#isClosed(link);
      if (isClosed === link.hasAttribute("data-held")) continue;
      link.toggleAttribute("data-held", isClosed);
      link.ariaDisabled = isClosed ? "true" : null;
    }
    const { first, last } = this.state;
    const words =
      first === null
        ? ""
        : first === last
          ? gettext("The class is on this step together.")
          : gettext("Steps %(first)s to %(last)s are open.", { first, last: Number(last) });
    if (words !== this.#range) find(this, ".pace-range", HTMLElement).replaceChildren(...(words ? [icon("people"), words] : []));
    this.#range = words;
  }

  /** Whether it leads to a step that is not open, or to the list of steps. @param {HTMLAnchorElement} link */
  #isClosed({ pathname }) {
    const { home, step } = this.#settings;
    const rest = pathname.startsWith(home) && pathname.slice(home.length).match(/^(?:(\d+)\/)?$/);
    const wanted = rest ? Number(rest[1] ?? 0) : step;
    return wanted !== step && this.#nearest(wanted) !== wanted;
  }

  /** @param {MouseEvent} event */
  #stopIfClosed(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || !this.#isClosed(link)) return;
    event.preventDefault();
    announce(gettext("Wait for your teacher to go on."));
  }
}

customElements.define("classroom-pace", ClassroomPace);
