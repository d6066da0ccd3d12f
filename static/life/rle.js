// RLE and plain text, for the clipboard and for small patterns. Files are read by the server.

import { phaseOf, strobes } from "./background.js";
import { REACH, World } from "./world.js";

/** @typedef {import("./world.js").Cell} Cell */

const LETTERS = 24;
const MAX_CELLS = 2_000_000;
const LINE_LENGTH = 70;
const HEADER = /^x\s*=\s*-?\d+\s*,\s*y\s*=\s*-?\d+(?:\s*,\s*rule\s*=\s*(.*))?/i;
const POSITION = /^#CXRLE.*\bPos=(-?\d+),(-?\d+)/i;

/**
 * Throws SyntaxError for anything else, and for a pattern too large for the browser.
 * @param {string} text
 * @returns {{world: World, rule: string | null}}
 */
export function readRle(text) {
  let [left, top] = [0, 0];
  /** @type {RegExpMatchArray | null} */
  let header = null;
  const body = [];
  for (const line of text.split(/\r\n?|\n/).map((written) => written.trim())) {
    const position = line.match(POSITION);
    if (position) [left, top] = [Number(position[1]), Number(position[2])];
    if (HEADER.test(line)) header ??= line.match(HEADER);
    else if (!line.startsWith("#") && !(line.startsWith("!") && !header)) body.push(line);
  }
  const drawn = !header && body.every((line) => /^[.O*]*$/.test(line));
  const cells = drawn ? plainCells(body) : runCells(body.join(""), left, top);
  return { world: World.of(cells), rule: header?.[1] ?? null };
}

/** @param {string} text */
export const fromRle = (text) => readRle(text).world;

/** @param {string[]} lines @returns {Generator<Cell>} */
function* plainCells(lines) {
  for (const [y, line] of lines.entries()) {
    for (const { index } of line.matchAll(/[O*]/g)) yield [index, y, 1];
  }
}

/** @param {string} body @param {number} left @param {number} top @returns {Generator<Cell>} */
function* runCells(body, left, top) {
  const runs = body.split("!")[0].replace(/\s/g, "");
  const run = /(\d*)([bo.$]|[p-y]?[A-X])/y;
  let [x, y, population] = [left, top, 0];
  while (run.lastIndex < runs.length) {
    const [, digits, letters] = run.exec(runs) ?? [];
    if (!letters) throw new SyntaxError("Not RLE");
    const length = Number(digits || 1);
    if (letters === "$") {
      [x, y] = [left, y + length];
      continue;
    }
    const state = stateOf(letters);
    if (state) {
      population += length;
      const far = Math.max(-x, x + length, Math.abs(y)) > REACH;
      if (far || population > MAX_CELLS || state > 255) throw new SyntaxError("Too large");
      for (let along = 0; along < length; along++) yield [x + along, y, state];
    }
    x += length;
  }
}

/** @param {string} letters */
function stateOf(letters) {
  if (letters === "b" || letters === ".") return 0;
  if (letters === "o") return 1;
  const page = letters.length > 1 ? letters.charCodeAt(0) - "o".charCodeAt(0) : 0;
  return page * LETTERS + letters.charCodeAt(letters.length - 1) - "A".charCodeAt(0) + 1;
}

/** @param {number} state @param {number} states */
function lettersOf(state, states) {
  if (states === 2) return state ? "o" : "b";
  if (!state) return ".";
  const page = Math.floor((state - 1) / LETTERS);
  const letter = String.fromCharCode("A".charCodeAt(0) + ((state - 1) % LETTERS));
  return page ? String.fromCharCode("o".charCodeAt(0) + page) + letter : letter;
}

/**
 * @param {World} world
 * @param {{name: string, states: number, json?: {background?: string}}} [rule]
 * @param {{x: bigint, y: bigint}} [origin] Where the world's own (0, 0) lies on the plane.
 * @param {bigint} [generation]
 */
export function writeRle(world, rule = { name: "B3/S23", states: 2 }, origin, generation) {
  const states = strobes(rule) ? 2 : rule.states;
  // As in Golly, the generation's parity tells the background.
  if (strobes(rule) && Number((generation ?? 0n) % 2n) + 1 !== phaseOf(world)) generation = (generation ?? 0n) + 1n;
  const box = world.box ?? { x: 0, y: 0, width: 0, height: 0 };
  /** @type {[length: number, letters: string][]} */
  const runs = [];
  /** @param {number} length @param {string} letters */
  const add = (length, letters) => {
    const last = runs.at(-1);
    if (length && last?.[1] === letters) last[0] += length;
    else if (length) runs.push([length, letters]);
  };
  let [column, row] = [box.x, box.y];
  for (const [x, y, state] of world.cells()) {
    add(y - row, "$");
    add(x - (y > row ? box.x : column), lettersOf(0, states));
    add(1, lettersOf(state, states));
    [column, row] = [x + 1, y];
  }
  add(1, "!");
  const lines = [""];
  for (const [length, letters] of runs) {
    const run = length > 1 ? length + letters : letters;
    if (lines[lines.length - 1].length + run.length > LINE_LENGTH) lines.push("");
    lines[lines.length - 1] += run;
  }
  const position = `${BigInt(box.x) + (origin?.x ?? 0n)},${BigInt(box.y) + (origin?.y ?? 0n)}`;
  return [
    `#CXRLE Pos=${position}${generation ? ` Gen=${generation}` : ""}`,
    `x = ${box.width}, y = ${box.height}, rule = ${rule.name}`,
    ...lines,
    "",
  ].join("\n");
}
