// Drawing in the lab: the pens, and the taps and drags that work them.

import { onActions, showPressed } from "../../lib/actions.js";
import { gettext } from "../../lib/i18n.js";
import { TAP_TOLERANCE } from "../board.js";
import { LINE, stroke } from "../drawing/glyphs.js";
import { STEP } from "../drawing/grid.js";
import { distance } from "../drawing/lines.js";
import { gridPens } from "./grid-pens.js";
import { latticeOf, networkPens } from "./network-pens.js";

/** @typedef {import("../model.js").Maze} Maze */
/** @typedef {import("../model.js").Point} Point */
/** @typedef {import("../board.js").Target} Target */
/** @typedef {{colour: string | null, held: Target | null, severalGoals: boolean}} PenState */
/**
 * @template M
 * @typedef {object} Pen
 * @property {string} hint
 * @property {boolean} [passages]
 * @property {(maze: M, target: Target, state: PenState) => M} tap
 * @property {(maze: M, target: Target, state: PenState) => ((maze: M, from: Point, to: Point) => M) | null} [drag]
 *   Gives what each piece of the drag does, or null to let it pan.
 */

const DOTS_BEYOND = 14;
const MAX_DOTTED = 100;

export class Editor {
  /** @type {PenState} */
  state = { colour: null, held: null, severalGoals: false };
  /** The node last touched, which "Shape and rules" can rename. */
  touched = 0;
  #name = "";
  #pens = { grid: gridPens(), network: networkPens() };

  /** @param {import("../lab.js").MazeLab} lab */
  constructor(lab) {
    this.lab = lab;
    this.board = lab.viewer.main.board;
    this.board.addEventListener(
      "maze-pick",
      ({ detail }) => lab.mode === "draw" && this.#tap(detail),
    );
    this.board.addEventListener(
      "keydown",
      ({ code }) => code === "Escape" && lab.mode === "draw" && this.selectPen(this.#name),
    );
    onActions(lab, {
      pen: (name) => this.selectPen(name),
      colour: (colour) => {
        this.state.colour = colour || null;
        this.selectPen("branch");
      },
    });
  }

  /** @returns {Pen<any>} */
  get #pen() {
    return this.#pens[this.lab.maze.kind][this.#name];
  }

  /** Take up a pen, or the usual one if this maze has no such pen. @param {string} name */
  selectPen(name = this.#name) {
    const pens = this.#pens[this.lab.maze.kind];
    this.#name = name in pens ? name : Object.keys(pens)[0];
    this.state.held = null;
    showPressed(this.lab, "pen", this.#name);
    showPressed(this.lab, "colour", this.state.colour ?? "");
    this.show();
  }

  /** @param {Maze} maze */
  show(maze = this.lab.maze) {
    const {
      board,
      state: { held },
    } = this;
    board.passages = Boolean(this.#pen.passages);
    board.lattice = maze.kind === "network" ? latticeOf(maze) : 0;
    board.backdrop = dots(maze);
    board.show(maze, {
      lit: [held?.place ?? []].flat(),
      lit_branches: [held?.branch ?? []].flat(),
    });
    this.lab.viewer.showMessage(
      held ? gettext("Now tap the other place. Escape lets go.") : this.#pen.hint,
    );
  }

  /** @param {PointerEvent} event @returns {import("../../lib/gestures.js").Stroke | null} */
  press(event) {
    const { board, lab } = this;
    let [maze, from, moving] = [lab.maze, board.locate(event), false];
    const target = board.picture?.targetAt(from, board.passages) ?? { at: from };
    const draw = this.#pen.drag?.(maze, target, this.state);
    if (!draw) return null;
    const corner = board.getBoundingClientRect();
    return {
      move: (x, y) => {
        const [clientX, clientY] = [corner.x + x, corner.y + y];
        moving ||= distance([clientX, clientY], [event.clientX, event.clientY]) > TAP_TOLERANCE;
        const to = board.locate({ clientX, clientY });
        // A longer piece has a clearer direction.
        if (!moving || distance(from, to) < STEP / 5) return;
        [maze, from] = [draw(maze, from, to), to];
        this.state.held = null;
        this.show(maze);
      },
      end: () => lab.edit(maze),
      cancel: () => this.show(),
    };
  }

  /** @param {Target} target */
  #tap(target) {
    const { board, lab } = this;
    const before = lab.maze;
    const after = this.#pen.tap(before, target, this.state);
    const grew = before.kind === "network" && after.nodes.length > before.nodes.length;
    this.touched = grew ? after.nodes.length - 1 : (target.place ?? this.touched);
    lab.edit(after);
    this.show();
    lab.shapeForm.show();
    // What was under the cursor may have gone, or only just come.
    board.cursor = board.picture?.targetAt(target.at, board.passages) ?? { at: target.at };
    board.say(board.picture?.describe(board.cursor) ?? "");
  }
}

/** Faint dots where nodes or the corners of walls can stand. @param {Maze} maze */
function dots(maze) {
  if (maze.kind === "grid" && maze.tiling) return "";
  const step = maze.kind === "grid" ? STEP : latticeOf(maze);
  const [left, right, top, bottom] = maze.kind === "grid" ? cornersOf(maze) : extentOf(maze, step);
  if (Math.max(right - left, bottom - top) > MAX_DOTTED) return "";
  const rows = Array.from({ length: bottom - top + 1 }, (_, row) => (top + row) * step);
  const d = rows.map((y) => `M${left * step} ${y}H${right * step + 1}`).join("");
  return stroke(d, LINE, 5, { stroke_dasharray: `0 ${step}` });
}

/** @param {import("../model.js").Grid} grid */
function cornersOf({ width, height, thin }) {
  return [0, width >> +thin, 0, height >> +thin];
}

/** @param {import("../model.js").Network} network @param {number} step */
function extentOf({ nodes, scale }, step) {
  return [0, 1].flatMap((axis) => {
    const steps = nodes.map(({ at }) => Math.round((at[axis] * scale) / step));
    return [Math.min(...steps) - DOTS_BEYOND, Math.max(...steps) + DOTS_BEYOND];
  });
}
