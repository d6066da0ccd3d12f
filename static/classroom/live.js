/** Wraps the part of a page that htmx polls for. It says when updates stop, and keeps the scroll. */
import { detailOf, find } from "../lib/dom.js";
import { OPEN_PANEL } from "../lib/popover.js";

/** @param {XMLHttpRequest} xhr @returns {string} a `data-problem` of the template, or nothing */
function problemOf({ status, responseURL }) {
  if (status === 0) return "connection";
  if (new URL(responseURL).pathname !== location.pathname) return "session";
  if (status === 403 || status === 404) return "access";
  return status >= 400 ? "server" : "";
}

class ClassroomLive extends HTMLElement {
  /** @type {number[]} */
  #scrolled = [];

  constructor() {
    super();
    this.addEventListener("htmx:beforeSwap", (event) => {
      // The sign-in page has no such part, and would replace it with nothing.
      if (problemOf(detailOf(event).xhr)) detailOf(event).shouldSwap = false;
      this.#scrolled = [...this.querySelectorAll(".scroll")].map((each) => each.scrollLeft);
    });
    this.addEventListener("htmx:afterSwap", () => {
      this.querySelectorAll(".scroll").forEach((each, index) => {
        each.scrollLeft = this.#scrolled[index] ?? 0;
      });
    });
    this.addEventListener("htmx:afterRequest", (event) => this.#show(problemOf(detailOf(event).xhr)));
    // A command has been carried out, so the panel that asked for it has done its job.
    document.addEventListener("refresh", ({ target }) => {
      const panel = target instanceof Element && target.closest(OPEN_PANEL);
      if (panel instanceof HTMLElement) panel.hidePopover();
    });
    // The notice here goes when updates resume, which the site-wide one would not.
    this.addEventListener("htmx:responseError", (event) => event.stopPropagation());
  }

  /** @param {string} problem */
  #show(problem) {
    if (problem === (this.getAttribute("problem") ?? "")) return;
    const notice = find(this, ".live-notice", HTMLElement);
    if (problem) {
      this.setAttribute("problem", problem);
      const template = find(this, `template[data-problem="${problem}"]`, HTMLTemplateElement);
      notice.replaceChildren(template.content.cloneNode(true));
    } else {
      this.removeAttribute("problem");
      notice.replaceChildren();
    }
  }
}

customElements.define("classroom-live", ClassroomLive);
