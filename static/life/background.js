// Under a B0 rule a world holds the cells that differ from the background. Where that is alive in
// every other generation, they are in state 1 on a dead background, and in state 2 on a live one.

import { gettext } from "../lib/i18n.js";
import { SIDE } from "./tile.js";

/** @typedef {import("./world.js").World} World */
/** @typedef {{json?: {background?: string}}} Ruled */

/** @param {Ruled} rule */
export const strobes = (rule) => rule.json?.background === "strobing";

/** The state of all the cells, under a strobing rule. @param {World} world */
export const phaseOf = (world) => ((world.tiles.values().next().value?.length ?? 0) > SIDE ? 2 : 1);

/** After an edit, on the background that there was before it.
 * @param {World} world @param {World} before @param {Ruled} rule */
export function inPhase(world, before, rule) {
  if (!strobes(rule)) return world;
  const phase = phaseOf(before.tiles.size ? before : world);
  return world.mapped(([x, y]) => [x, y, phase]);
}

/** What must be said of the cells that are shown; empty when they are simply the live ones.
 * @param {Ruled} rule */
export function backgroundNote(rule) {
  const background = rule.json?.background;
  if (background === "rows") return gettext("Blue marks the dead cells of a row that is otherwise full.");
  if (background === "alive") return gettext("The background is alive, so the dead cells are shown.");
  return strobes(rule) ? gettext("Every other generation the background is alive, and dead cells are shown in blue.") : "";
}
