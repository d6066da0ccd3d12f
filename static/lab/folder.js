/**
 * <lab-folder>: files dropped on the lab or chosen together, as a list to leaf through.
 * They stay in the browser, and each goes to the site only when it is opened.
 */
import { onActions } from "../lib/actions.js";
import { announce, showError } from "../lib/announce.js";
import { find, html } from "../lib/dom.js";
import { formatNumber, gettext } from "../lib/i18n.js";
import { LabEditor, labData } from "../lib/lab.js";
import { Latest } from "../lib/latest.js";
import { requestJson } from "../lib/server.js";
import { keep, recall } from "../lib/storage.js";
import { showVerdict, wordsOf } from "../lib/verdict.js";
import { filesIn, keepFiles, keptFiles } from "./kept-files.js";

/** @typedef {import("./kept-files.js").Kept} Kept */

const MAX_FILES = 10_000;
const TAB = "sessionStorage";
const HIDDEN = /(^|\/)\./;
const IN_ORDER = new Intl.Collator(undefined, { numeric: true });

class Folder extends HTMLElement {
  // By user as well, since school laptops are shared.
  #key = `${this.dataset.user}:${labData().kind}`;
  /** @type {Kept[]} */
  #files = [];
  #list = find(this, "select", HTMLSelectElement);
  #status = find(this, "[role=status]", HTMLElement);
  #opening = new Latest();
  #ready = this.#recall();

  connectedCallback() {
    onActions(this, {
      open: () => this.#open("[data-does=open]"),
      leaf: (way) => this.#leaf(Number(way)),
      forget: () => this.#keep([]),
    });
    this.#list.onchange = () => showVerdict(this.#status, "");
    for (const chooser of document.querySelectorAll("input[data-to-folder]")) {
      if (chooser instanceof HTMLInputElement) chooser.onchange = () => this.#addChosen(chooser);
    }
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      document.addEventListener(type, (event) => this.#onDrag(event));
    }
  }

  get #editor() {
    return find(document, "[data-editor]", LabEditor);
  }

  async #recall() {
    this.#files = await keptFiles(this.#key);
    await customElements.whenDefined(find(document, "[data-editor]", HTMLElement).localName);
    // A page that no file opened, such as the one after Save, stays on this tab's last file.
    const [path, control] = recall(location.pathname, TAB) ?? [recall(this.#key, TAB)];
    keep(this.#key, path, TAB);
    this.#show(path);
    // Someone who leafs through by keyboard goes on from the same button.
    if (control && !this.hidden) find(this, control, HTMLElement).focus({ preventScroll: true });
  }

  /** @param {DragEvent} event */
  #onDrag(event) {
    const { dataTransfer, target, type } = event;
    const isOnField = target instanceof HTMLInputElement && target.type === "file";
    const isOurs = dataTransfer?.types.includes("Files") && !isOnField;
    this.closest("lab-shell")?.classList.toggle("lab-dropping", isOurs && type === "dragover");
    if (!isOurs || !dataTransfer) return;
    event.preventDefault();
    if (type === "drop") this.#add(filesIn(dataTransfer)).catch(showError);
  }

  /** @param {HTMLInputElement} chooser */
  #addChosen(chooser) {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    find(document, "#open", HTMLElement).hidePopover();
    this.#add(files.map((file) => ({ path: file.webkitRelativePath || file.name, file }))).catch(
      showError,
    );
  }

  /** Opens one of the new puzzles; if there is none, tries the chosen one again.
   * @param {Iterable<Kept> | AsyncIterable<Kept>} arriving */
  async #add(arriving) {
    /** @type {Map<string, Kept>} */
    const added = new Map();
    for await (const kept of arriving) {
      if (!HIDDEN.test(kept.path)) added.set(kept.path, kept);
      if (added.size > MAX_FILES) {
        const most = formatNumber(MAX_FILES);
        throw new Error(gettext("That is too many files. Choose up to %(most)s.", { most }));
      }
    }
    await this.#ready;
    const files = [...this.#files.filter(({ path }) => !added.has(path)), ...added.values()];
    await this.#keep(files.sort((one, other) => IN_ORDER.compare(one.path, other.path)));
    const first = typical(this.#puzzles.filter(({ path }) => added.has(path)));
    if (first) this.#list.value = first.path;
    if (!this.#list.value) throw new Error(gettext("There is no puzzle among these files yet."));
    await this.#open("");
  }

  get #puzzles() {
    return this.#files.filter(({ file }) => this.#editor.isPuzzle(file));
  }

  /** @param {Kept[]} files */
  async #keep(files) {
    this.#files = files;
    this.#show(this.#list.value);
    await keepFiles(this.#key, files);
  }

  /** @param {string} [chosen] */
  #show(chosen) {
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map();
    const puzzles = this.#puzzles;
    for (const { path, file } of puzzles) {
      const label = path.slice(0, -file.name.length - 1) || gettext("Single files");
      if (!groups.has(label)) groups.set(label, html("optgroup", { label }));
      groups.get(label)?.append(new Option(file.name, path, false, path === chosen));
    }
    this.#list.replaceChildren(...groups.values());
    find(this, "[data-count]", HTMLElement).textContent = formatNumber(puzzles.length);
    this.hidden = puzzles.length < 2;
  }

  /** @param {number} way */
  #leaf(way) {
    const { selectedIndex, length } = this.#list;
    this.#list.selectedIndex = (selectedIndex + way + length) % length;
    this.#open(`[data-does=leaf][value="${way}"]`);
  }

  /** @param {string} control A selector for what has the focus on the next page. */
  async #open(control) {
    const [path, signal] = [this.#list.value, this.#opening.begin()];
    const kept = this.#files.find((other) => other.path === path);
    if (!kept) return;
    const busy = gettext("Opening %(name)s…", { name: kept.file.name });
    if (this.hidden) announce(busy);
    else showVerdict(this.#status, "", busy);
    try {
      const { url } = await this.#send(kept.file, signal);
      keep(url, [path, control], TAB);
      location.assign(url);
    } catch (error) {
      if (signal.aborted) return;
      const words = `${kept.file.name}: ${wordsOf(error)}`;
      if (this.hidden || !control) showError(words);
      showVerdict(this.#status, "wrong", words);
    }
  }

  /** A file that is refused alone may open with another. @param {File} file
   * @param {AbortSignal} signal */
  async #send(file, signal) {
    const address = `/lab/${labData().kind}/open/`;
    try {
      return await requestJson(address, { "open-file": file }, signal);
    } catch (error) {
      const others = this.#files.map((kept) => kept.file);
      const [setting, companion] = (await this.#editor.companionOf(file, others)) ?? [];
      if (!companion) throw error;
      const fields = { "open-file": file, [`open-setting-${setting}-file`]: companion };
      return requestJson(address, fields, signal);
    }
  }
}

/** The first of the commonest type, since a folder holds notes and scripts too.
 * @param {Kept[]} files @returns {Kept | undefined} */
function typical(files) {
  /** @type {Map<string | undefined, Kept[]>} */
  const byType = new Map();
  for (const kept of files) {
    const type = kept.path.split(".").at(-1);
    byType.set(type, [...(byType.get(type) ?? []), kept]);
  }
  return [...byType.values()].sort((one, other) => other.length - one.length)[0]?.[0];
}

customElements.define("lab-folder", Folder);
