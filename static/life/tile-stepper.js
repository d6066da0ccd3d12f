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
  const tiles = new Map(known?.parent);
  /** @type {Set<number>} */
  const awake = new Set();
  if (!known) world.tiles.forEach((tile, key) => wake(awake, key, tile, BLANK));
  const [inputs, strip] = [rule.inputsAt(STRIDE), stripOf(rule.mayLive)];
  for (const key of known?.awake ?? [...awake]) {
    if (rule.table) gather(world.tiles, key, 0);
    else gatherStates(world.tiles, key);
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
  for (let at = 0; at < one.length || at < other.length; at++) {
    const differing = (at < one.length ? one[at] : 0) ^ (at < other.length ? other[at] : 0);
    columns |= differing;
    if ((at & LAST) === 0) top |= differing;
    else if ((at & LAST) === LAST) bottom |= differing;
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
    let row = 0;
    for (let x = 0; x < SIDE; x += 4) {
      row |= strip[((above >> x) & 63) | (((level >> x) & 63) << 6) | (((below >> x) & 63) << 12)] << x;
    }
    next[y] = row;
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

/** Copy one bit of the states of a tile and its rim into `rows`. Says if there is a higher bit.
 * @param {Tiles} tiles @param {number} key @param {number} plane Where that bit starts in a tile. */
function gather(tiles, key, plane) {
  let longest = 0;
  for (let down = -1; down <= 1; down++) {
    let west = tiles.get(keyBeside(key, -1, down)) ?? BLANK;
    let middle = tiles.get(keyBeside(key, 0, down)) ?? BLANK;
    let east = tiles.get(keyBeside(key, 1, down)) ?? BLANK;
    longest = Math.max(longest, west.length, middle.length, east.length);
    if (west.length <= plane) west = ZEROS;
    if (middle.length <= plane) middle = ZEROS;
    if (east.length <= plane) east = ZEROS;
    const last = plane + (down > 0 ? 0 : LAST);
    const offset = down * SIDE + 1 - plane;
    for (let at = plane + (down < 0 ? LAST : 0); at <= last; at++) {
      rows[at + offset] = (west[at] >> LAST) | (middle[at] << 1) | ((east[at] & 1) << (SIDE + 1));
    }
  }
  return longest > plane + SIDE;
}

/** Fill `states`, and `rows` with the cells in any state. @param {Tiles} tiles @param {number} key */
function gatherStates(tiles, key) {
  states.fill(0);
  live.fill(0);
  for (let bit = 0, more = true; more; bit++) {
    more = gather(tiles, key, bit << SHIFT);
    for (let row = 0; row < STRIDE; row++) {
      live[row] |= rows[row];
      for (let left = rows[row]; left; left &= left - 1) states[row * STRIDE + lowestBit(left)] |= 1 << bit;
    }
  }
  rows.set(live);
}
