// What is said about a maze.

import { gettext, ngettext } from "../lib/i18n.js";
import { COLOURS, movesFrom, nameOf, placeOn, rulesOf } from "./model.js";
import { tilesOf } from "./tilings.js";

/** @typedef {import("./model.js").Maze} Maze */
/** @typedef {import("./model.js").Move} Move */

/** @param {string} colour */
export function colourName(colour) {
  const names = [gettext("red"), gettext("blue"), gettext("yellow"), gettext("green")];
  return names[COLOURS.indexOf(colour)] ?? colour;
}

/** @param {string} colour */
export const initial = (colour) => [...colourName(colour)][0].toUpperCase();

/** A grid is walked in steps, and a network in moves. @param {Maze} maze @param {number} count */
export function lengthIn(maze, count) {
  return maze.kind === "grid"
    ? ngettext("%(count)s step", "%(count)s steps", count)
    : ngettext("%(count)s move", "%(count)s moves", count);
}

/** @param {Maze} maze @param {number} place */
export function describePlace(maze, place) {
  const name = nameOf(maze, place);
  const order = rulesOf(maze).checkpoints.indexOf(place) + 1;
  return [
    maze.kind === "grid"
      ? gettext("Place %(name)s.", { name })
      : gettext("Node %(name)s.", { name }),
    maze.entrances.includes(place) && gettext("This is the entrance."),
    maze.goals.includes(place) && gettext("This is the goal."),
    order && gettext("This is checkpoint %(order)s.", { order }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {import("./model.js").Network} network @param {number} number */
export function describeBranch(network, number) {
  const { tail, head, colour, one_way } = network.branches[number];
  const ends = { tail: nameOf(network, tail), head: nameOf(network, head) };
  const words = one_way
    ? gettext("One-way branch from %(tail)s to %(head)s", ends)
    : gettext("Branch between %(tail)s and %(head)s", ends);
  return `${words}${colour ? `, ${colourName(colour)}` : ""}.`;
}

/** @param {import("./model.js").Grid} grid @param {number} square */
export function describeSquare(grid, square) {
  const place = placeOn(grid, square);
  const state = grid.plan[square] ? gettext("Open.") : gettext("Wall.");
  if (place !== null) return `${describePlace(grid, place)} ${grid.thin ? "" : state}`;
  const [y, x] = [Math.floor(square / grid.width), square % grid.width];
  if (x % 2 === y % 2) return gettext("A corner.");
  const name = `${Math.max(0, (y - 1) >> 1)},${Math.max(0, (x - 1) >> 1)}`;
  const sides =
    y % 2
      ? [gettext("Left of %(name)s.", { name }), gettext("Right of %(name)s.", { name })]
      : [gettext("Above %(name)s.", { name }), gettext("Below %(name)s.", { name })];
  return `${sides[x && y ? 1 : 0]} ${state}`;
}

/** The place and its ways on, for someone who cannot see them. @param {Maze} maze @param {number} place */
export function describeJunction(maze, place) {
  const ways = movesFrom(maze, place).map((move) => heading(maze, move));
  const onward = gettext("Ways on: %(ways)s.", { ways: ways.join(", ") || "—" });
  return `${describePlace(maze, place)} ${onward}`;
}

/** @param {Maze} maze @param {Move} move */
export function heading(maze, { from, to, branch }) {
  if (maze.kind === "network") {
    const { colour } = maze.branches[branch];
    return nameOf(maze, to) + (colour ? ` (${colourName(colour)})` : "");
  }
  const [[x, y], [toX, toY]] = [from, to].map(tilesOf(maze).centre);
  return compass(Math.atan2(toX - x, y - toY) / (2 * Math.PI));
}

/** @param {number} bearing clockwise from north, in turns */
export function compass(bearing) {
  const names = [
    gettext("north"),
    gettext("north-east"),
    gettext("east"),
    gettext("south-east"),
    gettext("south"),
    gettext("south-west"),
    gettext("west"),
    gettext("north-west"),
  ];
  return names[(Math.round(bearing * names.length) + names.length) % names.length];
}
