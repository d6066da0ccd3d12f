// Ferrying and pouring, as in puzzles/subjects/maze/engine/transfers.py.

import { NO_RULES } from "../model.js";

/** @typedef {number[]} State */
/** @typedef {{passengers: number, quarrels: [number, number][], seats: number, labels: string[]}} Ferry */
/** @typedef {{limits: number[], target: number, has_tap: boolean}} Jugs */
/** @typedef {Ferry | Jugs} Transfer */
/** @typedef {import("../model.js").Point} Point */

export const [TAP, DRAIN] = [-1, -2];
const [ROW, BEND, LETTER, GAP] = [62, 24, 7.4, 34];

/** @param {Transfer} puzzle @returns {State} */
export function startOf(puzzle) {
  if ("seats" in puzzle) return Array(puzzle.passengers + 1).fill(0);
  return puzzle.limits.map((most, jug) => (jug || puzzle.has_tap ? 0 : most));
}

/** @param {Transfer} puzzle @param {State} state */
export const isGoal = (puzzle, state) => ("seats" in puzzle ? state.every(Boolean) : state.includes(puzzle.target));

/** @param {Transfer} puzzle @param {State} state */
export function nameOf(puzzle, state) {
  if (!("seats" in puzzle)) return state.join("|");
  const banks = [0, 1].map((bank) => state.slice(0, -1).map((at, n) => (at === bank ? n + 1 : "")).join(""));
  return state.at(-1) ? `${banks.join("|")}•` : `•${banks.join("|")}`;
}

/** @param {State} state @param {number[]} load */
export const crossed = (state, load) => state.map((bank, n) => (load.includes(n) || n === state.length - 1 ? 1 - bank : bank));

/** A pair that is left alone, if there is one. @param {Ferry} ferry @param {State} state */
export const quarrelIn = (ferry, state) => ferry.quarrels.find(([a, b]) => state[a] === state[b] && state[a] !== state.at(-1));

/** @param {Jugs} jugs @param {State} state @param {number} from a jug or TAP @param {number} to a jug or DRAIN */
export function poured({ limits }, state, from, to) {
  const litres = Math.min(state[from] ?? Infinity, to < 0 ? Infinity : limits[to] - state[to]);
  return state.map((held, jug) => held + (jug === to ? litres : 0) - (jug === from ? litres : 0));
}

/** @param {Transfer} puzzle @param {State} state @returns {State[]} */
function after(puzzle, state) {
  if ("seats" in puzzle) {
    /** @type {number[][]} */
    let loads = [[]];
    for (let n = 0; n < puzzle.passengers; n++) {
      if (state[n] === state.at(-1)) loads = loads.flatMap((load) => (load.length < puzzle.seats ? [load, [...load, n]] : [load]));
    }
    return loads.map((load) => crossed(state, load)).filter((next) => !quarrelIn(puzzle, next));
  }
  /** @param {number} outside */
  const ends = (outside) => [...state.keys(), ...(puzzle.has_tap ? [outside] : [])];
  return ends(TAP).flatMap((from) => ends(DRAIN).map((to) => poured(puzzle, state, from, to)));
}

/**
 * The states that can be reached by way of the known ones, nearest first, and their network.
 * @param {Transfer} puzzle @param {State[]} known
 */
export function grown(puzzle, known) {
  const allowed = new Set(known.map(String));
  const nodes = [{ state: startOf(puzzle), row: 0, x: 0, above: /** @type {number[]} */ ([]) }];
  for (const [place, { state, row }] of nodes.entries()) {
    for (const next of after(puzzle, state).filter((each) => allowed.has(String(each)))) {
      const old = nodes.find((node) => String(node.state) === String(next));
      if (!old) nodes.push({ state: next, row: row + 1, x: 0, above: [place] });
      else if (old.row === row + 1 && !old.above.includes(place)) old.above.push(place);
    }
  }
  const names = nodes.map(({ state }) => nameOf(puzzle, state));
  const across = LETTER * Math.max(...names.map((name) => name.length)) + GAP;
  /** @param {{above: number[]}} node */
  const pull = ({ above }) => above.reduce((sum, place) => sum + nodes[place].x / above.length, 0);
  for (const number of new Set(nodes.map(({ row }) => row))) {
    const row = nodes.filter((node) => node.row === number).sort((a, b) => pull(a) - pull(b));
    row.forEach((node, n) => (node.x = across * (n - (row.length - 1) / 2)));
  }
  /** @param {number} place @param {number} down @returns {Point} */
  const at = (place, down = 0) => [nodes[place].x, ROW * nodes[place].row + down];
  const plain = { colour: null, one_way: false, bridge: false };
  /** @type {import("../model.js").Network} */
  const network = {
    kind: "network",
    title: "",
    drawn: true,
    flat: true,
    scale: 1,
    nodes: names.map((name, place) => ({ name, at: at(place) })),
    branches: nodes.flatMap(({ above }, head) => above.map((tail) => ({ ...plain, tail, head, via: [at(tail, BEND), at(head, -BEND)] }))),
    rules: NO_RULES,
    entrances: [0],
    goals: [...nodes.keys()].filter((place) => isGoal(puzzle, nodes[place].state)),
  };
  return { states: nodes.map(({ state }) => state), network };
}
