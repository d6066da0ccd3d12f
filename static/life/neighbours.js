// One cell at a time: what a cell sees and becomes, and the wrong way of taking a step.

import { placeOn } from "./grid.js";
import { nextByWeights, weightsAt } from "./larger.js";
import { contains, squaresOf, widened } from "./world.js";

/** @typedef {import("./rule.js").Rule} Rule */
/** @typedef {import("./world.js").Cell} Cell */
/** @typedef {{state: number, next: number, neighbours: Cell[], live: number}} Inspection */

/**
 * A cell's neighbours and its future.
 * @param {{get(x: number, y: number): number}} world @param {Rule} rule
 * @param {number} x @param {number} y
 * @returns {Inspection}
 */
export function inspectCell(world, rule, x, y) {
  const state = world.get(x, y);
  const offsets = rule.json.larger ? weightsAt(rule, x, y) : [...rule.neighbours, [0, 0]];
  const seen = offsets.map(([dx, dy]) => {
    const place = placeOn(rule.grid, x + dx, y + dy);
    return /** @type {Cell} */ ([...place, world.get(...place)]);
  });
  const states = seen.map((cell) => cell[2]);
  const neighbours = seen.filter((_, at) => offsets[at][0] || offsets[at][1]);
  const live = neighbours.filter(([, , other]) => rule.counts(other)).length;
  if (rule.bounds && !contains(rule.bounds, x, y)) return { state, next: 0, neighbours, live };
  if (rule.json.larger) return { state, next: nextByWeights(rule, state, offsets, states), neighbours, live };
  const block = new Uint8Array(9);
  offsets.forEach(([dx, dy], at) => (block[4 + 3 * dy + dx] = states[at]));
  return { state, next: rule.nextState(block, 4, 3), neighbours, live };
}

/**
 * The beginner's mistake: each cell changes in its turn, in reading order, and sees the new states
 * of the cells before it.
 * @param {import("./world.js").World} world @param {Rule} rule
 */
export function stepOneAtATime(world, rule) {
  if (!world.box) return world;
  /** @type {Map<string, Cell>} */
  const changes = new Map();
  const board = {
    /** @param {number} x @param {number} y */
    get: (x, y) => changes.get(`${x},${y}`)?.[2] ?? world.get(x, y),
  };
  for (const [x, y] of squaresOf(widened(world.box, rule.radius))) {
    const { state, next } = inspectCell(board, rule, x, y);
    if (next !== state) changes.set(`${x},${y}`, [x, y, next]);
  }
  return world.with(changes.values());
}
