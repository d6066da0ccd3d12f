// What is said about a cell.

import { gettext, ngettext } from "../lib/i18n.js";

/** @typedef {import("./rule.js").Rule} Rule */

/** The colours of sexes and species. @param {number} state */
export function colourName(state) {
  const names = [
    gettext("blue"),
    gettext("red"),
    gettext("yellow"),
    gettext("turquoise"),
    gettext("ink"),
    gettext("green"),
  ];
  return names[state - 1];
}

/** Von Neumann's states: eight sensitised, four kinds of arrow, and four confluent.
 * @param {number} state */
export const signOf = (state) => " ········→↑←↓→↑←↓⇒⇑⇐⇓⇒⇑⇐⇓◇◆◇◆"[state];

/** @param {number} state */
function vonNeumannName(state) {
  if (state < 9) return gettext("sensitised");
  if (state > 24) return gettext("confluent");
  const kinds = [
    gettext("ordinary"),
    gettext("ordinary, excited"),
    gettext("special"),
    gettext("special, excited"),
  ];
  return kinds[(state - 9) >> 2];
}

/** Under History and Super, whose odd states live. @param {number} state */
function markName(state) {
  const names = [
    gettext("alive"),
    gettext("once alive"),
    gettext("marked, alive"),
    gettext("marked, dead"),
    gettext("alive since the start"),
    gettext("boundary"),
  ];
  return names[state - 1] ?? (state % 2 ? gettext("alive") : gettext("dead"));
}

/** @param {number} state @param {Rule} rule */
export function stateName(state, rule) {
  if (!state) return rule.json.background ? gettext("background") : gettext("empty");
  if (rule.json.family === "coloured") return colourName(state);
  if (rule.json.family === "von-neumann")
    return `${state} ${signOf(state)} ${vonNeumannName(state)}`;
  if (rule.json.family === "history") return `${state} ${markName(state)}`;
  if (rule.json.family === "wireworld") return [gettext("head"), gettext("tail"), gettext("wire")][state - 1];
  if (rule.json.background) return state > 1 || rule.states === 2 ? gettext("dead") : gettext("alive");
  if (rule.states === 2) return gettext("alive");
  return gettext("state %(state)s", { state });
}

/** @param {number | bigint} column @param {number | bigint} row
 * @param {number} state @param {Rule} rule */
export function cellName(column, row, state, rule) {
  const values = { row, column, state: stateName(state, rule) };
  return gettext("Row %(row)s, column %(column)s: %(state)s.", values);
}

/** @param {import("./neighbours.js").Inspection} inspectCell @param {Rule} rule */
export function explain({ state, next, live }, rule) {
  if (rule.json.background) return gettext("Next it is: %(next)s.", { next: stateName(next, rule) });
  const count = ngettext(
    "This cell has %(count)s live neighbour.",
    "This cell has %(count)s live neighbours.",
    live,
  );
  return `${count} ${future(state, next, live, rule)}`;
}

/** @param {number} state @param {number} next @param {number} live @param {Rule} rule */
function future(state, next, live, rule) {
  if (state === next) return state ? gettext("It survives.") : gettext("It stays empty.");
  if (next && rule.states === 2) return gettext("It is born.");
  if (next) return gettext("Next it is: %(next)s.", { next: stateName(next, rule) });
  if (rule.onPlane.name !== "B3/S23") return gettext("It dies.");
  return live < 2 ? gettext("It dies of loneliness.") : gettext("It dies of overcrowding.");
}
