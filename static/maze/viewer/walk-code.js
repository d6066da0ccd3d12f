// A reader's own walk, encoded for the address: each trail is its first place, a dash and its moves.
// A move is a heading on a grid, as in "12-rrd", and a branch on a network, as in "0-3.4_2-1".
// In a shaped maze it is the number of a door of the cell, as in "12-021".

import { isOpen, movesFrom, sizeOf } from "../model.js";
import { stepTowards } from "../walking.js";

/** @typedef {import("../model.js").Maze} Maze */
/** @typedef {import("../model.js").Move} Move */

/** @type {Record<string, import("../model.js").Point>} */
const HEADINGS = { u: [0, -1], d: [0, 1], l: [-1, 0], r: [1, 0] };
/** More would not fit a QR code that a class can scan. */
const MAX_LETTERS = 600;

/** @param {Maze} maze @param {Move} move */
function wordFor(maze, { from, branch }) {
  if (maze.kind === "network") return String(branch);
  if (maze.tiling) return String(movesFrom(maze, from).findIndex((move) => move.branch === branch));
  return Object.keys(HEADINGS).find(
    (letter) => stepTowards(maze, from, HEADINGS[letter])[0]?.branch === branch,
  );
}

/** @param {Maze} maze */
const gapIn = (maze) => (maze.kind === "grid" ? "" : ".");

/** Empty for a walk that is too long. @param {Maze} maze @param {Move[]} moves */
export function encodeWalk(maze, moves) {
  if (moves.length > MAX_LETTERS) return "";
  const words = moves.map((move, i) => {
    const lead = move.from === moves[i - 1]?.to ? gapIn(maze) : `_${move.from}-`;
    return lead + wordFor(maze, move);
  });
  const code = words.join("").slice(1);
  return code.length > MAX_LETTERS ? "" : code;
}

/** The moves, up to the first that the maze has not got. @param {Maze} maze @param {string} code */
export function* decodeWalk(maze, code) {
  for (const trail of code.slice(0, MAX_LETTERS).split("_")) {
    const [, start, words] = /^(\d+)-(.+)$/.exec(trail) ?? [];
    let here = Number(start);
    if (!(here < sizeOf(maze)) || (maze.kind === "grid" && !isOpen(maze, here))) return;
    for (const word of words.split(gapIn(maze))) {
      const move = movesFrom(maze, here).find((move) => wordFor(maze, move) === word);
      if (!move) return;
      yield move;
      here = move.to;
    }
  }
}
