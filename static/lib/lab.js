/** What passes between a subject's editor and the lab's shell. */
import { readJson } from "./dom.js";
import { downloadFrom } from "./server.js";

/**
 * @typedef {object} LabData
 * @property {string} kind
 * @property {any} puzzle the subject's `for_editor`
 * @property {Record<string, any>} settings
 * @property {{puzzle: string, revision: number} | null} origin the revision that was opened
 * @property {string | null} [source] the text that was opened, unless it is the revision's own
 * @property {boolean} embedded
 */

const URL_DELAY_MS = 250;
const NOT_VIEW = ["source", "settings", "ask", "lang", "share", "autoplay", "loop", "tools"];
// Tells the site that questions and a save come from one page, and so are about one puzzle.
const PAGE = { page_key: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36) };

/** @type {LabData | undefined} */
let data;

/** @returns {LabData} */
export function labData() {
  return (data ??= /** @type {LabData} */ (readJson(document, "#lab-data")));
}

/** The base of a lab's editor: the element marked `data-editor`. */
export class LabEditor extends HTMLElement {
  /**
   * The puzzle as text, or null while it is still the one that was opened.
   * @returns {string | null}
   */
  get source() {
    return null;
  }

  /**
   * The settings that go with that text.
   * @returns {Record<string, unknown>}
   */
  get settings() {
    return labData().settings;
  }

  /** Whether the view in the address holds every change, so that a link needs no save. */
  get viewHoldsChanges() {
    return false;
  }

  /**
   * Downloads what a form in the Export panel asks for. An editor may send what is on its board.
   * @param {string} url the form's action @param {Record<string, unknown>} options its own fields
   */
  async export(url, options) {
    await downloadFrom(url, { ...options, ...currentPuzzle() });
  }

  /** Whether a file in the user's folder is one to open. @param {File} _file */
  isPuzzle(_file) {
    return true;
  }

  /**
   * Another file that this one needs, with the setting that takes it.
   * @param {File} _file @param {File[]} _others @returns {Promise<[string, File] | null>}
   */
  async companionOf(_file, _others) {
    return null;
  }

  /** Call after each edit, so that unsaved work is kept. */
  changed() {
    this.dispatchEvent(new Event("lab:change", { bubbles: true }));
  }
}

/**
 * The puzzle now in the lab, for `ask`, `runJob` and the subject's own views.
 * @returns {import("./server.js").About}
 */
export function currentPuzzle() {
  const editor = document.querySelector("[data-editor]");
  const { origin, source, settings } = labData();
  return editor instanceof LabEditor
    ? { ...PAGE, ...origin, source: editor.source ?? source, settings: editor.settings }
    : { ...PAGE, ...origin, source, settings };
}

const query = new URLSearchParams(location.search);
let urlTimer = 0;
let isAddressDue = false;

// Until it is touched, an embed leads to the view that was asked for, which it may not reach.
let isTouched = false;
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => (isTouched = true), { capture: true, once: true });
}

/** The state of the view, which lives in the address so that a link carries it. */
export function getView() {
  return new URLSearchParams([...query].filter(([name]) => !NOT_VIEW.includes(name)));
}

/**
 * Null removes a value. Cheap enough to call on every frame.
 * @param {Record<string, string | number | bigint | null>} values
 * @param {boolean} isPassing For links only: changing the address takes time from a playing board.
 */
export function setView(values, isPassing = false) {
  isAddressDue ||= !isPassing;
  for (const [name, value] of Object.entries(values)) {
    if (value === null) query.delete(name);
    else query.set(name, String(value));
  }
  urlTimer ||= setTimeout(() => {
    urlTimer = 0;
    const address = String(query) ? `?${query}` : location.pathname;
    if (isAddressDue) history.replaceState(history.state, "", address);
    isAddressDue = false;
    const link = isTouched && document.querySelector("[data-with-view]");
    if (link instanceof HTMLAnchorElement) link.search = String(getView());
  }, URL_DELAY_MS);
}

/**
 * The address that opens a puzzle in its lab.
 * @param {string} kind @param {string} source @param {Record<string, string>} [view]
 */
export function labUrl(kind, source, view = {}) {
  return `/lab/${kind}/?${new URLSearchParams({ source, ...view })}`;
}
