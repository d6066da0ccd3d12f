// The rules of an exercise, one tap away from its board.

import { html, icon } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

let panels = 0;

/**
 * A button, and the panel that it opens.
 * @param {string} label @param {string} title @param {string} lead @param {string[]} rules
 */
export function rulePanel(label, title, lead, rules) {
  const id = `rules-${++panels}`;
  const close = html(
    "button",
    { type: "button", class: "quiet icon-only", popovertarget: id, "aria-label": gettext("Close") },
    icon("wrong"),
  );
  const panel = html(
    "div",
    { id, class: "panel", popover: true },
    html("header", {}, html("h2", {}, title), close),
    html("p", {}, lead),
    html("ul", {}, ...rules.map((rule) => html("li", {}, rule))),
  );
  const open = html("button", { type: "button", class: "quiet", popovertarget: id }, label);
  return [open, panel];
}
