// A board on the endless plane, kept as square tiles. Nothing here is ever changed in place, so
// generations and undo steps share the tiles that they have in common.

import { BLANK, LAST, SHIFT, SIDE, countIn, liveIn, lowestBit, put, stateAt, trimmed } from "./tile.js";

/** @typedef {[x: number, y: number, state: number]} Cell */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Map<number, import("./tile.js").Tile>} Tiles */

/** Cells further than this from the origin have no key. */
export const REACH = 2 ** 28;

// A key is far * 2^30 + near. `near` is a tile's row and column in a region of 2^15 tiles square,
// and `far` counts regions from the one round the origin. So most keys are small integers, which
// a Map finds several times as fast as any other number.
const NEAR_BITS = 15;
const NEAR_MASK = (1 << NEAR_BITS) - 1;
const MIDDLE = 1 << (NEAR_BITS - 1);
const REGION = 1 << (2 * NEAR_BITS);
const FAR_BITS = 12;

/** The key of the tile that holds a cell. @param {number} x @param {number} y */
export function keyAt(x, y) {
  const column = (x >> SHIFT) + MIDDLE;
  const row = (y >> SHIFT) + MIDDLE;
  const near = ((row & NEAR_MASK) << NEAR_BITS) | (column & NEAR_MASK);
  const far = ((row >> NEAR_BITS) << FAR_BITS) + (column >> NEAR_BITS);
  return far ? far * REGION + near : near;
}

/** The x of a tile's first cell. @param {number} key */
export function leftOf(key) {
  const far = (Math.floor(key / REGION) << (32 - FAR_BITS)) >> (32 - FAR_BITS);
  return ((far << NEAR_BITS) + (key & NEAR_MASK) - MIDDLE) << SHIFT;
}

/** The y of a tile's first cell. @param {number} key */
export function topOf(key) {
  const far = (Math.floor(key / REGION) + (1 << (FAR_BITS - 1))) >> FAR_BITS;
  return ((far << NEAR_BITS) + ((key >> NEAR_BITS) & NEAR_MASK) - MIDDLE) << SHIFT;
}

/** The key of a neighbouring tile. @param {number} key @param {number} across @param {number} down */
export function keyBeside(key, across, down) {
  const column = (key & NEAR_MASK) + across;
  const row = ((key >> NEAR_BITS) & NEAR_MASK) + down;
  if ((column | row) >> NEAR_BITS) return keyAt(leftOf(key) + across * SIDE, topOf(key) + down * SIDE);
  return key + across + (down << NEAR_BITS);
}

/** @param {Box} box @param {number} x @param {number} y */
export function contains(box, x, y) {
  return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

/** @param {Box} box @param {number} margin @returns {Box} */
export function widened({ x, y, width, height }, margin) {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** The squares of a box, in reading order. @param {Box} box @returns {Generator<[number, number]>} */
export function* squaresOf(box) {
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++) yield [x, y];
  }
}

export class World {
  static EMPTY = new World(new Map());

  /** @param {Tiles} tiles None of them is empty. */
  constructor(tiles) {
    this.tiles = tiles;
  }

  /** @param {Iterable<readonly number[]>} cells `[x, y]`, or `[x, y, state]`. */
  static of(cells) {
    return World.EMPTY.with(cells);
  }

  /** @param {number} x @param {number} y */
  get(x, y) {
    return stateAt(this.tiles.get(keyAt(x, y)) ?? BLANK, x & LAST, y & LAST);
  }

  /** This world with some cells set; state 0 erases. @param {Iterable<readonly number[]>} cells */
  with(cells) {
    /** @type {Tiles} */
    const changed = new Map();
    for (const [x, y, state = 1] of cells) {
      const key = keyAt(x, y);
      let tile = changed.get(key);
      if (!tile) {
        tile = this.tiles.get(key)?.slice() ?? [];
        changed.set(key, tile);
      }
      put(tile, x & LAST, y & LAST, state);
    }
    const tiles = new Map(this.tiles);
    for (const [key, tile] of changed) {
      if (trimmed(tile).length) tiles.set(key, tile);
      else tiles.delete(key);
    }
    return new World(tiles);
  }

  /**
   * Call `visit` for every live cell, or for those in a box, in no particular order.
   * @param {(x: number, y: number, state: number) => void} visit @param {Box} [box]
   */
  forEach(visit, box) {
    const near = box && widened(box, SIDE);
    this.tiles.forEach((tile, key) => {
      const left = leftOf(key);
      const top = topOf(key);
      if (near && !contains(near, left, top)) return;
      for (let y = 0; y < SIDE; y++) {
        for (let live = liveIn(tile, y); live; live &= live - 1) {
          const x = lowestBit(live);
          if (!box || contains(box, left + x, top + y)) visit(left + x, top + y, stateAt(tile, x, y));
        }
      }
    });
  }

  /** The live cells in reading order. @param {Box} [box] */
  cells(box) {
    /** @type {Cell[]} */
    const cells = [];
    this.forEach((x, y, state) => cells.push([x, y, state]), box);
    return cells.sort((one, other) => one[1] - other[1] || one[0] - other[0]);
  }

  /** How many cells each live state has. */
  counts() {
    /** @type {number[]} */
    const counts = [0];
    this.forEach((x, y, state) => {
      while (counts.length <= state) counts.push(0);
      counts[state]++;
    });
    return counts;
  }

  get population() {
    let count = 0;
    for (const tile of this.tiles.values()) count += countIn(tile);
    return count;
  }

  /** @returns {Box | null} */
  get box() {
    if (!this.tiles.size) return null;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    this.tiles.forEach((tile, key) => {
      const x = leftOf(key);
      const y = topOf(key);
      if (x >= left && y >= top && x + LAST <= right && y + LAST <= bottom) return;
      for (let row = 0; row < SIDE; row++) {
        const live = liveIn(tile, row);
        if (!live) continue;
        left = Math.min(left, x + lowestBit(live));
        right = Math.max(right, x + 31 - Math.clz32(live));
        top = Math.min(top, y + row);
        bottom = Math.max(bottom, y + row);
      }
    });
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }

  /** @param {World} other */
  equals(other) {
    if (this.tiles.size !== other.tiles.size) return false;
    return [...this.tiles].every(([key, tile]) => String(tile) === String(other.tiles.get(key)));
  }

  /** @param {(cell: Cell) => readonly number[]} change */
  mapped(change) {
    return World.of(this.cells().map(change));
  }

  /** @param {number} dx @param {number} dy */
  moved(dx, dy) {
    return this.mapped(([x, y, state]) => [x + dx, y + dy, state]);
  }

  /** @param {Box} box */
  within(box) {
    return World.of(this.cells(box));
  }

  /** @param {Box} box */
  without(box) {
    return this.with(this.cells(box).map(([x, y]) => [x, y, 0]));
  }
}
