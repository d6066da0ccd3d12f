// The border of a set of squares. A side is [x, y, x, y], from its upper or left end to the other.

/** @typedef {import("./world.js").World} World */

/** The four sides of a square, each with the square across it. @param {number} x @param {number} y */
export const sidesOf = (x, y) => [
  { side: [x, y, x + 1, y], across: [x, y - 1] },
  { side: [x, y, x, y + 1], across: [x - 1, y] },
  { side: [x + 1, y, x + 1, y + 1], across: [x + 1, y] },
  { side: [x, y + 1, x + 1, y + 1], across: [x, y + 1] },
];

/** @param {World} world */
export const borderOf = (world) =>
  world.cells().flatMap(([x, y]) => sidesOf(x, y).flatMap(({ side, across: [a, b] }) => (world.get(a, b) ? [] : [side])));

/** The straight stretches of the border that touch a square, as their sides.
 * @param {World} world @param {number} x @param {number} y */
export function stretchesAt(world, x, y) {
  const border = new Set(borderOf(world).map(String));
  const stretches = sidesOf(x, y).flatMap(({ side }) => (border.has(String(side)) ? [side] : []));
  for (const [x1, y1, x2, y2] of [...stretches]) {
    for (const way of [-1, 1]) {
      const [dx, dy] = [way * (x2 - x1), way * (y2 - y1)];
      const moved = (/** @type {number} */ n) => [x1 + n * dx, y1 + n * dy, x2 + n * dx, y2 + n * dy];
      for (let n = 1; border.has(String(moved(n))); n++) stretches.push(moved(n));
    }
  }
  return stretches;
}
