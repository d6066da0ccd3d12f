// A network's picture, as in drawing/networks.py.

import { nextTarget } from "../../lib/cursor.js";
import { gettext } from "../../lib/i18n.js";
import { describeBranch, describePlace } from "../words.js";
import { arrow, band, drawBranches, letter } from "./branches.js";
import * as glyphs from "./glyphs.js";
import {
  ACTION,
  INK,
  LINE,
  MUTED,
  PAPER,
  RIGHT,
  WRONG,
  chip,
  part,
  stroke,
  tag,
} from "./glyphs.js";
import { along, boxRound, distance, distanceTo, length, outline, pointOn } from "./lines.js";
import { RADIUS, NetworkGeometry } from "./geometry.js";

/** @typedef {import("../model.js").Point} Point */
/** @typedef {import("../board.js").Target} Target */
/** @typedef {import("./glyphs.js").Marks} Marks */

const MARGIN = RADIUS + 20;
const BADGE = RADIUS + 3;
const APPROACH = 68;
const MAX_NAME = 14;
const REACH = 2 * RADIUS;

/** @param {string} name */
const short = (name) =>
  name.length <= MAX_NAME ? name : `${name.slice(0, MAX_NAME - 1)}…`;
/** @param {string} name */
const halfWidth = (name) => (name.length <= 3 ? RADIUS : 3.7 * name.length + 7);

/** The item of least cost, if that is finite. @template T @param {T[]} items @param {(item: T) => number} cost */
function cheapest(items, cost) {
  const costs = items.map(cost);
  const least = Math.min(...costs);
  return least < Infinity ? items[costs.indexOf(least)] : null;
}

export class NetworkPicture {
  /** @param {import("../model.js").Network} network */
  constructor(network) {
    this.maze = network;
    this.geometry = new NetworkGeometry(network);
    this.branches = part("branch", drawBranches(this.geometry));
    this.approach = this.#approach();
    const side = Math.max(MARGIN, ...network.nodes.map(({ name }) => halfWidth(short(name)) + 8));
    const { points, lines } = this.geometry;
    this.box = boxRound([...points, ...lines.flat(), ...this.approach], side, MARGIN);
    this.sight = 64;
  }

  /** @param {number} place */
  pointOf(place) {
    return this.geometry.points[place];
  }

  /** @param {number} place @returns {Target} */
  placeTarget(place) {
    return { place, at: this.pointOf(place) };
  }

  /** @param {number} branch @returns {Target} */
  branchTarget(branch) {
    return { branch, at: pointOn(this.geometry.lines[branch], 0.5) };
  }

  /** @param {Point} point @param {boolean} passages Whether branches can be picked too. */
  targetAt(point, passages) {
    return cheapest(this.#targets(passages), ({ branch, at }) => {
      if (branch === undefined) return distance(at, point) < REACH ? distance(at, point) : Infinity;
      const far = distanceTo(this.geometry.lines[branch], point);
      return far < RADIUS + 3 ? far + RADIUS + 3 : Infinity;
    });
  }

  /** @param {Target} from @param {Point} heading @param {boolean} passages */
  targetBeyond({ at, place, branch }, heading, passages) {
    const targets = this.#targets(passages);
    const here = targets.findIndex((target) => target.place === place && target.branch === branch);
    // The cursor may stand beside its target: at the start of a branch, or on the lab's lattice.
    const isOnIt = here >= 0 && distance(targets[here].at, at) < 1;
    const points = targets.map((target) => target.at);
    return targets[nextTarget(points, isOnIt ? here : at, heading)] ?? null;
  }

  /** @param {Target} target */
  describe({ place, branch }) {
    if (place !== undefined) return describePlace(this.maze, place);
    return branch === undefined ? gettext("Empty ground.") : describeBranch(this.maze, branch);
  }

  /** @param {Marks} marks */
  draw(marks) {
    const { geometry, maze } = this;
    const shaded = new Set(marks.shaded);
    const faded = geometry.lines.filter(
      (_, n) => shaded.has(maze.branches[n].tail) || shaded.has(maze.branches[n].head),
    );
    const lit = (marks.lit_branches ?? []).map((number) => geometry.lines[number]);
    const faces = (marks.faces ?? []).map((face, n) => {
      const border = face.flatMap((end) => geometry.lineFrom(end >> 1, end % 2 === 0));
      return tag("path", { d: outline([border]), fill: glyphs.hue(n), opacity: 0.3 });
    });
    const trails = (marks.trails ?? []).map((trail, n) =>
      stroke(outline(geometry.linesOf(trail)), glyphs.hue(n), 20, { opacity: 0.55 }),
    );
    return [
      part("island", faces),
      glyphs.halos(
        (marks.routes ?? []).map((route) => geometry.linesOf(route)),
        28,
      ),
      part("repeat", [stroke(outline(lit), ACTION, 20, { opacity: 0.4 })]),
      part("trail", trails),
      this.branches,
      marks.ends === false ? "" : this.#arrival(),
      part("dead-end", [stroke(outline(faded), PAPER, 24, { opacity: 0.75 })]),
      part(
        "node",
        maze.nodes.map((_, place) => this.#node(place, marks, shaded.has(place))),
      ),
      ...this.#badges(marks),
      part("mark", this.#chalk(marks)),
    ].join("");
  }

  /** @param {boolean} passages */
  #targets(passages) {
    return [
      ...this.maze.nodes.map((_, place) => this.placeTarget(place)),
      ...(passages ? this.maze.branches.map((_, branch) => this.branchTarget(branch)) : []),
    ];
  }

  /** @returns {Point[]} */
  #approach() {
    const { rules, entrances } = this.maze;
    if (!rules.colours || !rules.arrival || !entrances.length) return [];
    const [x, y] = this.pointOf(entrances[0]);
    const angle = this.geometry.freeDirection(entrances[0]);
    return [
      [x + APPROACH * Math.cos(angle), y + APPROACH * Math.sin(angle)],
      [x, y],
    ];
  }

  #arrival() {
    const [line, colour] = [this.approach, this.maze.rules.arrival];
    if (!line.length || !colour) return "";
    return band(line, colour) + arrow(along(line, 27), colour) + letter(along(line, 0), colour);
  }

  /** @param {number} place @param {Marks} marks @param {boolean} faint */
  #node(place, marks, faint) {
    const [x, y] = this.pointOf(place);
    const name = short(this.maze.nodes[place].name);
    const isEntrance = marks.ends !== false && this.maze.entrances.includes(place);
    const isGoal = marks.ends !== false && this.maze.goals.includes(place);
    const fill = isEntrance ? RIGHT : isGoal ? WRONG : PAPER;
    const heat = fill === PAPER ? (marks.heat?.[place] ?? 0) : 0;
    /** @param {number} gap @param {import("./glyphs.js").Attributes} more */
    const disc = (gap, more) => {
      const [half, rx] = [halfWidth(name) + gap, RADIUS + gap];
      const box = { x: x - half, y: y - rx, width: 2 * half, height: 2 * rx, rx };
      return tag("rect", { ...box, fill: "none", ...more });
    };
    const lit = marks.lit?.includes(place) || marks.walker === place;
    const ink = fill !== PAPER ? PAPER : faint ? MUTED : INK;
    const layers = [
      disc(0, { fill, stroke: faint ? LINE : INK, stroke_width: 2 }),
      heat > 0 ? disc(0, { fill: ACTION, opacity: glyphs.heatOpacity(heat) }) : "",
      isGoal ? disc(4, { stroke: WRONG, stroke_width: 2 }) : "",
      lit ? disc(7, { stroke: ACTION, stroke_width: 5 }) : "",
      marks.wrong?.includes(place) ? disc(9, { stroke: WRONG, stroke_width: 5 }) : "",
      glyphs.text(name, [x, y], name.length < 3 ? 19 : 12, { fill: ink, font_weight: 600 }),
    ];
    return fill === PAPER ? layers.join("") : part(isEntrance ? "entrance" : "goal", layers);
  }

  /** @param {Marks} marks */
  *#badges({ routes = [], numbered = true, ends = true, labels = {}, tints = {}, arrivals = {}, trails = [] }) {
    /** @param {number} place @param {number} right @param {number} down @returns {Point} */
    const beside = (place, right, down) => {
      const [x, y] = this.pointOf(place);
      return [x + right, y + down];
    };
    const places = routes[0]?.places ?? [];
    if (numbered && places.length <= glyphs.MAX_NUMBERS) {
      for (const [place, steps] of orders(places.slice(1))) {
        yield chip(steps, beside(place, BADGE - 4, -BADGE));
      }
    }
    for (const [place, calls] of orders(ends ? this.maze.rules.checkpoints : [])) {
      const [x, y] = beside(place, -BADGE, -BADGE);
      yield part("checkpoint", [
        tag("path", { d: `M${x} ${y - 14}l14 14-14 14-14-14z`, fill: INK }),
        glyphs.text(calls, [x, y], 12, { fill: PAPER, font_weight: 700 }),
      ]);
    }
    for (const [place, colour] of Object.entries(tints)) {
      const [x, y] = beside(+place, 2 - RADIUS, RADIUS - 2);
      yield letter({ x, y, angle: 0 }, colour);
    }
    for (const [place, colours] of Object.entries(arrivals)) {
      const [x, y] = beside(+place, -10 * colours.length - 4, 9);
      yield tag("rect", { x, y, width: 20 * colours.length + 8, height: 26, rx: 8, fill: PAPER, stroke: ACTION, stroke_width: 3 });
      yield* colours.map((colour, order) => letter({ x: x + 14 + 20 * order, y: y + 13, angle: 0 }, colour));
    }
    for (const [place, words] of Object.entries(labels)) {
      yield chip(words, beside(+place, BADGE - 4, BADGE), ACTION);
    }
    for (const [n, trail] of trails.slice(0, numbered ? glyphs.MAX_NUMBERS : 0).entries()) {
      for (const line of this.geometry.linesOf(trail)) {
        yield chip(`${n + 1}`, pointOn(line, 0.4), glyphs.hue(n));
      }
    }
  }

  /** @param {Marks} marks */
  #chalk({ chalk, closed = [] }) {
    const { geometry } = this;
    const tallies = [];
    for (const [branch, count] of glyphs.counted(chalk ? geometry.branchesOf(chalk) : [])) {
      const far = Math.min(RADIUS + 14, length(geometry.lines[branch]) / 2);
      for (const way of [true, false]) tallies.push(glyphs.tally(along(geometry.lineFrom(branch, way), far), count));
    }
    const lines = closed.map((branch) => geometry.lines[branch]);
    return [...tallies, ...lines.map((line) => glyphs.cross(along(line, length(line) / 2)))];
  }
}

/** Each place with its turns in the list, from 1, such as "2,7". @param {number[]} places */
function orders(places) {
  /** @type {Map<number, string>} */
  const turns = new Map();
  places.forEach((place, i) => {
    turns.set(place, turns.has(place) ? `${turns.get(place)},${i + 1}` : `${i + 1}`);
  });
  return turns;
}
