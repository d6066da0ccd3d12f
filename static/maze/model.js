// A maze in the browser, as puzzles/subjects/maze/engine/editor.py sends it. Treat it as frozen.
// A place is a number: row * columns + column in a grid, and a node's position in a network.

import { ringSizes, tilesOf } from "./tilings.js";

/** @typedef {[number, number]} Point */
/** @typedef {{entrances: number[], goals: number[]}} Ends */
/**
 * `plan` is 1 where one can stand or pass. With thin walls, cells are at its odd rows and columns.
 * A shaped maze has a `tiling`, and its closed cells are outside it.
 * @typedef {Ends & {kind: "grid", thin: boolean, width: number, height: number,
 *   plan: Uint8Array, tiling?: "square" | "hexagonal" | "round"}} Grid
 */
/** @typedef {{name: string, at: Point}} MazeNode */
/**
 * @typedef {{tail: number, head: number, colour: string | null, one_way: boolean, via: Point[],
 *   bridge: boolean}} Branch
 */
/**
 * @typedef {{colours: "change" | string[] | null, arrival: string | null, checkpoints: number[],
 *   branch_once: boolean}} Rules
 */
/**
 * `drawn` is false when the coordinates are only our layout. If `flat`, crossings get no bridges.
 * @typedef {Ends & {kind: "network", title: string, drawn: boolean, scale: number,
 *   nodes: MazeNode[], branches: Branch[], rules: Rules, flat?: boolean}} Network
 */
/** @typedef {Grid | Network} Maze */
/** @typedef {{from: number, to: number, branch: number, forward: boolean}} Move */
/** @typedef {{places: number[], branches?: number[]}} Way */

// From this many squares across, a cell is written with one letter and not three.
const WIDE = 120;

export const COLOURS = ["red", "blue", "yellow", "green"];

/** @type {Rules} */
export const NO_RULES = { colours: null, arrival: null, checkpoints: [], branch_once: false };

/** @param {any} sent @returns {Maze} */
export function load(sent) {
  if (sent.kind !== "grid") return sent;
  const bytes = atob(sent.plan);
  const plan = new Uint8Array(sent.width * sent.height);
  for (let i = 0; i < plan.length; i++) plan[i] = (bytes.charCodeAt(i >> 3) >> (7 - (i & 7))) & 1;
  return { ...sent, plan };
}

/** @param {Maze} maze */
export const rulesOf = (maze) => (maze.kind === "network" ? maze.rules : NO_RULES);
/** @param {Grid} grid */
export const columnsOf = (grid) => (grid.thin ? grid.width >> 1 : grid.width);
/** @param {Grid} grid */
export const rowsOf = (grid) => (grid.thin ? grid.height >> 1 : grid.height);
/** @param {Maze} maze */
export const sizeOf = (maze) =>
  maze.kind === "grid" ? rowsOf(maze) * columnsOf(maze) : maze.nodes.length;

/** @param {Grid} grid @param {number} place @returns {Point} */
export function rowAndColumn(grid, place) {
  return [Math.floor(place / columnsOf(grid)), place % columnsOf(grid)];
}

/** The place's index in the plan. @param {Grid} grid @param {number} place */
export function squareOf(grid, place) {
  const [row, column] = rowAndColumn(grid, place);
  return grid.thin ? (2 * row + 1) * grid.width + 2 * column + 1 : place;
}

/** @param {Grid} grid @param {number} place */
export const isOpen = (grid, place) => grid.plan[squareOf(grid, place)] === 1;

/** The place on a square of the plan; null for a thin wall. @param {Grid} grid @param {number} square */
export function placeOn(grid, square) {
  if (!grid.thin) return square;
  const [y, x] = [Math.floor(square / grid.width), square % grid.width];
  return x & y & 1 ? (y >> 1) * columnsOf(grid) + (x >> 1) : null;
}

/** @param {Maze} maze @param {number} place */
export function nameOf(maze, place) {
  return maze.kind === "grid" ? rowAndColumn(maze, place).join(",") : maze.nodes[place].name;
}

/** @param {Maze} maze @param {string} name */
export function placeNamed(maze, name) {
  if (maze.kind === "network") return maze.nodes.findIndex((node) => node.name === name);
  const [row, column] = name.split(",").map(Number);
  return row * columnsOf(maze) + column;
}

/** Every way out of a place, whatever the rules say. @param {Maze} maze @param {number} from */
export function movesFrom(maze, from) {
  /** @type {Move[]} */
  const moves = [];
  if (maze.kind === "network") {
    maze.branches.forEach(({ tail, head }, branch) => {
      if (tail === from) moves.push({ from, to: head, branch, forward: true });
      else if (head === from) moves.push({ from, to: tail, branch, forward: false });
    });
    return moves;
  }
  if (maze.tiling) {
    const open = tilesOf(maze).sides(from).filter(({ door }) => maze.plan[door]);
    return open.map(({ to, door }) => ({ from, to, branch: door, forward: to > from }));
  }
  const [row, column] = rowAndColumn(maze, from);
  for (const [down, right] of [
    [-1, 0],
    [0, 1],
    [1, 0],
    [0, -1],
  ]) {
    const [toRow, toColumn] = [row + down, column + right];
    if (toRow < 0 || toColumn < 0 || toRow >= rowsOf(maze) || toColumn >= columnsOf(maze)) continue;
    const to = toRow * columnsOf(maze) + toColumn;
    const doorway = squareOf(maze, from) + down * maze.width + right;
    if (maze.plan[doorway] && maze.plan[squareOf(maze, to)]) {
      moves.push({ from, to, branch: 2 * Math.min(from, to) + Math.abs(down), forward: to > from });
    }
  }
  return moves;
}

/** The text that the server reads back as this maze. @param {Maze} maze */
export function toSource(maze) {
  if (maze.kind === "network") return networkText(maze);
  return maze.tiling ? shapedText(maze) : gridText(maze);
}

/** As in formats/shaped.py. @param {Grid} grid */
function shapedText(grid) {
  const { tiling = "square", plan } = grid;
  const counted = { square: [1, 2], hexagonal: [1, 2, 3], round: [-3, -2] }[tiling];
  /** @param {number} place */
  const sign = (place) => {
    if (!isOpen(grid, place)) return ".";
    if (tiling === "round" && !place) return 0;
    const sides = tilesOf(grid).sides(place);
    return counted.reduce((sum, side, bit) => sum + (plan[sides.at(side)?.door ?? 0] << bit), 0);
  };
  const columns = columnsOf(grid);
  const sizes = tiling === "round" ? ringSizes(rowsOf(grid)) : Array(rowsOf(grid)).fill(columns);
  const rows = sizes.map((length, row) => Array.from({ length }, (_, n) => sign(row * columns + n)).join(""));
  const [entrance, goals] = [grid.entrances, grid.goals].map((ends) => ends.map((place) => nameOf(grid, place)));
  return JSON.stringify({ maze: 1, cells: tiling, rows, entrance, goals });
}

/** @param {Grid} grid */
function gridText(grid) {
  /** @type {Map<number, string>} */
  const signs = new Map(grid.goals.map((place) => [squareOf(grid, place), "G"]));
  for (const place of grid.entrances) {
    signs.set(squareOf(grid, place), grid.goals.includes(place) ? "&" : "S");
  }
  const pad = grid.width < WIDE ? " " : "";
  const lines = [];
  for (let y = 0; y < grid.height; y++) {
    const line = [];
    for (let x = 0; x < grid.width; x++) {
      const square = y * grid.width + x;
      const open = grid.plan[square];
      if (!grid.thin) line.push(signs.get(square) ?? (open ? "." : "#"));
      else if (x % 2 === 0) line.push(y % 2 === 0 ? "+" : open ? " " : "|");
      else if (y % 2 === 0) line.push((open ? " " : "-").repeat(pad ? 3 : 1));
      else line.push(pad + (signs.get(square) ?? " ") + pad);
    }
    lines.push(line.join(""));
  }
  return `${lines.join("\n")}\n`;
}

/** @param {Network} network */
function networkText({ title, drawn, nodes, branches, entrances, goals, rules }) {
  /** @param {number} place */
  const name = (place) => nodes[place].name;
  return JSON.stringify({
    maze: 1,
    title: title || undefined,
    nodes: nodes.map(({ name, at: [x, y] }) => (drawn ? { id: name, x, y } : { id: name })),
    branches: branches.map((branch) => ({
      from: name(branch.tail),
      to: name(branch.head),
      colour: branch.colour ?? undefined,
      one_way: branch.one_way || undefined,
      bridge: branch.bridge || undefined,
      via: branch.via.length ? branch.via : undefined,
    })),
    entrance: entrances.length === 1 ? name(entrances[0]) : entrances.map(name),
    goals: goals.map(name),
    rules: {
      colours: rules.colours ?? undefined,
      arrival: rules.arrival ?? undefined,
      checkpoints: rules.checkpoints.map(name),
      branch_once: rules.branch_once,
    },
  });
}
