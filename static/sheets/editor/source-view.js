// The sheet's Markdown, with its faults by line.

import { find, html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { acceptPictures } from "./text-field.js";

/** @typedef {import("./outline.js").Fault} Fault */

export class SourceView {
  #field;
  #faults;
  #place;

  /**
   * @param {HTMLElement} root
   * @param {{typed(source: string): void, movedTo(line: number): void, upload(file: File): Promise<string>}} owner
   */
  constructor(root, owner) {
    const field = (this.#field = find(root, "textarea", HTMLTextAreaElement));
    this.#faults = find(root, ".editor-faults", HTMLElement);
    this.#place = find(root, ".editor-line", HTMLElement);
    field.addEventListener("input", () => owner.typed(field.value));
    for (const type of ["input", "keyup", "click"]) {
      field.addEventListener(type, () => {
        this.#place.textContent = gettext("Line %(line)s", { line: this.line });
        owner.movedTo(this.line);
      });
    }
    acceptPictures(field, owner.upload);
  }

  /** The caret's. */
  get line() {
    return this.#field.value.slice(0, this.#field.selectionStart).split("\n").length;
  }

  /** @param {string} source @param {number} line */
  show(source, line) {
    this.#field.value = source;
    const [start] = this.#rangeOf(line);
    this.#field.setSelectionRange(start, start);
  }

  /** @param {Fault[]} faults */
  showFaults(faults) {
    const items = faults.map(({ line, message }) => {
      const link = line && html("button", { type: "button", class: "quiet", onclick: () => this.#select(line) }, gettext("Line %(line)s", { line }));
      return html("p", {}, link || null, message);
    });
    if (items.map((item) => item.textContent).join("") !== this.#faults.textContent) this.#faults.replaceChildren(...items);
  }

  /** @param {number} line @returns {[number, number]} */
  #rangeOf(line) {
    const lines = this.#field.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    return [start, start + (lines[line - 1]?.length ?? 0)];
  }

  /** @param {number} line */
  #select(line) {
    const [start, end] = this.#rangeOf(line);
    // Focusing scrolls to a caret, but not to a selection.
    this.#field.setSelectionRange(start, start);
    this.#field.focus();
    this.#field.setSelectionRange(start, end);
    this.#field.click();
  }
}
