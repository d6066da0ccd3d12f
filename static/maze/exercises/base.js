// What the maze answer widgets share: a board, and a line of text under it.

import { AnswerWidget } from "../../exercises/widget.js";
import { Animator } from "../../lib/animator.js";
import { html } from "../../lib/dom.js";
import { MazeBoard } from "../board.js";
import { COLOURS, movesFrom, rulesOf } from "../model.js";
import { celebrate } from "../motion.js";
import { describeRules } from "../rules.js";

/** @typedef {import("../model.js").Maze} Maze */
/** @typedef {import("../model.js").Move} Move */

export class MazeWidget extends AnswerWidget {
  board = new MazeBoard();
  readout = html("p", { class: "readout" });
  animator = new Animator();

  build() {
    this.classList.add("maze-answer");
    this.append(this.board, this.readout);
  }

  show() {
    this.animator.stop();
  }

  /**
   * The way draws itself behind a walker, who is cheered if it ends at a goal.
   * @param {Maze} maze @param {import("../model.js").Way} way @param {import("../drawing/glyphs.js").Marks} marks
   */
  playWay(maze, { places, branches }, marks = {}) {
    this.animator.run(places.length, (step) => {
      const routes = [{ places: places.slice(0, step + 1), branches: branches?.slice(0, step) }];
      this.board.show(maze, { ...marks, routes, walker: places[step] });
      if (step < places.length - 1 || !maze.goals.includes(places[step]) || !this.board.picture) return;
      this.board.cursor = this.board.picture.placeTarget(places[step]);
      celebrate(this.board, 0);
    });
  }
}

/**
 * A walk as it was after each of its first steps, for `stepsShown`.
 * @param {number[]} walk @param {number | undefined} steps @param {number} lead items before the first step
 */
export function stagesOf(walk, steps, lead = 0) {
  if (steps === undefined) return null;
  return [null, ...Array.from({ length: steps }, (_, step) => walk.slice(0, lead + step + 1))];
}

/** The places along these branches. @param {Maze} maze @param {number} start @param {number[]} branches */
export function wayAlong(maze, start, branches) {
  const places = [start];
  for (const [step, branch] of branches.entries()) {
    places.push(movesFrom(maze, places[step]).find((move) => move.branch === branch)?.to ?? start);
  }
  return { places, branches };
}

/** The rules in words, unless the prompt and the picture have said them all. @param {Maze} maze */
export function furtherRules(maze) {
  const { colours, checkpoints, branch_once } = rulesOf(maze);
  const isUsual = colours === "change" || String(colours) === String(COLOURS);
  return isUsual && !checkpoints.length && !branch_once ? "" : describeRules(maze);
}
