/** Keeps a written question's page up to date: the teacher's reviews, and the pupil's place in the queue. */
import { ask } from "../exercises/server.js";
import { showError } from "../lib/announce.js";
import { emit, readJson } from "../lib/dom.js";
import { poll } from "./polling.js";

const IN_QUEUE_MS = 2000;
const OTHERWISE_MS = 15_000;

class Feedback extends HTMLElement {
  /** From `of_task` in recreations/classroom/written/feedback.py. @type {any} */
  #shown;

  connectedCallback() {
    this.#shown = readJson(this);
    const every = () => (this.#shown.is_queued ? IN_QUEUE_MS : OTHERWISE_MS);
    const askNow = poll(this.#shown.urls.feedback, every, (reply) => this.#show(reply));
    document.addEventListener("answer-marked", askNow);
    this.addEventListener("click", async ({ target }) => {
      const button = target instanceof Element && target.closest("[data-queue]");
      if (!button) return;
      try {
        this.#show(await ask(this.#shown.urls.queue, { join: button.getAttribute("data-queue") === "join" }));
        this.querySelector("button")?.focus();
        askNow();
      } catch (error) {
        showError(/** @type {Error} */ (error).message);
      }
    });
  }

  /** @param {any} reply */
  #show(reply) {
    const before = this.#shown;
    this.#shown = reply;
    for (const [name, markup] of Object.entries(reply.parts)) {
      const part = document.querySelector(`[data-feedback="${name}"]`);
      if (!part || markup === before.parts[name]) continue;
      const hadFocus = part.contains(document.activeElement);
      part.innerHTML = markup;
      if (hadFocus) part.querySelector("button")?.focus({ preventScroll: true });
    }
    if (reply.reviews === before.reviews) return;
    emit(this, "task-reviewed", reply.state);
    // Not from under the hands of someone who is typing.
    if (document.activeElement?.matches("textarea")) return;
    document.querySelector('[data-feedback="reviews"]')?.scrollIntoView({ block: "nearest" });
  }
}

customElements.define("classroom-feedback", Feedback);
