// How a bounded grid's edges are joined. `rules/grid.py` does the same on the server.

/** A side of 0 is endless. `twists` mirror x across the top and bottom edges, and y across the
 * others; `shifts` are added to them there.
 * @typedef {object} Grid
 * @property {boolean} wraps
 * @property {number} width
 * @property {number} height
 * @property {number} left
 * @property {number} top
 * @property {string} name
 * @property {boolean[]} [twists]
 * @property {number[]} [shifts]
 * @property {boolean} [is_sphere]
 */
/** @typedef {import("./world.js").Cell} Cell */

const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]));

/** Where a cell really is. On a twisted grid, only for a cell on it or next to it.
 * @param {Grid | null} grid @param {number} x @param {number} y @returns {[number, number]} */
export function placeOn(grid, x, y) {
  if (!grid?.wraps) return [x, y];
  const { left, top, width, height, twists = [], shifts: [dx, dy] = [0, 0] } = grid;
  [x, y] = [x - left, y - top];
  const [across, down] = [width && Math.floor(x / width), height && Math.floor(y / height)];
  if (grid.is_sphere) {
    [x, y] = [x, y].map((along) => Math.min(Math.max(along, 0), width - 1));
    return !across === !down ? [left + x, top + y] : [left + y, top + x];
  }
  x = twists[0] && down ? -1 - x - dx : x + down * dx;
  y = twists[1] && across ? -1 - y - dy : y + across * dy;
  return [left + wrapped(x, width), top + wrapped(y, height)];
}

/** @param {number} along @param {number} side */
const wrapped = (along, side) => (side ? ((along % side) + side) % side : along);

/** @param {Grid} grid */
export const isTwisted = ({ twists = [], shifts = [], is_sphere }) => [is_sphere, ...twists, ...shifts].some(Boolean);

/** The squares just outside a twisted grid that show these cells of its edge. A cell is its
 * neighbours' neighbour, so each such square lies next to one of them.
 * @param {Grid} grid @param {Cell[]} edge */
export function seenAcross(grid, edge) {
  /** @type {Cell[]} */
  const copies = [];
  /** The squares off the grid that touch a cell, each with the cell that it shows.
   * @param {number} x @param {number} y */
  const outside = (x, y) =>
    AROUND.map(([dx, dy]) => [x + dx, y + dy, ...placeOn(grid, x + dx, y + dy)]).filter(
      ([a, b, c, d]) => a !== c || b !== d,
    );
  for (const [x, y, state] of edge) {
    for (const [, , nearX, nearY] of outside(x, y)) {
      for (const [a, b, c, d] of outside(nearX, nearY)) if (c === x && d === y) copies.push([a, b, state]);
    }
  }
  return copies;
}
