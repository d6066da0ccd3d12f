// One frame of an animation. puzzles/subjects/maze/engine/animation.py says what the fields mean.

import { columnsOf } from "./model.js";
import { tilesOf } from "./tilings.js";

/** @typedef {import("./model.js").Network} Network */
/** @typedef {import("./model.js").Point} Point */
/** @typedef {import("./drawing/glyphs.js").Marks} Marks */
/** @typedef {{places: number[], branches: number[]}} Walk */
/**
 * @typedef {{maze?: any, last: number, opening: number, title?: string,
 *   captions?: Record<number, string>, keyframes?: Record<number, Marks>, walk?: Walk, stops?: number[],
 *   rounds?: number[], crest?: boolean, chalk?: boolean, trails?: Walk[], closed?: Record<number, number>,
 *   shaded?: Record<number, number>, counts?: Record<number, [number, string]>,
 *   shapes?: Record<number, Network>, named_routes?: {names: string[], branches: number[]}[]}} Animation
 */

const VISITED_HEAT = 0.15;
const CREST_HEAT = 0.7;
/** An animation takes about this long, unless that would make its frames too slow. */
const RUNNING_MS = 15_000;
const SLOWEST_MS = 600;

/** Milliseconds a frame. @param {number} last */
export const intervalFor = (last) => Math.min(SLOWEST_MS, RUNNING_MS / (last + 1));

/** @template T @param {Record<number, T> | undefined} timed @param {number} frame */
export function valueAt(timed = {}, frame) {
  const since = Object.keys(timed).findLast((key) => +key <= frame);
  return since === undefined ? undefined : timed[+since];
}

/** @type {WeakMap<object, number[]>} Listing a large record's keys takes longer than a frame. */
const listed = new WeakMap();

/** @param {object} record */
function keysOf(record) {
  if (!listed.has(record)) listed.set(record, Object.keys(record).map(Number));
  return listed.get(record) ?? [];
}

/** @param {Record<number, number> | undefined} timed @param {number} frame */
const begun = (timed = {}, frame) => keysOf(timed).filter((key) => timed[key] <= frame);

/** With whatever the server packed, for a large grid, as it is on a small one. @param {any} sent @param {import("./model.js").Maze} maze @returns {Animation} */
export function unpacked(sent, maze) {
  if (maze.kind !== "grid") return sent;
  const columns = columnsOf(maze);
  /** @type {import("./tilings.js").Side[][]} */
  const sidesOf = [];
  /** @param {any} packed @returns {Walk} */
  const way = (packed) => {
    if (!packed?.sides) return packed;
    const [places, branches, strides] = [[packed.start], /** @type {number[]} */ ([]), [-columns, 1, columns, -1]];
    for (const digit of packed.sides) {
      const from = places[places.length - 1];
      const side = maze.tiling && (sidesOf[from] ??= tilesOf(maze).sides(from))[+digit];
      const to = side ? side.to : from + strides[+digit];
      places.push(to);
      branches.push(side ? side.door : 2 * Math.min(from, to) + 1 - (+digit % 2));
    }
    return { places, branches };
  };
  /** @template T @param {any} packed @param {(frame: number, n: number) => [number, T]} entry */
  const record = (packed, entry) => {
    if (!packed?.frames) return packed;
    let frame = 0;
    return Object.fromEntries(
      packed.frames.flatMap((/** @type {number} */ change, /** @type {number} */ n) => ((frame += change) < 0 ? [] : [entry(frame, n)])),
    );
  };
  /** @param {any} marks */
  const restored = ({ routes, islands, ...others }) => ({
    ...others,
    routes: routes?.map(way),
    islands: typeof islands === "string" ? Uint8Array.from(islands, Number) : islands,
  });
  const [walk, labels] = [way(sent.walk), sent.counts?.labels?.split("|")];
  return {
    ...sent,
    walk,
    trails: sent.trails?.map(way),
    keyframes: Object.fromEntries(Object.entries(sent.keyframes ?? {}).map(([at, marks]) => [at, restored(marks)])),
    closed: record(sent.closed, (frame) => [walk.branches[frame - 1], frame]),
    shaded: record(sent.shaded, (frame, place) => [place, frame]),
    counts: record(sent.counts, (frame, place) => [place, [frame, labels[place]]]),
  };
}

/** The walk without the steps that it has taken back. @param {Walk} walk */
function wayHome(walk) {
  /** @type {Walk} */
  const way = { places: walk.places.slice(0, 1), branches: [] };
  walk.branches.forEach((branch, step) => {
    if (way.branches.at(-1) === branch && way.places.at(-2) === walk.places[step + 1]) {
      way.places.pop();
      way.branches.pop();
    } else {
      way.places.push(walk.places[step + 1]);
      way.branches.push(branch);
    }
  });
  return way;
}

/** @param {Walk} walk @param {boolean} chalk @returns {Marks} */
export function walkMarks(walk, chalk) {
  const marks = { numbered: false, walker: walk.places.at(-1) };
  if (!chalk) return { ...marks, routes: [walk] };
  const heat = new Float64Array(1 + walk.places.reduce((most, place) => Math.max(most, place), 0));
  for (const place of walk.places) heat[place] = VISITED_HEAT;
  return { ...marks, routes: [wayHome(walk)], chalk: walk, heat };
}

/** @param {Walk} walk @param {number} steps */
const upTo = ({ places, branches }, steps) => ({
  places: places.slice(0, steps + 1),
  branches: branches.slice(0, steps),
});

/** Trails that are drawn one after another, after so many steps. @param {Walk[]} trails @param {number} steps */
export function drawn(trails, steps) {
  return trails.flatMap((trail) => {
    const left = steps;
    steps -= trail.places.length - 1;
    return left > 0 ? upTo(trail, left) : [];
  });
}

/** @param {Animation} animation @param {number} frame @returns {Marks} */
export function marksAt(animation, frame) {
  const { keyframes, walk, stops, chalk = false, trails = [], closed, shaded, counts = {} } = animation;
  const keyframe = valueAt(keyframes, frame) ?? {};
  const [labels, heat] = [{ ...keyframe.labels }, /** @type {Record<number, number>} */ ({})];
  for (const place of keysOf(counts)) {
    const since = counts[place][0];
    if (since <= frame) labels[place] = counts[place][1];
    if (since === frame) heat[place] = CREST_HEAT;
  }
  const steps = stops?.[Math.min(frame, animation.last)] ?? frame;
  return {
    ...keyframe,
    ...(animation.crest && { heat }),
    ...(walk && !keyframe.routes && walkMarks(upTo(walk, steps), chalk)),
    trails: drawn(trails, frame),
    closed: begun(closed, frame),
    shaded: begun(shaded, frame),
    labels,
  };
}

/** The network on its way from one shape to the next; null before the first. @param {Animation} animation @param {number} frame */
export function shapeAt({ shapes = {} }, frame) {
  const keys = Object.keys(shapes).map(Number);
  const [since, until] = [keys.findLast((key) => key <= frame), keys.find((key) => key > frame)];
  if (since === undefined || until === undefined) return since === undefined ? null : shapes[since];
  const [from, to] = [shapes[since], shapes[until]];
  const share = (1 - Math.cos((Math.PI * (frame - since)) / (until - since))) / 2;
  /** @param {Point} a @param {Point} b @returns {Point} */
  const mixed = (a, b) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
  return {
    ...from,
    nodes: from.nodes.map((node, n) => ({ ...node, at: mixed(node.at, to.nodes[n].at) })),
    branches: from.branches.map((branch, n) => ({
      ...branch,
      via: branch.via.map((point, i) => mixed(point, to.branches[n].via[i])),
    })),
  };
}
