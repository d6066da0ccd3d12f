// <sheets-editor>: a sheet's steps or its Markdown, beside the pupil's view. It saves as one types.

import { onActions, showPressed } from "../lib/actions.js";
import { announce, showError } from "../lib/announce.js";
import { find, html, readJson } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { requestJson } from "../lib/server.js";
import { Undo } from "../lib/undo.js";
import { showDifferences } from "./editor/conflict.js";
import { inPoints, newBlock, questionOf } from "./editor/outline.js";
import { Picker } from "./editor/picker.js";
import { Preview } from "./editor/preview.js";
import { Saver, post } from "./editor/saver.js";
import { SourceView } from "./editor/source-view.js";
import { StepList } from "./editor/step-list.js";

/** @typedef {import("./editor/outline.js").Content} Content */
/** @typedef {import("./editor/outline.js").Report} Report */
/** @typedef {import("./editor/outline.js").Step} Step */
/** @typedef {import("./editor/saver.js").State} State */

const STATUS = {
  saved: gettext("Saved"),
  saving: gettext("Saving…"),
  waiting: gettext("Not saved yet"),
  conflict: gettext("Not saved yet"),
};

class SheetEditor extends HTMLElement {
  #settings = readJson(this);
  /** @type {Content} */
  #content = { source: null, outline: null };
  /** @type {Report} */
  #report = this.#settings.state;
  /** The steps that the report is about, which may have been moved since. @type {Step[]} */
  #reported = [];
  /** What another tab has saved. @type {State | null} */
  #other = null;
  /** One visit to a field is one change to undo. @type {Element | null} */
  #typedIn = null;
  #edits = 0;
  chosen = 0;
  limits = this.#settings.limits;
  labels = { ...this.#report.labels };
  picker = new Picker(find(this, "dialog", HTMLDialogElement), this.#settings.urls.offers, this.labels);
  /** @param {File} picture @returns {Promise<string>} */
  upload = async (picture) => (await requestJson(this.#settings.urls.pictures, { picture })).key;
  /** @param {Step} step */
  faultOf = (step) => this.#report.steps[this.#reported.indexOf(step)]?.fault;

  #title = find(this, "#sheet-title", HTMLInputElement);
  #list = new StepList(this, this);
  #preview = new Preview(this.#part("frames"), this.#settings.urls.preview);
  #source = new SourceView(this.#part("source"), {
    typed: (source) => this.#typeSource(source),
    movedTo: () => this.#showPreview(),
    upload: this.upload,
  });
  #undo = new Undo(
    this,
    () => structuredClone({ content: this.#content, chosen: this.chosen }),
    ({ content, chosen }) => {
      this.chosen = chosen;
      this.#take(content);
      this.#changed();
    },
  );
  #saver = new Saver(this.#settings.urls.save, this.#report.version, {
    content: () => this.#content,
    sending: () => {
      const steps = [...this.steps];
      return (report) => this.#showReport(report, steps);
    },
    conflict: (other) => this.#showConflict(other),
    status: (state, trouble, isSignedOut) => this.#showStatus(state, trouble, isSignedOut),
  });

  connectedCallback() {
    const { state, is_stale } = this.#settings;
    const unsent = this.#saver.takeUnsent();
    this.chosen = Number(location.hash.match(/^#(\d+)$/)?.[1] ?? 1);
    this.#reported = [...(state.outline?.steps ?? [])];
    this.#take(unsent ?? { source: state.source, outline: state.outline });
    if (unsent || is_stale) this.#saver.changed();
    this.#listen();
    this.#addLinked();
    if (!this.#title.value && this.steps.length === 1) this.#title.focus();
  }

  #listen() {
    this.#title.addEventListener("input", () => this.type(() => Object.assign(this.#content.outline ?? {}, { title: this.#title.value })));
    this.addEventListener("focusout", () => (this.#typedIn = null));
    this.addEventListener("click", (event) => this.#saveBeforeLeaving(event));
    this.addEventListener("keydown", (event) => {
      if (event.code !== "KeyS" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#saver.flush();
    });
    // A file that misses its field would replace the page.
    for (const type of ["dragover", "drop"]) {
      addEventListener(type, (event) => /** @type {DragEvent} */ (event).dataTransfer?.types.includes("Files") && event.preventDefault());
    }
    addEventListener("resize", () => this.#showPreview());
    onActions(this, {
      view: (name) => this.#switchTo(name).catch(showError),
      preview: () => this.#togglePreview(),
      undo: () => this.#undo.undo(),
      keep: (which) => this.#settle(which).catch(showError),
      unfinished: () => this.choose(this.steps.findIndex(this.faultOf)),
    });
  }

  /** @param {string} name */
  #part(name) {
    return find(this, `.editor-${name}`, HTMLElement);
  }

  get steps() {
    return this.#content.outline?.steps ?? [];
  }

  /** @param {number} index */
  choose(index) {
    if (!this.steps[index] || index === this.chosen) return;
    this.chosen = index;
    this.#draw({});
  }

  /** @param {() => unknown} change */
  type(change) {
    this.#rememberOnce();
    change();
    this.#content.source = null;
    this.#list.refresh();
    this.#changed(true);
  }

  /** @param {() => unknown} change @param {import("./editor/step-list.js").Focus} [focus] */
  edit(change, focus = {}) {
    this.#undo.remember();
    change();
    this.#content.source = null;
    this.#draw(focus);
    this.#changed();
  }

  /** @param {string} words */
  offerUndo(words) {
    const note = this.#part("undone");
    find(note, "p", HTMLElement).textContent = words;
    note.hidden = false;
    announce(words);
  }

  /** @param {string} source */
  #typeSource(source) {
    this.#rememberOnce();
    this.#content = { source, outline: null };
    this.#changed(true);
  }

  #rememberOnce() {
    if (this.#typedIn !== document.activeElement) this.#undo.remember();
    this.#typedIn = document.activeElement;
  }

  #changed(isTyping = false) {
    this.#edits++;
    this.#part("undone").hidden = true;
    this.#saver.changed(isTyping);
  }

  /** Shows it in the present view, if it can be. @param {Content} content */
  #take(content, view = this.dataset.view) {
    this.#content = content;
    const { source, outline } = content;
    const isSource = !outline || (view === "source" && source !== null);
    this.dataset.view = isSource ? "source" : "steps";
    showPressed(this, "view", this.dataset.view);
    this.#title.readOnly = isSource;
    if (outline) {
      this.#title.value = outline.title;
      for (const { blocks } of outline.steps) if (!blocks.length) blocks.push(newBlock("text"));
      this.chosen = Math.min(this.chosen, outline.steps.length - 1);
    }
    if (isSource) this.#source.show(source ?? "", this.#report.steps[this.chosen]?.line ?? 1);
    else this.#draw(document.activeElement?.closest(".editor-steps, .editor-undone") ? {} : undefined);
    this.#showReport(this.#report, this.#reported);
  }

  /** @param {import("./editor/step-list.js").Focus} [focus] */
  #draw(focus) {
    this.#list.draw(focus);
    const topics = new Set(this.steps.flatMap((step) => questionOf(step)?.options.topic ?? []));
    find(this, "#sheet-topics", HTMLElement).replaceChildren(...[...topics].map((value) => html("option", { value })));
    history.replaceState(null, "", `#${this.chosen}`);
    this.#showPreview();
  }

  /** @param {Report} report @param {Step[]} steps */
  #showReport(report, steps) {
    this.#report = report;
    this.#reported = steps;
    const isNamingMore = Object.keys(report.labels).some((key) => !this.labels[key]);
    Object.assign(this.labels, report.labels);
    const faults = report.steps.flatMap(({ fault }) => fault ?? []);
    const unfinished = this.#part("unfinished");
    unfinished.hidden = !faults.length;
    unfinished.textContent = ngettext("%(count)s step unfinished", "%(count)s steps unfinished", faults.length);
    this.#part("points").textContent = inPoints(report.points);
    this.#source.showFaults([...(report.fault ? [report.fault] : []), ...faults]);
    const refusal = this.#part("refusal");
    refusal.hidden = !report.fault;
    find(refusal, "span", HTMLElement).textContent = report.fault?.message ?? "";
    if (this.dataset.view === "steps" && isNamingMore && !this.#part("steps").matches(":focus-within")) this.#list.draw();
    else if (this.dataset.view === "steps") this.#list.refresh();
    this.#showPreview();
  }

  #showPreview() {
    const { steps } = this.#report;
    const isSource = this.dataset.view === "source";
    const index = isSource ? steps.findLastIndex(({ line }) => line <= this.#source.line) : this.#reported.indexOf(this.steps[this.chosen]);
    if (!steps[index]) return;
    if (isSource) this.chosen = index;
    this.#preview.show(index, steps[index].digest);
  }

  /** On a phone, it takes the place of the steps. */
  #togglePreview() {
    const isOn = this.toggleAttribute("data-previewing");
    if (isOn) this.#showPreview();
    else if (this.dataset.view === "steps") this.#list.draw({});
  }

  /** @param {string} view */
  async #switchTo(view) {
    if (this.hasAttribute("data-previewing")) this.#togglePreview();
    if (view === this.dataset.view) return;
    const edits = this.#edits;
    await this.#saver.flush();
    const { status, reply } = await post(this.#settings.urls.convert, this.#sendable);
    if (edits !== this.#edits) return;
    if (status !== 200) throw new Error(reply.detail);
    if (!reply.outline && view === "steps") throw new Error(gettext("The steps cannot be shown until the fault in the Markdown is mended."));
    this.#reported = [...(reply.outline?.steps ?? [])];
    this.#take({ source: reply.source, outline: reply.outline }, view);
  }

  get #sendable() {
    const { source, outline } = this.#content;
    return source === null ? { outline } : { source };
  }

  /** @param {keyof typeof STATUS} state */
  #showStatus(state, trouble = "", isSignedOut = false) {
    this.dataset.state = state;
    this.#part("status").textContent = STATUS[state];
    const note = this.#part("trouble");
    const words = find(note, "span", HTMLElement);
    note.hidden = !trouble;
    if (words.textContent !== trouble) words.textContent = trouble;
    find(note, "a", HTMLElement).hidden = !isSignedOut;
  }

  /** @param {State} other */
  #showConflict(other) {
    this.#other = other;
    const note = this.#part("conflict");
    showDifferences(note, this.#content.outline, other.outline);
    note.hidden = false;
    note.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} which "mine", "other" or "both" */
  async #settle(which) {
    const other = this.#other;
    if (!other) return;
    this.#other = null;
    if (which === "both") {
      const { status, reply } = await post(this.#settings.urls.apart, this.#sendable);
      if (status !== 200) {
        this.#other = other;
        throw new Error(reply.detail);
      }
      this.#part("apart").hidden = false;
      find(this.#part("apart"), "a", HTMLAnchorElement).href = reply.url;
    }
    if (which !== "mine") {
      this.#undo.remember();
      this.#take({ source: other.source, outline: other.outline });
    }
    this.#part("conflict").hidden = true;
    this.#title.focus();
    this.#saver.continueFrom(other.version);
  }

  /** The next page must show what is typed here. @param {MouseEvent} event */
  async #saveBeforeLeaving(event) {
    const link = event.target instanceof Element && event.target.closest(".editor-actions a");
    if (!(link instanceof HTMLAnchorElement) || this.dataset.state === "saved" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (await this.#saver.flush()) link.click();
    else showError(gettext("Your latest changes are not saved yet."));
  }

  /** "Add to a sheet" on another page leads here. */
  async #addLinked() {
    const link = new URLSearchParams(location.search).get("add");
    if (!link) return;
    history.replaceState(null, "", location.pathname + location.hash);
    try {
      if (!this.#content.outline) await this.#switchTo("steps");
      const block = await this.picker.follow(link);
      if (block) this.edit(() => (this.chosen = this.steps.push({ title: "", continues: false, blocks: [block] }) - 1));
    } catch (error) {
      showError(error);
    }
  }
}

customElements.define("sheets-editor", SheetEditor);
