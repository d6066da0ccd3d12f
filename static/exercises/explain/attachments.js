/** The boards and photographs of a written answer. See recreations/classroom/written/attachments.py. */
import { html, icon } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { requestJson } from "../../lib/server.js";

/** @typedef {{title: string, step?: number, puzzle?: string}} Board */
/** @typedef {{url: string, limit: number, limits: string, boards: Board[], shown: Record<string, string>}} Settings */

export class Attachments {
  #list = html("ul", { class: "attached" });
  #status = html("p", { class: "small", role: "status" });
  #file = html("input", { type: "file", accept: "image/*", hidden: true, onchange: () => this.#sendPhoto() });
  #photo = html("button", { type: "button", class: "quiet", onclick: () => this.#mayAdd() && this.#file.click() });
  #board = html("button", { type: "button", class: "quiet", "aria-expanded": false, onclick: () => this.#toggleBoards() });
  #boards = html("div", { class: "menu card plain", hidden: true });
  #buttons = html("p", { class: "actions" }, this.#photo, this.#board, this.#file);
  element = html("div", { class: "attaching" }, this.#list, this.#buttons, this.#boards, this.#status);
  /** @type {string[]} */
  #keys = [];
  #drawn = "";
  #isSending = false;
  #settings;
  #report;

  /** @param {Settings} settings @param {(keys: string[]) => void} report */
  constructor(settings, report) {
    this.#settings = settings;
    this.#report = report;
    this.#photo.append(icon("camera"), gettext("Add a photo"));
    this.#board.append(icon("grid"), gettext("Add my board"));
    this.#buttons.append(html("span", { class: "muted small" }, settings.limits));
    this.#boards.append(
      ...settings.boards.map(({ title, ...which }) => html("button", { type: "button", onclick: () => this.#send(which) }, title)),
    );
    if (!settings.boards.length) {
      this.#boards.append(html("p", {}, gettext("Answer another step on its board, or save a puzzle in a lab. You can then add it here.")));
    }
  }

  /** While it is, the answer is not yet what the pupil means to hand in. */
  get isSending() {
    return this.#isSending;
  }

  /** @param {string[]} keys @param {boolean} readOnly */
  show(keys, readOnly) {
    this.#keys = keys;
    this.element.classList.toggle("read-only", readOnly);
    if (keys.join() === this.#drawn) return;
    this.#drawn = keys.join();
    this.#list.replaceChildren(...keys.map((key) => this.#item(key)));
  }

  /** @param {string} key */
  #item(key) {
    const item = html("li");
    item.innerHTML = this.#settings.shown[key] ?? "";
    const onclick = () => {
      this.#report(this.#keys.filter((each) => each !== key));
      this.#photo.focus();
    };
    item.append(html("button", { type: "button", class: "quiet", onclick }, icon("trash"), gettext("Remove")));
    return item;
  }

  #mayAdd() {
    if (this.#isSending) return false;
    const hasRoom = this.#keys.length < this.#settings.limit;
    this.#say(hasRoom ? "" : gettext("There is no room for more. Remove one first."));
    return hasRoom;
  }

  /** @param {boolean} isOpen */
  #toggleBoards(isOpen = this.#boards.hidden && this.#mayAdd()) {
    this.#boards.hidden = !isOpen;
    this.#board.ariaExpanded = String(isOpen);
    if (isOpen) this.#boards.scrollIntoView({ block: "nearest" });
  }

  async #sendPhoto() {
    const [photo] = this.#file.files ?? [];
    if (photo) await this.#send({ photo });
    this.#file.value = "";
  }

  /** @param {Record<string, unknown>} fields */
  async #send(fields) {
    if (!this.#mayAdd()) return;
    if (!this.#boards.hidden) this.#board.focus();
    this.#toggleBoards(false);
    this.#isSending = true;
    this.#say(gettext("Adding it…"));
    try {
      const { key, markup } = await requestJson(this.#settings.url, fields);
      this.#settings.shown[key] = markup;
      this.#say("");
      this.#report([...this.#keys, key]);
    } catch (error) {
      this.#say(`${gettext("It was not added.")} ${/** @type {Error} */ (error).message}`, true);
    } finally {
      this.#isSending = false;
    }
  }

  /** @param {string} words */
  #say(words, isFault = false) {
    this.#status.textContent = words;
    this.#status.className = isFault ? "note wrong" : "small";
  }
}
