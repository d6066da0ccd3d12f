// Where a grid's cells lie, in cells. puzzles/subjects/maze/engine/tilings.py describes the tilings.

/** @typedef {import("./model.js").Grid} Grid */
/** @typedef {import("./model.js").Point} Point */
/**
 * `to` is -1 beyond the edge. `door` is a square of the plan. A side runs clockwise from its corner
 * to the next side's, straight if its `radius` is 0.
 * @typedef {{to: number, door: number, corner: Point, radius: number}} Side
 */
/**
 * @typedef {object} Tiles
 * @property {number} width
 * @property {number} height
 * @property {(place: number) => Point} centre
 * @property {(place: number) => Side[]} sides Clockwise.
 * @property {(x: number, y: number) => number} placeAt -1 if there is none.
 */

const TURN = 2 * Math.PI;
const FIRST_RING = 6;
const [HEX_PITCH, HEX_RADIUS] = [Math.sqrt(3) / 2, 1 / Math.sqrt(3)];
// Rows down and columns right, for each side.
const SQUARE = [[-1, 0], [0, 1], [1, 0], [0, -1]];
const HEXAGON = [[-1, 0], [0, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];

/** @type {WeakMap<Grid, Tiles>} */
const known = new WeakMap();

/** @param {Grid} grid @returns {Tiles} */
export function tilesOf(grid) {
  let tiles = known.get(grid);
  if (!tiles) {
    const [rows, columns] = [grid.height >> +grid.thin, grid.width >> +grid.thin];
    tiles = grid.tiling === "round" ? rings(rows) : lattice(grid.tiling === "hexagonal", rows, columns);
    known.set(grid, tiles);
  }
  return tiles;
}

/** @param {number} rows */
export function ringSizes(rows) {
  const sizes = [1, FIRST_RING];
  for (let ring = 2; ring < rows; ring++) sizes.push(sizes[ring - 1] * Math.round((TURN * ring) / sizes[ring - 1]));
  return sizes;
}

/** Clockwise from the top. @param {Point} middle @param {number} radius @param {number} turns @returns {Point} */
const polar = ([x, y], radius, turns) => [x + radius * Math.sin(TURN * turns), y - radius * Math.cos(TURN * turns)];

/** @param {boolean} isHexagonal @param {number} rows @param {number} columns @returns {Tiles} */
function lattice(isHexagonal, rows, columns) {
  const [steps, pitch, top, shift] = isHexagonal ? [HEXAGON, HEX_PITCH, HEX_RADIUS, 0.5] : [SQUARE, 1, 0.5, 0];
  const arms = steps.map((_, n) => (isHexagonal ? polar([0, 0], HEX_RADIUS, n / 6) : polar([0, 0], Math.SQRT1_2, n / 4 - 1 / 8)));
  /** @param {number} row @param {number} column */
  const at = (row, column) => (row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : -1);
  /** @param {number} place @returns {Point} */
  function centre(place) {
    const row = Math.floor(place / columns);
    return [(place % columns) + 0.5 + (row & 1) * shift, top + row * pitch];
  }
  return {
    width: columns + shift,
    height: (rows - 1) * pitch + 2 * top,
    centre,
    sides(place) {
      const [row, column, [x, y]] = [Math.floor(place / columns), place % columns, centre(place)];
      return steps.map(([down, right], n) => {
        const [toRow, toColumn] = [row + down, column + right + (isHexagonal && down ? row & 1 : 0)];
        const door = (row + toRow + 1) * (2 * columns + 1) + column + toColumn + 1;
        return { to: at(toRow, toColumn), door, corner: [x + arms[n][0], y + arms[n][1]], radius: 0 };
      });
    },
    placeAt(x, y) {
      if (!isHexagonal) return at(Math.floor(y), Math.floor(x));
      const upper = Math.floor((y - top) / pitch);
      const [above, below] = [x - (upper & 1) * shift, x - (~upper & 1) * shift];
      const down = y - top - upper * pitch;
      const isUpper =
        (above - Math.floor(above) - 0.5) ** 2 + down ** 2 < (below - Math.floor(below) - 0.5) ** 2 + (pitch - down) ** 2;
      return isUpper ? at(upper, Math.floor(above)) : at(upper + 1, Math.floor(below));
    },
  };
}

/** @param {number} rows @returns {Tiles} */
function rings(rows) {
  const sizes = ringSizes(rows);
  const columns = sizes[rows - 1];
  const width = 2 * columns + 1;
  /** @type {Point} */
  const middle = [rows, rows];
  return {
    width: 2 * rows,
    height: 2 * rows,
    centre(place) {
      const ring = Math.floor(place / columns);
      return ring ? polar(middle, ring + 0.5, ((place % columns) + 0.5) / sizes[ring]) : middle;
    },
    sides(place) {
      const [ring, cell] = [Math.floor(place / columns), place % columns];
      const [size, isLast] = [sizes[ring], ring === rows - 1];
      const split = isLast ? 1 : sizes[ring + 1] / size;
      /** @type {Side[]} */
      const sides = [];
      /** @type {(to: number, door: number, far: number, turns: number, radius: number) => void} */
      const add = (to, door, far, turns, radius) => void sides.push({ to, door, corner: polar(middle, far, turns), radius });
      for (let outer = cell * split; outer < (cell + 1) * split; outer++) {
        add(isLast ? -1 : (ring + 1) * columns + outer, (2 * ring + 2) * width + 2 * outer + 1, ring + 1, outer / (size * split), ring + 1);
      }
      if (!ring) return sides;
      const [line, before, after] = [(2 * ring + 1) * width, (cell + size - 1) % size, (cell + 1) % size];
      const inner = (ring - 1) * columns + Math.floor((cell * sizes[ring - 1]) / size);
      add(ring * columns + after, line + 2 * cell + 2, ring + 1, after / size, 0);
      add(inner, line - width + 2 * cell + 1, ring, after / size, -ring);
      add(ring * columns + before, line + 2 * before + 2, ring, cell / size, 0);
      return sides;
    },
    placeAt(x, y) {
      const ring = Math.floor(Math.sqrt((x - rows) ** 2 + (y - rows) ** 2));
      const turns = (Math.atan2(x - rows, rows - y) / TURN + 1) % 1;
      return ring < rows ? ring * columns + Math.floor(turns * sizes[ring]) : -1;
    },
  };
}
