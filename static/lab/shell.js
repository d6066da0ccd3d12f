/** The lab's shell: it sends the editor's puzzle with each form, and keeps unsaved work. */
import { announce, showError } from "../lib/announce.js";
import { detailOf, find, prefersReducedMotion } from "../lib/dom.js";
import { LabEditor, currentPuzzle, getView, labData } from "../lib/lab.js";
import "./drawers.js";
import { Facts } from "./facts.js";
import { Unsaved, differsFromOpened } from "./unsaved.js";

const CONFLICT = 409;
/** @type {Record<string, string | undefined>} */
const PANEL_KEYS = { KeyO: "#open", KeyS: "#save" };

class Shell extends HTMLElement {
  #unsaved = new Unsaved(this);
  /** A lab without a revision has none. @type {Facts | undefined} */
  #facts;
  #isEdited = false;

  connectedCallback() {
    this.addEventListener("htmx:configRequest", (event) => this.#addPuzzle(event));
    this.addEventListener("htmx:beforeOnLoad", (event) => this.#noteSaving(event));
    this.addEventListener("htmx:beforeSwap", (event) => this.#showConflict(event));
    this.addEventListener("htmx:sendError", (event) => this.#showSaveForm(event));
    this.addEventListener("htmx:afterSettle", (event) => this.#showAnswer(event));
    this.addEventListener("submit", (event) => this.#export(event));
    this.addEventListener("lab:change", () => this.#noteEdit());
    find(this, "#share", HTMLElement).addEventListener("beforetoggle", () => this.#offerLink());
    addEventListener("click", (event) => this.#goToBoard(event));
    addEventListener("keydown", (event) => this.#openPanel(event));
    const facts = this.querySelector("[data-facts]");
    if (facts instanceof HTMLElement) this.#facts = new Facts(facts);
    if ("restored" in this.dataset) this.#markEdited();
    this.#followJob();
  }

  /** The page's entry in the history names the job that was running when it was left. */
  #followJob() {
    const address = history.state?.polled;
    if (!address) return;
    history.replaceState(null, "");
    htmx.ajax("get", `${address}&whole`, { source: "#answer", target: "#answer" });
  }

  /** The link alone would stop short, at the toolbar. @param {Event} event */
  #goToBoard(event) {
    if (!(event.target instanceof Element && event.target.closest("a[href='#board']"))) return;
    const board = this.querySelector("#board [tabindex='0']");
    if (!(board instanceof HTMLElement || board instanceof SVGElement)) return;
    event.preventDefault();
    board.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** The saved revision's link is offered only while it shows what is on the board. */
  #offerLink() {
    const editor = this.querySelector("[data-editor]");
    const isInView = editor instanceof LabEditor && editor.viewHoldsChanges;
    const isChanged = this.#isEdited && differsFromOpened(currentPuzzle()) && !isInView;
    const needsSaving = !labData().origin || "restored" in this.dataset || isChanged;
    find(this, "[data-save-to-share]", HTMLElement).hidden = !needsSaving;
    this.querySelector("ui-share")?.toggleAttribute("hidden", needsSaving);
  }

  /** @param {Event} event */
  #addPuzzle(event) {
    const { elt, parameters } = detailOf(event);
    if (!elt.matches("[data-with-puzzle]")) return;
    // The form itself names the revision, and stops naming one that has been withdrawn.
    const { puzzle, revision, source, settings, ...page } = currentPuzzle();
    Object.assign(parameters, {
      ...page,
      source: source ?? "",
      settings: JSON.stringify(settings),
      view: String(getView()),
    });
  }

  /** @param {Event} event */
  #noteSaving(event) {
    const { elt, xhr } = detailOf(event);
    if (!elt.matches("[data-saves]")) return;
    if (xhr.status === 200) this.#unsaved.forget();
    else this.#showSaveForm(event);
  }

  /** The Share panel sends this form too, and a refusal is shown in it. @param {Event} event */
  #showSaveForm({ target }) {
    if (target === this.querySelector("#save-form"))
      find(this, "#save", HTMLElement).togglePopover(true);
  }

  /** The reply is the form again, over the puzzle as it is now. @param {Event} event */
  #showConflict(event) {
    const detail = detailOf(event);
    if (detail.xhr.status !== CONFLICT) return;
    Object.assign(detail, { shouldSwap: true, isError: false });
    find(this, "#save", HTMLElement).scrollTo(0, 0);
  }

  /** @param {Event} event */
  #showAnswer({ target }) {
    const place = find(this, "#answer", HTMLElement);
    if (target === place) {
      place.focus({ preventScroll: true });
      place.scrollIntoView({ behavior: prefersReducedMotion() ? "auto" : "smooth" });
    }
    if (target instanceof Element && target.matches("#answer, .answer")) {
      announce(place.querySelector(".sentence")?.textContent ?? "");
      const polled = place.querySelector("[data-polls]")?.getAttribute("hx-get");
      history.replaceState({ polled }, "");
    }
  }

  /** @param {SubmitEvent} event */
  #export(event) {
    const { target, submitter } = event;
    if (!(target instanceof HTMLFormElement && target.matches("[data-exports]"))) return;
    const editor = this.querySelector("[data-editor]");
    if (!(editor instanceof LabEditor)) return;
    event.preventDefault();
    const options = Object.fromEntries(new FormData(target, submitter));
    editor.export(target.action, options).catch(showError);
    find(this, "#export", HTMLElement).hidePopover();
  }

  /** @param {KeyboardEvent} event */
  #openPanel(event) {
    const panel = PANEL_KEYS[event.code];
    if (!panel || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
    event.preventDefault();
    find(this, panel, HTMLElement).togglePopover(true);
  }

  #noteEdit() {
    this.#markEdited();
    this.#unsaved.keepSoon();
    this.#facts?.refreshSoon(() => differsFromOpened(currentPuzzle()));
  }

  #markEdited() {
    this.#isEdited = true;
    for (const note of this.querySelectorAll("[data-when-edited]")) note.removeAttribute("hidden");
    this.querySelector("[data-unless-edited]")?.toggleAttribute("hidden", true);
  }
}

customElements.define("lab-shell", Shell);
