// Choosing an exercise, a figure, a puzzle, a challenge or a chapter by its picture.

import { find, html } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { Latest } from "../../lib/latest.js";
import { requestJson } from "../../lib/server.js";
import { wordsOf } from "../../lib/verdict.js";
import { labelKeys, newBlock } from "./outline.js";

/** @typedef {import("./outline.js").Block} Block */
/** @typedef {import("./outline.js").Label} Label */
/** @typedef {Label & {group: string, detail: string, block: Partial<Block> & {kind: string}}} Offer */
/** @typedef {{offers: Offer[], unfit?: {title: string, reason: string}[], waiting?: number}} Offers */

const POLL_MS = 700;
const LINK = /\/[pc]\/[\w-]+(\/\d+)?/;

/** @type {Record<string, string | undefined>} */
const TITLES = {
  exercise: gettext("Choose an exercise"),
  figure: gettext("Choose a figure"),
  puzzle: gettext("Choose a saved puzzle"),
  challenge: gettext("Choose a challenge"),
  reading: gettext("Choose a chapter"),
};

/** Without case or accents. @param {string} text */
const wordsIn = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").match(/[\p{L}\d]+/gu) ?? [];

export class Picker {
  #dialog;
  #url;
  #labels;
  #search;
  #latest = new Latest();
  /** @type {Offers} */
  #shown = { offers: [] };
  #kind = "";
  #subject = "";
  /** The pasted link that the offers are for. */
  #link = "";
  /** @type {(offer: Offer | null) => void} */
  #answer = () => {};

  /** @param {HTMLDialogElement} dialog @param {string} url @param {Record<string, Label>} labels */
  constructor(dialog, url, labels) {
    this.#dialog = dialog;
    this.#url = url;
    this.#labels = labels;
    this.#search = find(dialog, "[type=search]", HTMLInputElement);
    this.#search.addEventListener("input", () => this.#find());
    dialog.addEventListener("close", () => dialog.open || this.#answer(null));
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    find(dialog, ".segmented", HTMLElement).addEventListener("change", ({ target }) => {
      this.#subject = /** @type {HTMLInputElement} */ (target).value;
      this.#draw();
    });
  }

  /**
   * A new block of this kind, or null if none is chosen. A puzzle may come back as an exercise on it.
   * @param {string} kind @param {{replacing?: Block, mayAsk?: boolean}} purpose
   */
  async choose(kind, { replacing, mayAsk = false }) {
    if (!TITLES[kind]) return newBlock(kind);
    let offer = await this.#ask(TITLES[kind], kind);
    if (offer && kind === "puzzle" && (mayAsk || replacing?.kind === "exercise")) offer = await this.#askUse(offer, mayAsk);
    return this.#finish(offer);
  }

  /** What a link from another page asks to add. @param {string} link */
  async follow(link) {
    const kind = link.includes("/c/") ? "challenge" : "puzzle";
    /** @type {Offers} */
    const { offers } = await requestJson(`${this.#url}${kind}/?${new URLSearchParams({ link })}`);
    if (!offers.length) throw new Error(gettext("That link leads to nothing that you can add."));
    return this.#finish(kind === "puzzle" ? await this.#askUse(offers[0], true) : offers[0]);
  }

  /** @param {Offer | null} offer */
  #finish(offer) {
    this.#latest.withdraw();
    this.#dialog.close();
    if (!offer) return null;
    const block = newBlock(offer.block.kind, structuredClone(offer.block));
    this.#labels[labelKeys(block)[0]] ??= offer;
    return block;
  }

  /** @param {Offer} puzzle @param {boolean} mayShow whether it may stand without a question */
  #askUse(puzzle, mayShow) {
    const block = newBlock("puzzle", puzzle.block);
    this.#labels[labelKeys(block)[0]] = puzzle;
    const shown = { ...puzzle, group: gettext("Without a question"), title: gettext("Just show it"), detail: gettext("Pupils explore it, as in the lab.") };
    const title = gettext("What shall pupils do with “%(title)s”?", puzzle);
    return this.#ask(title, `puzzle/${block.names[0]}/${block.options.revision}`, mayShow ? [shown] : []);
  }

  /** @param {string} title @param {string} kind @param {Offer[]} first @returns {Promise<Offer | null>} */
  #ask(title, kind, first = []) {
    const dialog = this.#dialog;
    this.#kind = kind;
    this.#search.value = "";
    this.#search.placeholder = ["puzzle", "challenge"].includes(kind) ? gettext("Search, or paste a link") : gettext("Search");
    find(dialog, "h2", HTMLElement).textContent = title;
    find(dialog, ".editor-filters", HTMLElement).hidden = !TITLES[kind];
    if (dialog.open) find(dialog, "header button", HTMLElement).focus();
    else dialog.showModal();
    // On a phone, the keyboard would cover the pictures.
    if (TITLES[kind] && matchMedia("(hover: hover)").matches) this.#search.focus();
    this.#load(`${kind}/`, first);
    return new Promise((resolve) => (this.#answer = resolve));
  }

  #find() {
    const link = ["puzzle", "challenge"].includes(this.#kind) ? (this.#search.value.match(LINK)?.[0] ?? "") : "";
    if (link === this.#link) this.#draw();
    else this.#load(`${this.#kind}/?${new URLSearchParams({ link })}`);
    this.#link = link;
  }

  /** @param {string} path @param {Offer[]} first */
  async #load(path, first = []) {
    const signal = this.#latest.begin();
    this.#link = "";
    this.#shown = { offers: first, waiting: 1 };
    this.#draw();
    try {
      while (!signal.aborted) {
        /** @type {Offers} */
        const found = await requestJson(this.#url + path, undefined, signal);
        const next = { ...found, offers: [...first, ...found.offers] };
        if (JSON.stringify(next) !== JSON.stringify(this.#shown)) {
          this.#shown = next;
          this.#draw();
        }
        if (!found.waiting) return;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    } catch (error) {
      if (!signal.aborted) find(this.#dialog, "[role=status]", HTMLElement).textContent = wordsOf(error);
    }
  }

  #draw() {
    const { offers, unfit = [], waiting } = this.#shown;
    const isFiltered = TITLES[this.#kind] && !LINK.test(this.#search.value);
    const words = wordsIn(this.#search.value);
    const found = offers.filter(({ kind, title, detail, group, badge }) => {
      const known = wordsIn(`${title} ${detail} ${group} ${badge ?? ""}`);
      const isMatch = words.every((word) => known.some((each) => each.startsWith(word)));
      return !isFiltered || ([kind, ""].includes(this.#subject) && isMatch);
    });
    const list = find(this.#dialog, ".editor-offers", HTMLElement);
    const focused = list.querySelector(":focus")?.textContent;
    const tiles = (/** @type {Offer[]} */ some) => html("div", { class: "editor-tiles" }, ...some.map((offer) => this.#tile(offer)));
    const names = [...new Set(found.map(({ group }) => group))];
    const groups = words.length
      ? [tiles(found)]
      : names.flatMap((name) => [html("h3", {}, name), tiles(found.filter(({ group }) => group === name))]);
    const reasons = html("dl", { class: "facts small" }, ...unfit.flatMap(({ title, reason }) => [html("dt", {}, title), html("dd", {}, reason)]));
    const refused = html("details", { hidden: !unfit.length, open: !waiting && !found.length }, html("summary", {}, gettext("Questions that do not fit")), reasons);
    list.replaceChildren(...groups, refused);
    [...list.querySelectorAll("button")].find((tile) => tile.textContent === focused)?.focus();
    const busy = TITLES[this.#kind] ? gettext("Loading…") : gettext("Trying the questions on your puzzle…");
    const count = found.length ? ngettext("%(count)s to choose from", "%(count)s to choose from", found.length) : gettext("Nothing was found.");
    find(this.#dialog, "[role=status]", HTMLElement).textContent = waiting ? busy : count;
  }

  /** @param {Offer} offer */
  #tile(offer) {
    const { kind, picture, title, detail, badge } = offer;
    return html(
      "button",
      { type: "button", "data-subject": kind, onclick: () => this.#answer(offer) },
      picture && html("img", { loading: "lazy", src: picture, alt: "" }),
      html("b", {}, title),
      html("small", { class: "clamped" }, detail),
      badge && html("span", { class: "badge" }, badge),
    );
  }
}
