// What the canvas shows: one pixel for each block of cells.

import { SHIFT, SIDE, liveIn, lowestBit, stateAt } from "./tile.js";
import { TRAIL_LENGTH, shadesOf } from "./trail.js";
import { REACH, leftOf, topOf } from "./world.js";

/** @typedef {import("./camera.js").Frame} Frame */
/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./world.js").World} World */
/** @typedef {Frame & {states: Uint8Array}} Raster */

/** The most cells and tiles of the past that one frame visits. A crowd has a shorter trail. */
const TRAIL_BUDGET = 12_000;

/** @param {World} world @param {Point} origin @param {Frame} frame @returns {Raster} */
export function rasterOf(world, origin, frame) {
  const { width, height } = frame;
  const states = new Uint8Array(width * height);
  const block = 2 ** frame.shift;
  const [x, y] = [Number(frame.x - origin.x), Number(frame.y - origin.y)];
  // Within a tile, blocks are counted from that of its corner, by shifts of small numbers.
  const shift = Math.min(frame.shift, SHIFT);
  const fine = 1 << shift;
  /** From very far, doubles round a corner by more than a tile, and a tile is one pixel anyway.
   * @param {number} cell @param {number} index */
  const offsetOf = (cell, index) => (block < REACH ? Math.max(cell - (index + 1) * block + fine, 0) | 0 : 0);
  world.tiles.forEach((tile, key) => {
    const dx = leftOf(key) - x;
    const dy = topOf(key) - y;
    const column = Math.floor(dx / block);
    const row = Math.floor(dy / block);
    if (column < -SIDE || row < -SIDE || column >= width || row >= height) return;
    const offsetX = offsetOf(dx, column);
    const offsetY = offsetOf(dy, row);
    if (tile.length === SIDE) markBlocks(states, width, tile, column | 0, row | 0, offsetX, offsetY, shift);
    else markStates(states, width, tile, column | 0, row | 0, offsetX, offsetY, shift);
  });
  return { ...frame, states };
}

/** Draws a tile whose corner is so many cells into the block at a column and a row.
 * @typedef {(states: Uint8Array, width: number, tile: import("./tile.js").Tile, column: number,
 *   row: number, offsetX: number, offsetY: number, shift: number) => void} Marker */

/** @type {Marker} */
function markStates(states, width, tile, column, row, offsetX, offsetY, shift) {
  for (let down = 0; down < SIDE; down++) {
    const start = (row + ((down + offsetY) >> shift)) * width;
    if (start < 0 || start >= states.length) continue;
    for (let live = liveIn(tile, down); live; live &= live - 1) {
      const across = lowestBit(live);
      const at = column + ((across + offsetX) >> shift);
      if (at >= 0 && at < width) states[start + at] = Math.max(states[start + at], stateAt(tile, across, down));
    }
  }
}

/** A tile of state 1 alone takes a write for each block, however many cells that has. @type {Marker} */
function markBlocks(states, width, tile, column, row, offsetX, offsetY, shift) {
  const last = (1 << shift) - 1;
  const block = (2 << last) - 1;
  for (let down = 0, start = row * width; down < SIDE; start += width) {
    let live = 0;
    const end = Math.min(((down + offsetY) | last) - offsetY + 1, SIDE);
    while (down < end) live |= tile[down++];
    if (start < 0 || start >= states.length) continue;
    for (live <<= offsetX; live; ) {
      const across = lowestBit(live) & ~last;
      const at = column + (across >> shift);
      live &= ~(block << across);
      if (at >= 0 && at < width && !states[start + at]) states[start + at] = 1;
    }
  }
}

/** @param {Uint8Array} states */
export function countFilled(states) {
  let count = 0;
  for (let at = 0; at < states.length; at++) if (states[at]) count++;
  return count;
}

/** A close view of two states, with the shades of trail.js in their place.
 * @param {Raster} raster @param {World} world @param {Point} origin
 * @param {(generations: number) => World[]} past @returns {Raster} */
export function withTrail(raster, world, origin, past) {
  const cost = countFilled(raster.states) + world.tiles.size;
  const length = Math.min(Math.floor(TRAIL_BUDGET / cost), TRAIL_LENGTH);
  if (length < 2) return raster;
  const box = { ...raster, x: Number(raster.x - origin.x), y: Number(raster.y - origin.y) };
  return { ...raster, states: shadesOf(world, past(length), box) };
}
