// Changes to a maze. Each returns a new maze, or the same one if there is nothing to do.

import { length, pointOn } from "./drawing/lines.js";
import { NetworkGeometry } from "./drawing/geometry.js";
import { columnsOf, rowAndColumn, rowsOf, squareOf } from "./model.js";

/** @typedef {import("./model.js").Grid} Grid */
/** @typedef {import("./model.js").Network} Network */
/** @typedef {import("./model.js").Branch} Branch */
/** @typedef {import("./model.js").Point} Point */

/** Thin walls only, or any square but the ends. @param {Grid} grid @param {number} square */
function isBuildable(grid, square) {
  if (grid.tiling) return true; // its picture offers nothing but doors
  if (grid.thin) return (Math.floor(square / grid.width) + (square % grid.width)) % 2 === 1;
  return ![...grid.entrances, ...grid.goals].includes(square);
}

/** @param {Grid} grid @param {number[]} squares @param {boolean} open @returns {Grid} */
export function withSquares(grid, squares, open) {
  const changed = squares.filter(
    (square) => isBuildable(grid, square) && grid.plan[square] !== +open,
  );
  if (!changed.length) return grid;
  const plan = grid.plan.slice();
  for (const square of changed) plan[square] = +open;
  return { ...grid, plan };
}

/** @param {Grid} grid @param {boolean} open */
export function withInside(grid, open) {
  const { width, height } = grid;
  /** @param {number} square */
  const inner = (square) =>
    square > width && square < width * (height - 1) && (square + 1) % width > 1;
  return withSquares(grid, [...grid.plan.keys()].filter(inner), open);
}

/** Cut or extended at the right and the bottom. @param {Grid} grid @param {number} rows @param {number} columns */
export function resized(grid, rows, columns) {
  if (rows === rowsOf(grid) && columns === columnsOf(grid)) return grid;
  const [width, height] = grid.thin ? [2 * columns + 1, 2 * rows + 1] : [columns, rows];
  const plan = new Uint8Array(width * height);
  for (let y = 0; y < height - 1; y++) {
    for (let x = 0; x < width - 1; x++) {
      const kept = x < grid.width - 1 && y < grid.height - 1;
      const floor = x > 0 && y > 0 && (!grid.thin || (x | y) & 1);
      plan[y * width + x] = kept ? grid.plan[y * grid.width + x] : +floor;
    }
  }
  /** @param {number} place */
  const moved = (place) => {
    const [row, column] = rowAndColumn(grid, place);
    return Math.min(row, rows - 1) * columns + Math.min(column, columns - 1);
  };
  const [entrances, goals] = [grid.entrances, grid.goals].map((ends) => [...new Set(ends.map(moved))]);
  const next = { ...grid, width, height, plan, entrances, goals };
  for (const place of [...next.entrances, ...next.goals]) plan[squareOf(next, place)] = 1;
  return next;
}

/** @param {Network} network @param {Point} point In the picture. @returns {Point} */
const unscaled = ({ scale }, [x, y]) => [+(x / scale).toPrecision(6), +(y / scale).toPrecision(6)];

/** The next number if the nodes are numbered, and else the first free letter. @param {Network} network */
function freeName({ nodes }) {
  const names = new Set(nodes.map(({ name }) => name));
  const numbered = nodes.every(({ name }) => /^\d+$/.test(name));
  const letter = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((name) => !names.has(name));
  let number = 1;
  while (names.has(`${number}`)) number++;
  return (!numbered && letter) || `${number}`;
}

/** @param {Network} network @param {Point} point @returns {Network} */
export function withNode(network, point) {
  const node = { name: freeName(network), at: unscaled(network, point) };
  return { ...network, drawn: true, nodes: [...network.nodes, node] };
}

/** @param {Network} network @param {number} place @param {Point} point @returns {Network} */
export function withNodeAt(network, place, point) {
  const node = { ...network.nodes[place], at: unscaled(network, point) };
  return { ...network, drawn: true, nodes: network.nodes.with(place, node) };
}

/** An entrance or a goal that goes passes to another node. @param {Network} network @param {number} gone @returns {Network} */
export function withoutNode(network, gone) {
  if (network.nodes.length === 1) return network;
  /** @param {number} place */
  const shifted = (place) => place - +(place > gone);
  /** @param {number[]} places @param {number[]} instead */
  const kept = (places, instead = []) => {
    const left = places.filter((place) => place !== gone).map(shifted);
    return left.length ? left : instead;
  };
  return {
    ...network,
    nodes: network.nodes.toSpliced(gone, 1),
    branches: network.branches
      .filter(({ tail, head }) => tail !== gone && head !== gone)
      .map((branch) => ({ ...branch, tail: shifted(branch.tail), head: shifted(branch.head) })),
    entrances: kept(network.entrances, [0]),
    goals: kept(network.goals, [network.nodes.length - 2]),
    rules: { ...network.rules, checkpoints: kept(network.rules.checkpoints) },
  };
}

/** @param {Network} network @param {number} tail @param {number} head @param {string | null} colour @returns {Network} */
export function withBranch(network, tail, head, colour) {
  const branch = { tail, head, colour, one_way: false, via: [], bridge: false };
  return { ...network, branches: [...network.branches, branch] };
}

/** @param {Network} network @param {number} number @param {Partial<Branch>} change @returns {Network} */
export function withChanged(network, number, change) {
  return {
    ...network,
    branches: network.branches.with(number, { ...network.branches[number], ...change }),
  };
}

/** @param {Network} network @param {number} number @param {Point} point */
export const withBend = (network, number, point) =>
  withChanged({ ...network, drawn: true }, number, { via: [unscaled(network, point)] });

/** Two-way, then from the earlier node to the later, then the reverse. @param {Network} network @param {number} number */
export function withArrowTurned(network, number) {
  const { tail, head, via, one_way } = network.branches[number];
  const reversed = { tail: head, head: tail, via: via.toReversed() };
  if (!one_way)
    return withChanged(network, number, { one_way: true, ...(tail > head && reversed) });
  return withChanged(network, number, tail < head ? reversed : { one_way: false });
}

/** With a new node half way along a branch. @param {Network} network @param {number} number @returns {Network} */
export function withSplit(network, number) {
  const [branch, line] = [network.branches[number], new NetworkGeometry(network).lines[number]];
  const half = length(line) / 2;
  /** @param {number} side */
  const via = (side) =>
    line
      .filter(
        (_, i) => i && i < line.length - 1 && side * (length(line.slice(0, i + 1)) - half) > 1,
      )
      .map((point) => unscaled(network, point));
  const place = network.nodes.length;
  const halves = [
    { ...branch, head: place, via: via(-1) },
    { ...branch, tail: place, via: via(1) },
  ];
  return {
    ...withNode(network, pointOn(line, 0.5)),
    branches: network.branches.toSpliced(number, 1, ...halves),
  };
}

/** With its bowed branches and loops fixed as they are drawn now. @param {Network} network @returns {Network} */
export function withCurvesFixed(network) {
  const { lines } = new NetworkGeometry(network);
  const branches = network.branches.map((branch, number) => ({
    ...branch,
    via: lines[number].slice(1, -1).map((point) => unscaled(network, point)),
  }));
  return { ...network, branches };
}
