// What each pen does to a grid.

import { gettext } from "../../lib/i18n.js";
import { toggled } from "../../lib/lists.js";
import { GridPicture, STEP } from "../drawing/grid.js";
import { distance } from "../drawing/lines.js";
import { pictureOfGrid } from "../drawing/tiles.js";
import { withSquares } from "../edits.js";

/** @typedef {import("../model.js").Grid} Grid */
/** @typedef {import("../model.js").Point} Point */
/** @typedef {import("./editor.js").Pen<Grid>} Pen */

/** The squares under a straight stroke. @param {Grid} grid @param {Point} from @param {Point} to */
function squaresAlong(grid, from, to) {
  if (grid.tiling) return squaresTouched(grid, from, to, 0.2);
  const picture = new GridPicture(grid);
  const count = Math.ceil(distance(from, to) / 4);
  const sideways = Math.abs(to[0] - from[0]) > Math.abs(to[1] - from[1]);
  return Array.from({ length: count }, (_, i) => {
    const [x, y] = from.map((start, axis) => start + ((to[axis] - start) * i) / count);
    if (!grid.thin) return picture.targetAt([x, y], false)?.square ?? [];
    // A stroke keeps to the nearest line of walls, and takes a wall only near its middle.
    const [along, across] = sideways ? [x / STEP, y / STEP] : [y / STEP, x / STEP];
    const [middle, line] = [2 * Math.floor(along) + 1, 2 * Math.round(across)];
    const [column, row] = sideways ? [middle, line] : [line, middle];
    const inside = column >= 0 && row >= 0 && column < grid.width && row < grid.height;
    return inside && Math.abs(along - middle / 2) < 0.2 ? row * grid.width + column : [];
  }).flat();
}

/** The walls that a stroke goes over or through. @param {Grid} grid @param {Point} from @param {Point} to */
function squaresTouched(grid, from, to, reach = 0.35) {
  const picture = pictureOfGrid(grid);
  const count = Math.ceil(distance(from, to) / 3);
  return Array.from({ length: count }, (_, i) => {
    const [x, y] = from.map((start, axis) => start + ((to[axis] - start) * i) / count);
    const target = picture.targetAt([x, y], true);
    return target && (!grid.thin || distance(target.at, [x, y]) < STEP * reach)
      ? (target.square ?? [])
      : [];
  }).flat();
}

/** @param {Grid} grid @param {number} place */
const isOpen = (grid, place) => grid.thin || grid.plan[place] === 1;

/** @returns {Record<string, Pen>} */
export const gridPens = () => ({
  wall: {
    hint: gettext("Drag to build walls. Tap a wall to open it, or a gap to close it."),
    passages: true,
    tap: (grid, { square }) =>
      square === undefined ? grid : withSquares(grid, [square], !grid.plan[square]),
    drag: () => (grid, from, to) => withSquares(grid, squaresAlong(grid, from, to), false),
  },
  erase: {
    hint: gettext("Drag through walls to knock them down."),
    passages: true,
    tap: (grid, { square }) => (square === undefined ? grid : withSquares(grid, [square], true)),
    drag: () => (grid, from, to) => withSquares(grid, squaresTouched(grid, from, to), true),
  },
  move: { hint: gettext("Drag to move about. Pinch or scroll to zoom."), tap: (grid) => grid },
  ...endPens(isOpen),
});

/**
 * @template {import("../model.js").Maze} M
 * @param {(maze: M, place: number) => boolean} fits
 * @returns {Record<string, import("./editor.js").Pen<M>>}
 */
export function endPens(fits) {
  return {
    entrance: {
      hint: gettext("Tap the place where the entrance should be."),
      tap: (maze, { place }) =>
        place !== undefined && fits(maze, place) ? { ...maze, entrances: [place] } : maze,
    },
    goal: {
      hint: gettext("Tap the place where the goal should be."),
      tap(maze, { place }, { severalGoals }) {
        if (place === undefined || !fits(maze, place)) return maze;
        const goals = severalGoals ? toggled(maze.goals, place) : [place];
        return goals.length ? { ...maze, goals } : maze;
      },
    },
  };
}
