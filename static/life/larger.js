// Larger than Life on the endless plane. The server gives any neighbourhood as a stencil: the
// counts are a few shifted copies of the board, then running sums (see `rules/shapes.py`).

import { LAST, SIDE, put } from "./tile.js";
import { World, keyAt, leftOf, topOf, widened } from "./world.js";

/** @typedef {import("./rule.js").Rule} Rule */
/** @typedef {import("./world.js").Tiles} Tiles */
/** @typedef {{taps: number[][], directions: number[][]}} Stencil */
/** `born` and `kept` are the rising counts at which a set of counts begins and ends.
 * @typedef {{born: number[], kept: number[], becomes: number}} Phase */
/** A triangular grid has a second stencil, and a strobing rule a second phase.
 * @typedef {{radius: number, stencils: Stencil[], values: number[], phases: Phase[], fadesUntil: number}} Larger */

/** @type {WeakMap<Stencil, number[][]>} */
const spelledOut = new WeakMap();

/** @param {Rule} rule */
const lawOf = (rule) => /** @type {Larger} */ (rule.json.larger);

/** @param {World} world @param {Rule} rule */
export function stepLarger(world, rule) {
  /** @type {Tiles} */
  const tiles = new Map();
  for (const keys of islands([...world.tiles.keys()], SIDE + 2 * rule.radius)) {
    const island = new World(new Map(keys.map((key) => [key, world.tiles.get(key) ?? []])));
    if (island.box) stepIsland(island, widened(island.box, rule.radius), rule, tiles);
  }
  return new World(tiles);
}

/** Groups of tiles, parted by empty bands. @param {number[]} keys @param {number} gap
 * @returns {number[][]} */
function islands(keys, gap) {
  for (const along of [leftOf, topOf]) {
    keys.sort((one, other) => along(one) - along(other));
    const starts = keys.flatMap((key, at) => (at && along(key) - along(keys[at - 1]) < gap ? [] : [at]));
    if (starts.length > 1) return starts.flatMap((start, at) => islands(keys.slice(start, starts[at + 1]), gap));
  }
  return [keys];
}

/** @param {World} island @param {import("./world.js").Box} box All that it can reach.
 * @param {Rule} rule @param {Tiles} tiles Where its next generation is put. */
function stepIsland(island, box, rule, tiles) {
  const law = lawOf(rule);
  const [cells, values] = [new Uint8Array(box.width * box.height), new Int8Array(box.width * box.height)];
  let highest = 1;
  island.forEach((x, y, state) => {
    const at = (y - box.y) * box.width + x - box.x;
    cells[at] = state;
    values[at] = law.values[state];
    if (state > highest) highest = state;
  });
  const alive = Math.min(highest, law.phases.length);
  const counts = law.stencils.map((stencil) => countsOf(values, box.width, stencil));
  const kinds = counts.length - 1;
  for (let at = 0, y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++, at++) {
      const count = counts[(x + y + rule.parity) & kinds][at];
      const state = (count || cells[at]) && outcome(law, alive, cells[at], count);
      if (!state) continue;
      const key = keyAt(x, y);
      let tile = tiles.get(key);
      if (!tile) tiles.set(key, (tile = []));
      put(tile, x & LAST, y & LAST, state);
    }
  }
}

/** The board is one long row, with an empty margin as wide as the range.
 * @param {Int8Array} values @param {number} pitch @param {Stencil} stencil */
function countsOf(values, pitch, { taps, directions }) {
  const counts = new Int32Array(values.length);
  for (const [dx, dy, factor] of taps) {
    const shift = dy * pitch + dx;
    const end = Math.min(values.length, values.length - shift);
    for (let at = Math.max(0, -shift); at < end; at++) counts[at] += factor * values[at + shift];
  }
  for (const [dx, dy] of directions) {
    const step = dy * pitch + dx;
    for (let at = step; at < counts.length; at++) counts[at] += counts[at - step];
  }
  return counts;
}

/** @param {Larger} law @param {number} alive The state of the live cells.
 * @param {number} cell @param {number} count */
function outcome(law, alive, cell, count) {
  const phase = law.phases[alive - 1];
  if (!cell || cell === alive) {
    const edges = cell ? phase.kept : phase.born;
    let passed = 0;
    while (passed < edges.length && edges[passed] <= count) passed++;
    if (passed & 1) return phase.becomes;
  }
  return cell && cell < law.fadesUntil - 1 ? cell + 1 : 0;
}

/** A cell's neighbours and itself, as dx, dy and a weight. A lone cell's counts spell them out.
 * @param {Rule} rule @param {number} x @param {number} y */
export function weightsAt(rule, x, y) {
  const { radius, stencils } = lawOf(rule);
  const stencil = stencils[(x + y + rule.parity) & (stencils.length - 1)];
  let weights = spelledOut.get(stencil);
  if (!weights) {
    const side = 2 * radius + 1;
    const lone = new Int8Array(side * side);
    lone[radius * side + radius] = 1;
    weights = [...countsOf(lone, side, stencil)].flatMap((weight, at) =>
      weight ? [[radius - (at % side), radius - Math.floor(at / side), weight]] : [],
    );
    spelledOut.set(stencil, weights);
  }
  return weights;
}

/** @param {Rule} rule @param {number} cell @param {number[][]} weights
 * @param {number[]} states Of the cells that those weigh. */
export function nextByWeights(rule, cell, weights, states) {
  const law = lawOf(rule);
  const count = states.reduce((sum, state, at) => sum + weights[at][2] * law.values[state], 0);
  const highest = states.reduce((most, state) => Math.max(most, state), cell || 1);
  return outcome(law, Math.min(highest, law.phases.length), cell, count);
}
