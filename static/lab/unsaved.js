/** Changes that were not saved, kept in this browser and brought back to the same page. */
import { find, html } from "../lib/dom.js";
import { currentPuzzle, labData } from "../lib/lab.js";
import { onLastChance } from "../lib/leaving.js";
import { keep, recall } from "../lib/storage.js";

/** @typedef {import("../lib/server.js").About & {version?: string}} Kept */

const KEEP_DELAY_MS = 500;
// In sessionStorage: the key under which this tab last kept a visitor's changes.
const DRAWN_HERE = "unsaved-by-visitor";

export class Unsaved {
  #shell;
  #note;
  #key;
  #timer = 0;

  /** @param {HTMLElement} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#note = find(shell, "[data-unsaved]", HTMLElement);
    this.#key = keyOf(shell.dataset.user);
    onLastChance(() => this.#timer && this.#keep());
    // The page came by POST. This makes reloading it a plain GET.
    if ("restored" in shell.dataset) history.replaceState(null, "", location.href);
    else this.#offer();
  }

  keepSoon() {
    this.#note.hidden = true;
    this.#timer ||= setTimeout(() => this.#keep(), KEEP_DELAY_MS);
  }

  forget() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    keep(this.#key, null);
  }

  #keep() {
    this.#timer = 0;
    const { value: version } = find(this.#shell, "#save [name=version]", HTMLInputElement);
    keep(this.#key, { ...currentPuzzle(), version });
    if (!this.#shell.dataset.user) sessionStorage.setItem(DRAWN_HERE, this.#key);
  }

  #offer() {
    const isJustSignedIn = this.#adoptVisitors();
    /** @type {Kept | null} */
    const kept = recall(this.#key);
    if (!kept || !differsFromOpened(kept)) return;
    if (isJustSignedIn) return this.#restore(kept);
    this.#note.hidden = false;
    find(this.#note, "[data-restore]", HTMLElement).onclick = () => this.#restore(kept);
    find(this.#note, "[data-discard]", HTMLElement).onclick = () => {
      this.forget();
      this.#note.hidden = true;
    };
  }

  /**
   * What was drawn before signing in follows into the account, as a guest's saved work does.
   * @returns {boolean} whether it was drawn in this very tab
   */
  #adoptVisitors() {
    const key = keyOf("");
    const kept = "adoptsGuest" in this.#shell.dataset && recall(key);
    const isDrawnHere = sessionStorage.getItem(DRAWN_HERE) === key;
    if (!kept || (recall(this.#key) && !isDrawnHere)) return false;
    keep(key, null);
    keep(this.#key, kept);
    sessionStorage.removeItem(DRAWN_HERE);
    return isDrawnHere;
  }

  /** @param {Kept} kept */
  #restore({ source, settings, version }) {
    const token = find(document, 'meta[name="csrf-token"]', HTMLMetaElement).content;
    const fields = {
      csrfmiddlewaretoken: token,
      source: source ?? "",
      settings: JSON.stringify(settings ?? {}),
      version: version ?? "",
    };
    const inputs = Object.entries(fields).map(([name, value]) =>
      html("input", { type: "hidden", name, value }),
    );
    const form = html("form", { method: "post", enctype: "multipart/form-data" }, ...inputs);
    document.body.append(form);
    /** @type {HTMLFormElement} */ (form).submit();
  }
}

/** By user as well, since school laptops are shared. @param {string | undefined} user */
function keyOf(user) {
  return `unsaved:${user}:${location.pathname}`;
}

/** @param {import("../lib/server.js").About} puzzle */
export function differsFromOpened({ source, settings = {}, revision }) {
  const opened = labData();
  if (source) return source !== opened.source || !areEqual(settings, opened.settings);
  // Settings alone mean nothing without the revision that they were made for.
  return revision === opened.origin?.revision && !areEqual(settings, opened.settings);
}

/** @param {object} one @param {object} other */
function areEqual(one, other) {
  /** @param {object} settings */
  const text = (settings) =>
    JSON.stringify(
      Object.entries(settings)
        .filter(([, value]) => value != null)
        .sort(),
    );
  return text(one) === text(other);
}
