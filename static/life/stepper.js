// One generation of any rule. This file chooses the stepper, and keeps a pattern on its grid.

import { isTwisted, seenAcross } from "./grid.js";
import { stepLarger } from "./larger.js";
import { LAST } from "./tile.js";
import { stepTiles } from "./tile-stepper.js";
import { World, contains, leftOf, topOf, widened } from "./world.js";

/** @typedef {import("./rule.js").Rule} Rule */
/** @typedef {import("./world.js").Box} Box */
/** @typedef {import("./world.js").Cell} Cell */

/** By family, for rules that are more than a law of the 3×3 block. Each steps the endless plane.
 * @type {Record<string, ((world: World, rule: Rule) => World) | undefined>} */
const STEPPERS = { larger: stepLarger };

/** @param {World} world @param {Rule} rule @returns {World} */
export function step(world, rule) {
  if (rule.bounds) return stepOnGrid(world, rule, rule.bounds);
  return (STEPPERS[rule.json.family] ?? stepTiles)(world, rule);
}

/** @param {World} world @param {Rule} rule @param {number} generations */
export function advance(world, rule, generations) {
  for (let done = 0; done < generations; done++) world = step(world, rule);
  return world;
}

/** Step on the plane, with a torus's edges copied to the opposite sides, and trim.
 * @param {World} world @param {Rule} rule @param {Box} bounds */
function stepOnGrid(world, rule, bounds) {
  /** @type {Cell[]} */
  let copies = [];
  if (rule.grid && isTwisted(rule.grid)) copies = seenAcross(rule.grid, beyond(world, widened(bounds, -1)));
  else if (rule.grid?.wraps) {
    const rim = widened(bounds, rule.radius);
    for (const [x, y, state] of beyond(world, widened(bounds, -rule.radius))) {
      for (const dy of [-bounds.height, 0, bounds.height]) {
        for (const dx of [-bounds.width, 0, bounds.width]) {
          if (contains(rim, x + dx, y + dy)) copies.push([x + dx, y + dy, state]);
        }
      }
    }
  }
  const next = step(world.with(copies), rule.onPlane);
  return next.with(beyond(next, bounds).map(([x, y]) => [x, y, 0]));
}

/** The live cells outside a box. @param {World} world @param {Box} box */
function beyond(world, box) {
  /** @type {import("./world.js").Tiles} */
  const outside = new Map();
  world.tiles.forEach((tile, key) => {
    const x = leftOf(key);
    const y = topOf(key);
    if (!contains(box, x, y) || !contains(box, x + LAST, y + LAST)) outside.set(key, tile);
  });
  /** @type {Cell[]} */
  const cells = [];
  new World(outside).forEach((x, y, state) => contains(box, x, y) || cells.push([x, y, state]));
  return cells;
}
