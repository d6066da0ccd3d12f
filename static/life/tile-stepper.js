// One generation of a law of the 3×3 block, on the endless plane. A tile is worked out again only
// when something near it differs from two generations ago, so still lifes and blinkers cost almost
// nothing. One look-up gives four cells of a row.

import { BLANK, LAST, SHIFT, SIDE, lowestBit, put, trimmed } from "./tile.js";
import { World, keyBeside } from "./world.js";

/** @typedef {import("./rule.js").Rule} Rule */
/** @typedef {import("./tile.js").Tile} Tile */
/** @typedef {import("./world.js").Tiles} Tiles */

const STRIDE = SIDE + 2;

/** The tile being stepped, with a rim of its neighbours' cells: which live, and their states. */
const rows = new Int32Array(STRIDE);
const states = new Uint8Array(STRIDE * STRIDE);
const live = new Int32Array(STRIDE);
/** That tile and its eight neighbours, in reading order. @type {Tile[]} */
const around = Array.from({ length: 9 }, () => BLANK);
/** Stands in for a missing tile, at any of the eight bits. @type {Tile} */
const ZEROS = [];
while (ZEROS.length < 8 * SIDE) ZEROS.push(0);

/** @type {WeakMap<World, {rule: Rule, parent: Tiles, awake: Set<number>}>} */
const previous = new WeakMap();
/** @type {WeakMap<Uint8Array, Uint8Array>} */
const strips = new WeakMap();

/** @param {World} world @param {Rule} rule @returns {World} */
export function stepTiles(world, rule) {
  const past = previous.get(world);
  const known = past?.rule === rule ? past : undefined;
  /** @type {Tiles} */
  const tiles = new Map();
  // Several times as fast as the constructor, which makes an array of each entry.
  known?.parent.forEach((tile, key) => tiles.set(key, tile));
  /** @type {Set<number>} */
  const awake = new Set();
  if (!known) world.tiles.forEach((tile, key) => wake(awake, key, tile, BLANK));
  const [inputs, strip] = [rule.inputsAt(STRIDE), stripOf(rule.mayLive)];
  let last = NaN;
  for (const key of inOrder(known?.awake ?? awake)) {
    findAround(world.tiles, key, last);
    last = key;
    if (rule.table) gather(0);
    else gatherStates();
    const next = rule.table ? trimmed(lookedUp(strip)) : decided(lookedUp(strip), rule, inputs);
    if (!wake(awake, key, next, tiles.get(key) ?? BLANK)) continue;
    if (next.length) tiles.set(key, next);
    else tiles.delete(key);
  }
  const child = new World(tiles);
  // Only the latest generation is likely to be stepped, and a timeline keeps many.
  previous.delete(world);
  previous.set(child, { rule, parent: world.tiles, awake });
  return child;
}

/** Row by row, so that a tile shares six neighbours with the last, and lies beside it in memory.
 * @param {Set<number>} keys */
const inOrder = (keys) => [...keys].sort((one, other) => one - other);

/** Fill `around`, which was last filled for `last`.
 * @param {Tiles} tiles @param {number} key @param {number} last */
function findAround(tiles, key, last) {
  const isNext = keyBeside(key, -1, 0) === last;
  for (let down = -1, at = 0; down <= 1; down++, at += 3) {
    around[at] = isNext ? around[at + 1] : (tiles.get(keyBeside(key, -1, down)) ?? BLANK);
    around[at + 1] = isNext ? around[at + 2] : (tiles.get(keyBeside(key, 0, down)) ?? BLANK);
    around[at + 2] = tiles.get(keyBeside(key, 1, down)) ?? BLANK;
  }
}

/** The outcome of four cells in a row, by the three rows of six cells around them.
 * @param {Uint8Array} blocks The outcome of one cell, by its 3×3 block. */
function stripOf(blocks) {
  let strip = strips.get(blocks);
  if (strip) return strip;
  strips.set(blocks, (strip = new Uint8Array(1 << 18)));
  for (let at = 0; at < strip.length; at++) {
    for (let x = 0; x < 4; x++) {
      const near = at >> x;
      strip[at] |= blocks[(near & 7) | ((near >> 3) & 0o70) | ((near >> 6) & 0o700)] << x;
    }
  }
  return strip;
}

/** Wake the tiles that touch a difference between two versions of one. Says if there is any.
 * @param {Set<number>} awake @param {number} key @param {Tile} one @param {Tile} other */
function wake(awake, key, one, other) {
  let top = 0;
  let columns = 0;
  let bottom = 0;
  for (let plane = 0; plane < one.length || plane < other.length; plane += SIDE) {
    const first = plane < one.length ? one : ZEROS;
    const second = plane < other.length ? other : ZEROS;
    for (let at = plane; at < plane + SIDE; at++) columns |= first[at] ^ second[at];
    top |= first[plane] ^ second[plane];
    bottom |= first[plane + LAST] ^ second[plane + LAST];
  }
  if (top) wakeAlong(awake, keyBeside(key, 0, -1), top);
  if (columns) wakeAlong(awake, key, columns);
  if (bottom) wakeAlong(awake, keyBeside(key, 0, 1), bottom);
  return columns !== 0;
}

/** @param {Set<number>} awake @param {number} key @param {number} columns */
function wakeAlong(awake, key, columns) {
  awake.add(key);
  if (columns & 1) awake.add(keyBeside(key, -1, 0));
  if (columns >> LAST) awake.add(keyBeside(key, 1, 0));
}

/** The gathered tile's cells that may live next. @param {Uint8Array} strip @returns {Tile} */
function lookedUp(strip) {
  const next = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let y = 0; y < SIDE; y++) {
    const above = rows[y];
    const level = rows[y + 1];
    const below = rows[y + 2];
    if (!(above | level | below)) continue;
    next[y] =
      strip[(above & 63) | ((level & 63) << 6) | ((below & 63) << 12)] |
      (strip[((above >> 4) & 63) | ((level << 2) & 0o7700) | ((below << 8) & 0o770000)] << 4) |
      (strip[((above >> 8) & 63) | ((level >> 2) & 0o7700) | ((below << 4) & 0o770000)] << 8) |
      (strip[(above >> 12) | ((level >> 6) & 0o7700) | (below & 0o770000)] << 12);
  }
  return next;
}

/** Gives those cells their states. @param {Tile} next @param {Rule} rule @param {Int32Array} inputs */
function decided(next, rule, inputs) {
  for (let y = 0; y < SIDE; y++) {
    for (let row = next[y]; row; row &= row - 1) {
      const x = lowestBit(row);
      put(next, x, y, rule.decide(states, (y + 1) * STRIDE + x + 1, inputs));
    }
  }
  return trimmed(next);
}

/** Copy one bit of the states of a tile and its rim into `rows`.
 * @param {number} plane Where that bit starts in a tile. */
function gather(plane) {
  rows[0] = rowOf(around[0], around[1], around[2], plane + LAST);
  rows[SIDE + 1] = rowOf(around[6], around[7], around[8], plane);
  const west = around[3].length > plane ? around[3] : ZEROS;
  const middle = around[4].length > plane ? around[4] : ZEROS;
  const east = around[5].length > plane ? around[5] : ZEROS;
  for (let y = 0; y < SIDE; y++) rows[y + 1] = joined(west[plane + y], middle[plane + y], east[plane + y]);
}

/** @param {Tile} west @param {Tile} middle @param {Tile} east @param {number} at */
const rowOf = (west, middle, east, at) =>
  joined(at < west.length ? west[at] : 0, at < middle.length ? middle[at] : 0, at < east.length ? east[at] : 0);

/** A row with a cell from each side. @param {number} west @param {number} middle @param {number} east */
const joined = (west, middle, east) => (west >> LAST) | (middle << 1) | ((east & 1) << (SIDE + 1));

/** Fill `states`, and `rows` with the cells in any state. */
function gatherStates() {
  states.fill(0);
  live.fill(0);
  const longest = around.reduce((most, tile) => Math.max(most, tile.length), 0);
  for (let bit = 0; bit << SHIFT < longest; bit++) {
    gather(bit << SHIFT);
    for (let row = 0; row < STRIDE; row++) {
      live[row] |= rows[row];
      for (let left = rows[row]; left; left &= left - 1) states[row * STRIDE + lowestBit(left)] |= 1 << bit;
    }
  }
  rows.set(live);
}
