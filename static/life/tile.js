// A square of 16×16 cells, as an array of 16-bit rows with the western cell in the lowest bit:
//
//     tile[y]             bit 0 of each state in row y
//     tile[16 + y]        bit 1, and so on, for as many bits as its highest state needs
//
// A tile has no empty plane at its end, so equal squares are equal arrays, and [] is empty.

/** @typedef {number[]} Tile */

export const SHIFT = 4;
export const SIDE = 1 << SHIFT;
export const LAST = SIDE - 1;
/** @type {Tile} */
export const BLANK = [];

/** @param {Tile} tile @param {number} x @param {number} y */
export function stateAt(tile, x, y) {
  let state = 0;
  for (let at = y, bit = 0; at < tile.length; at += SIDE) state |= ((tile[at] >> x) & 1) << bit++;
  return state;
}

/** Only for a tile that is still being made; `trimmed` finishes it.
 * @param {Tile} tile @param {number} x @param {number} y @param {number} state */
export function put(tile, x, y, state) {
  for (let at = y; state || at < tile.length; at += SIDE, state >>= 1) {
    if (at >= tile.length) for (let row = 0; row < SIDE; row++) tile.push(0);
    tile[at] = (tile[at] & ~(1 << x)) | ((state & 1) << x);
  }
}

/** @param {Tile} tile */
export function trimmed(tile) {
  let end = tile.length;
  while (end && !tile[end - 1]) end--;
  if (tile.length - end >= SIDE) tile.length = Math.ceil(end / SIDE) * SIDE;
  return tile;
}

/** A bit for each live cell of a row. @param {Tile} tile @param {number} y */
export function liveIn(tile, y) {
  if (tile.length === SIDE) return tile[y];
  let live = 0;
  for (let at = y; at < tile.length; at += SIDE) live |= tile[at];
  return live;
}

/** @param {Tile} tile */
export function countIn(tile) {
  const isPlain = tile.length === SIDE;
  let bytes = 0;
  for (let y = 0; y < SIDE; y += 2) {
    // The bits of two rows, added in twos, fours and eights.
    let bits = isPlain ? tile[y] | (tile[y + 1] << SIDE) : liveIn(tile, y) | (liveIn(tile, y + 1) << SIDE);
    bits = (bits - ((bits >> 1) & 0x55555555)) | 0;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    bytes = (bytes + ((bits + (bits >> 4)) & 0x0f0f0f0f)) | 0;
  }
  return (bytes & 255) + ((bytes >> 8) & 255) + ((bytes >> 16) & 255) + (bytes >> 24);
}

/** @param {number} bits Not 0. */
export const lowestBit = (bits) => 31 - Math.clz32(bits & -bits);
