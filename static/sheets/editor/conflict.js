// What differs between this tab's sheet and the one that was saved meanwhile.

import { find, html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { KINDS, headline, mainBlock } from "./outline.js";

/** @typedef {import("./outline.js").Outline} Outline */
/** @typedef {import("./outline.js").Step} Step */

const LISTED = 6;

/** @param {HTMLElement} note @param {Outline | null} mine @param {Outline | null} other null where it could not be read */
export function showDifferences(note, mine, other) {
  const place = find(note, ".editor-differences", HTMLElement);
  place.hidden = !(mine && other);
  if (!(mine && other)) return;
  const [here, there] = place.querySelectorAll("ul");
  here.replaceChildren(...onlyIn(mine, other));
  there.replaceChildren(...onlyIn(other, mine));
}

/** @param {Step} step */
function meaning({ title, blocks }) {
  const parts = blocks.map(({ kind, names, options, wording, choices, accepted, why }) =>
    [kind === "text" ? "" : kind, ...names, ...Object.entries(options).sort().flat(), wording, ...choices, ...accepted, why].join(" "),
  );
  return `${title} ${parts.join(" ")}`.replace(/\s+/g, " ").trim();
}

/** @param {Outline} one @param {Outline} other */
function onlyIn(one, other) {
  const known = new Set(other.steps.map(meaning));
  const lines = one.steps.flatMap((step, index) => {
    if (known.has(meaning(step))) return [];
    const words = headline(step) || KINDS[mainBlock(step)?.kind ?? "text"].name;
    return index ? `${index}. ${words}` : gettext("Introduction");
  });
  if (one.title.trim() !== other.title.trim()) lines.unshift(gettext("The title “%(title)s”", one));
  if (lines.length > LISTED) lines.splice(LISTED, Infinity, "…");
  return (lines.length ? lines : [gettext("No steps of its own")]).map((line) => html("li", {}, line));
}
