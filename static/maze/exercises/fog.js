// One junction in the fog. The server says what can be seen there; the map never comes here.

import { rulePanel } from "../../exercises/rule-panel.js";
import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { NO_RULES } from "../model.js";
import { compass } from "../words.js";
import { MazeWidget, stagesOf } from "./base.js";

/** @typedef {import("../model.js").Network} Network */
/** @typedef {import("../model.js").Point} Point */
/** @typedef {import("../model.js").Way} Way */
/**
 * A bearing is clockwise from north, in turns.
 * @typedef {{ways: {bearing: number, marks: number, is_closed?: boolean}[], came_by: number | null,
 *   is_entrance: boolean, is_over: boolean, is_old?: boolean, depth?: number, round?: number}} Junction
 */

/** How far off a tap or an arrow may point, as the cosine of the angle. */
const NEAR_ENOUGH = 0.65;
const REACH = 200;
/** How far out the walker is shown while the next junction is on its way, in percent of the board. */
const SETTING_OFF = 38;

/** @param {number} bearing @returns {Point} */
const towards = (bearing) => [Math.sin(bearing * 2 * Math.PI), -Math.cos(bearing * 2 * Math.PI)];

/** Each way, once for each of its marks. @param {Junction} junction @returns {number[]} */
const chalkOn = ({ ways }) => ways.flatMap(({ marks }, way) => Array(marks).fill(way));

/** A closed way is short, so that the cross at its middle is in sight. @returns {Point} */
function farEnd(/** @type {number} */ bearing, isClosed = false) {
  const [x, y] = towards(bearing);
  return isClosed ? [x / 2, y / 2] : [x, y];
}

/** A star of branches, whose far ends are lost in the fog. @param {Junction} junction @returns {Network} */
function star({ ways, is_entrance, is_over, depth }) {
  return {
    kind: "network",
    title: "",
    drawn: true,
    scale: REACH,
    nodes: [{ name: `${depth ?? ""}`, at: [0, 0] }, ...ways.map(({ bearing, is_closed }) => ({ name: "", at: farEnd(bearing, is_closed) }))],
    branches: ways.map((_, way) => ({ tail: 0, head: way + 1, colour: null, one_way: false, via: [], bridge: false })),
    rules: NO_RULES,
    entrances: is_entrance ? [0] : [],
    goals: is_over && !is_entrance ? [0] : [],
  };
}

export default class extends MazeWidget {
  #walker = html("span", { class: "maze-fog-walker" });
  /** @type {{from: Junction, way: number, answer: number[]} | null} The step whose junction has not come yet. */
  #step = null;
  /** @type {(Point | number)[]} Headings and numbers of ways, which wait for their junctions. */
  #queue = [];

  /** @returns {Junction | null} */
  get #junction() {
    return this.witness?.junction ?? this.view;
  }

  rules() {
    const lead = gettext("Each time you walk along a branch, it gets one chalk mark.");
    return rulePanel(gettext("Rules"), gettext("Trémaux's rules"), lead, [
      gettext("If a new branch brings you to a node that already has marks, go back."),
      gettext("Otherwise take an unmarked branch, or else the one with a single mark."),
      gettext("You have finished when every way from the entrance has two marks."),
    ]);
  }

  /** @param {Junction} junction */
  where({ ways, came_by, is_over }) {
    return is_over
      ? gettext("You are back at the entrance, and every way has two marks.")
      : came_by === null
        ? gettext("You are at the entrance. Tap a way to take it.")
        : gettext("You came by the yellow way (%(direction)s).", { direction: compass(ways[came_by].bearing) });
  }

  stepsShown() {
    return stagesOf(this.answer, this.witness?.steps);
  }

  build() {
    super.build();
    this.classList.add("maze-fog");
    this.prepend(html("div", { class: "maze-fog-view" }, this.board, this.#walker));
    this.append(html("div", { class: "maze-bar" }, this.readout, ...this.rules()));
    this.board.ariaLabel = gettext("A junction. Take a way with an arrow key, or with its number.");
    this.board.addEventListener("maze-pick", ({ detail }) => this.#want(detail.at));
    this.board.addEventListener("maze-arrow", (event) => {
      event.preventDefault();
      this.#want(event.detail);
    });
    this.board.addEventListener("keydown", ({ code }) => {
      if (/^(Digit|Numpad)[1-9]$/.test(code)) this.#want(Number(code.at(-1)) - 1);
    });
  }

  /** @param {Point | number} wish */
  #want(wish) {
    if (this.readOnly) return;
    this.#queue.push(wish);
    if (this.pending === undefined) this.#takeNext();
    else this.show();
  }

  /** After a broken rule, the walk goes on from the junction where it was broken. */
  #takeNext() {
    const wish = this.pending === undefined ? this.#queue.shift() : undefined;
    if (wish === undefined) return;
    const way = typeof wish === "number" ? wish : this.#wayTowards(wish);
    const from = this.#junction;
    if (from?.ways[way]) {
      this.#step = { from, way, answer: [...(this.answer ?? []).slice(0, this.witness?.steps), way] };
      return this.change(this.#step.answer);
    }
    // The later taps were meant for junctions that will not be reached now.
    this.#queue = [];
    this.readout.textContent = gettext("No branch leads that way.");
    this.say(this.readout.textContent);
  }

  /** -1 if there is none. @param {Point} heading */
  #wayTowards([right, down]) {
    const fits = (this.#junction?.ways ?? []).map(({ bearing }) => {
      const [x, y] = towards(bearing);
      return (x * right + y * down) / Math.hypot(right, down);
    });
    const best = Math.max(...fits);
    return best > NEAR_ENOUGH ? fits.indexOf(best) : -1;
  }

  /** The fog lifts, and the walk is shown on the whole map. @param {{maze: Network, way: Way} | null} replay */
  play(replay) {
    if (!replay) return;
    const { maze, way } = replay;
    this.classList.add("maze-fog-lifted");
    this.board.view = null;
    this.readout.textContent = gettext("This is the maze that you searched.");
    this.animator.run(way.places.length, (step) => {
      const chalk = { places: way.places.slice(0, step + 1), branches: way.branches?.slice(0, step) };
      this.board.show(maze, { chalk, routes: [chalk], numbered: false, walker: way.places[step] });
    });
  }

  show() {
    super.show();
    const [junction, isWaiting] = [this.#junction, this.pending !== undefined];
    // Undo, or a request that failed, leaves another answer than the one that the taps were for.
    if (String(isWaiting ? this.pending : this.answer) !== String(this.#step?.answer)) [this.#step, this.#queue] = [null, []];
    if (!junction) return;
    this.classList.remove("maze-fog-lifted");
    this.classList.toggle("maze-fog-waiting", isWaiting);
    this.board.view = { x: -REACH, y: -REACH, width: 2 * REACH, height: 2 * REACH };
    if (isWaiting) return this.#showLeaving();
    this.#walker.style.translate = "";
    this.#showJunction(junction);
    if (this.#queue.length) queueMicrotask(() => this.#takeNext());
  }

  /** All that is known of a step before the server answers: its way, and its chalk mark. */
  #showLeaving() {
    const ahead = this.#queue.length ? gettext("Moves waiting: %(count)s.", { count: this.#queue.length }) : "";
    this.readout.textContent = gettext("Going back…");
    if (!this.#step) return;
    const { from: junction, way } = this.#step;
    const { bearing } = junction.ways[way];
    const chalk = { places: [], branches: [...chalkOn(junction), way] };
    this.board.show(star(junction), { chalk, routes: [{ places: [0, way + 1], branches: [way] }], numbered: false }, 0);
    this.#walker.style.translate = towards(bearing).map((share) => `${share * SETTING_OFF}%`).join(" ");
    this.readout.textContent = `${gettext("Walking %(direction)s…", { direction: compass(bearing) })} ${ahead}`;
  }

  /** @param {Junction} junction */
  #showJunction(junction) {
    const { ways, came_by } = junction;
    const chalk = { places: [], branches: chalkOn(junction) };
    const routes = came_by === null ? [] : [{ places: [came_by + 1, 0], branches: [came_by] }];
    const lit_branches = this.witness ? [this.witness.taken] : [];
    const closed = [...ways.keys()].filter((way) => ways[way].is_closed);
    this.board.show(star(junction), { chalk, closed, routes, numbered: false, lit_branches }, 0);
    const where = this.where(junction);
    this.readout.textContent = this.witness ? `${where} ${gettext("You took the blue way. Choose another.")}` : where;
    const listed = ways.flatMap(({ bearing, marks, is_closed }, way) => [
      gettext("Way %(number)s, %(direction)s, marks: %(marks)s.", { number: way + 1, direction: compass(bearing), marks }),
      ...(is_closed ? [gettext("Closed with a cross.")] : []),
    ]);
    this.board.say([where, ...listed].join(" "));
  }
}
