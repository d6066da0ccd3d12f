// Turns taps, drags and keys on a board into moves.
//
// On a grid an arrow is a step, and a tap walks to any place down a passage or in a straight line.
// Where a shaped maze has two ways under one arrow, it points at them in turn and Space chooses.
// On a network an arrow points at a branch and Space takes it; a tap takes a branch, or goes to a
// neighbour.

import { gettext } from "../lib/i18n.js";
import { followDrags } from "./dragging.js";
import { NetworkPicture } from "./drawing/network.js";
import { along, distance } from "./drawing/lines.js";
import { columnsOf, movesFrom, sizeOf } from "./model.js";
import { tilesOf } from "./tilings.js";
import { describeBranch, heading as headingOf } from "./words.js";

/** @typedef {import("./model.js").Maze} Maze */
/** @typedef {import("./model.js").Move} Move */
/** @typedef {import("./model.js").Point} Point */
/** @typedef {import("./board.js").MazeBoard} MazeBoard */
/** @typedef {import("./board.js").Target} Target */
/**
 * @typedef {object} Walker
 * @property {() => number | null} here Where the walker stands; null leaves the board to others.
 * @property {(moves: Move[]) => void} go The moves wanted, whatever the rules say; none for a wall.
 * @property {(move: Move) => boolean} [prefers] Chooses among parallel branches.
 * @property {(moves: Move[]) => void} [drag] Takes the moves of a drag, in place of `go`.
 * @property {() => void} [drop] The drag is over.
 * @property {() => boolean} [blind] True in the fog, where a tap anywhere means "that way".
 */

const EXIT_DISTANCE = 44;
// Cosines: a way within 45° of a heading is its own, and one within 70° will do if there is none.
// A slanting heading owns less, since the arrows reach what lies beside it.
const [OWN, OWN_ASLANT, NEAR] = [0.7, 0.9, 0.34];

/**
 * @param {MazeBoard} board @param {Walker} walker @param {AbortSignal} [signal] ends the walking
 * @returns {() => boolean} whether the walker is being dragged now
 */
export function walkOn(board, walker, signal) {
  /** @param {CustomEvent<Target>} event */
  const pick = ({ detail: target }) => {
    const [here, picture] = [walker.here(), board.picture];
    if (here === null || !picture) return;
    if (picture instanceof NetworkPicture) walker.go(branchTo(picture, here, target, walker));
    else if (target.place !== here) {
      const way = walker.blind?.() ? [] : passageTo(picture.maze, here, target.place);
      const [x, y] = picture.pointOf(here);
      walker.go(
        way.length ? way : stepTowards(picture.maze, here, [target.at[0] - x, target.at[1] - y]),
      );
    }
  };
  /** @param {CustomEvent<Point>} event */
  const steer = (event) => {
    const [here, picture] = [walker.here(), board.picture];
    if (here === null || !picture) return;
    event.preventDefault();
    if (picture instanceof NetworkPicture) pointAt(board, picture, here, event.detail);
    else {
      const ways = picture.maze.tiling ? waysTowards(picture.maze, here, event.detail) : [];
      if (ways.length < 2) return walker.go(stepTowards(picture.maze, here, event.detail));
      const move = ways[(ways.findIndex(({ to }) => to === board.cursor.place) + 1) % ways.length];
      board.cursor = { ...picture.placeTarget(move.to), hint: gettext("Space") };
      board.say(gettext("Space goes %(heading)s.", { heading: headingOf(picture.maze, move) }));
    }
  };
  board.addEventListener("maze-pick", pick, { signal });
  board.addEventListener("maze-arrow", steer, { signal });
  return followDrags(board, walker, signal);
}

/** In a shaped maze, the nearest to the heading first. @param {import("./model.js").Grid} grid @param {number} here @param {Point} heading */
function waysTowards(grid, here, [right, down]) {
  const { centre } = tilesOf(grid);
  const from = centre(here);
  const cosine = (/** @type {Move} */ { to }) => {
    const [x, y] = centre(to);
    return ((x - from[0]) * right + (y - from[1]) * down) / distance(from, [x, y]) / Math.hypot(right, down);
  };
  const ways = movesFrom(grid, here).sort((a, b) => cosine(b) - cosine(a));
  const own = ways.filter((move) => cosine(move) > (right && down ? OWN_ASLANT : OWN));
  return own.length ? own : ways.filter((move) => cosine(move) > NEAR);
}

/** @param {import("./model.js").Grid} grid @param {number} here @param {Point} heading */
export function stepTowards(grid, here, [right, down]) {
  if (grid.tiling) return waysTowards(grid, here, [right, down]).slice(0, 1);
  const sideways = Math.abs(right) > Math.abs(down);
  const stride = sideways ? Math.sign(right) : Math.sign(down) * columnsOf(grid);
  return movesFrom(grid, here).filter(
    ({ to, branch }) => to === here + stride && branch % 2 !== +sideways,
  );
}

/** A move and those that follow it, up to the next fork or end. @param {Maze} maze @param {Move} first */
export function corridor(maze, first) {
  const moves = [first];
  for (let last = first; moves.length < sizeOf(maze); moves.push(last)) {
    const onward = movesFrom(maze, last.to).filter(({ branch }) => branch !== last.branch);
    if (onward.length !== 1 || [...maze.goals, ...maze.entrances].includes(last.to)) break;
    [last] = onward;
  }
  return moves;
}

/** @param {Maze} grid @param {Move} first */
function straight(grid, first) {
  const moves = [];
  for (let next = [first]; next.length;) {
    const [{ from, to }] = next;
    moves.push(next[0]);
    next = movesFrom(grid, to).filter((move) => move.to - to === to - from);
  }
  return moves;
}

/** @param {Maze} grid @param {number} here @param {number | undefined} place */
function passageTo(grid, here, place) {
  const ways = movesFrom(grid, here)
    .flatMap((move) => [straight(grid, move), corridor(grid, move)])
    .map((moves) => moves.slice(0, moves.findIndex(({ to }) => to === place) + 1))
    .filter((moves) => moves.length);
  return ways.sort((a, b) => a.length - b.length)[0] ?? [];
}

/** The ways out of a node, each with a point a little way along. @param {NetworkPicture} picture @param {number} here */
function exitsOf({ maze, geometry }, here) {
  return movesFrom(maze, here).map((move) => {
    const { x, y } = along(geometry.lineFrom(move.branch, move.forward), EXIT_DISTANCE);
    return { move, at: /** @type {Point} */ ([x, y]) };
  });
}

/** @param {NetworkPicture} picture @param {number} here @param {Target} target @param {Walker} walker */
function branchTo(picture, here, target, { prefers, blind }) {
  const ways = exitsOf(picture, here).sort(
    (a, b) => distance(a.at, target.at) - distance(b.at, target.at),
  );
  const moves = ways.map(({ move }) => move);
  if (target.branch !== undefined && moves.some(({ branch }) => branch === target.branch)) {
    return moves.filter(({ branch }) => branch === target.branch);
  }
  if (blind?.()) return target.place === here ? [] : moves.slice(0, 1);
  const parallel = moves.filter(({ to }) => to === target.place);
  return [...parallel.filter((move) => prefers?.(move)), ...parallel].slice(0, 1);
}

/**
 * Point at the branch nearest to the heading; pressed again, at the next nearest.
 * @param {MazeBoard} board @param {NetworkPicture} picture @param {number} here @param {Point} heading
 */
function pointAt(board, picture, here, [right, down]) {
  const [x, y] = picture.pointOf(here);
  /** @param {{at: Point}} way */
  const ahead = ({ at }) => (at[0] - x) * right + (at[1] - y) * down;
  const ways = exitsOf(picture, here)
    .filter((way) => ahead(way) > 0)
    .sort((a, b) => ahead(b) - ahead(a))
    // Both ends of a loop are one branch, on which the cursor would otherwise stick.
    .filter((way, index, all) => all.findIndex(({ move }) => move.branch === way.move.branch) === index);
  if (!ways.length) return board.say(gettext("No branch leads that way."));
  const { move, at } =
    ways[(ways.findIndex((way) => way.move.branch === board.cursor.branch) + 1) % ways.length];
  board.cursor = { branch: move.branch, at, hint: gettext("Space") };
  board.say(describeBranch(picture.maze, move.branch));
}
