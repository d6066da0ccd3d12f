// A shaped maze's picture, as in drawing/tiles.py.

import { gettext } from "../../lib/i18n.js";
import { columnsOf, isOpen, rowsOf } from "../model.js";
import { describePlace } from "../words.js";
import { tag } from "./glyphs.js";
import { GridPicture, STEP, WALL_COLOURS, wallColour } from "./grid.js";
import { distance } from "./lines.js";

/** @typedef {import("../model.js").Point} Point */
/** @typedef {import("../board.js").Target} Target */
/** @typedef {import("./lines.js").Box} Box */

/** Paths are drawn in half cells, like a rectangle's walls, so that one style fits both. */
const UNIT = STEP / 2;
const BENDS = 48;

/** @param {import("../model.js").Grid} grid */
export const pictureOfGrid = (grid) => (grid.tiling ? new ShapedPicture(grid) : new GridPicture(grid));

/** @param {Point} point */
const written = ([x, y]) => `${Math.round(x * 200) / 100} ${Math.round(y * 200) / 100}`;
/** @param {Point} end @param {number} radius */
const sideTo = (end, radius) =>
  radius ? `A${2 * Math.abs(radius)} ${2 * Math.abs(radius)} 0 0 ${+(radius > 0)} ${written(end)}` : `L${written(end)}`;

class ShapedPicture extends GridPicture {
  /** @param {number} place @returns {Target} */
  placeTarget(place) {
    return { place, at: this.pointOf(place) };
  }

  /** @param {Point} point @param {boolean} passages @returns {Target | null} */
  targetAt(point, passages) {
    const place = this.tiles.placeAt(point[0] / STEP, point[1] / STEP);
    if (place < 0 || !isOpen(this.maze, place)) return null;
    const doors = passages ? this.#doors(place) : [];
    return doors.sort((a, b) => distance(a.at, point) - distance(b.at, point))[0] ?? this.placeTarget(place);
  }

  /** The nearest place, or door, that lies roughly that way. @param {Target} from @param {Point} heading @param {boolean} passages */
  targetBeyond({ at: [x, y] }, [right, down], passages) {
    const near = this.placesIn({ x, y, width: 0, height: 0 });
    const targets = near.flatMap((place) => (passages ? this.#doors(place) : [this.placeTarget(place)]));
    const costs = targets.map(({ at }) => {
      const [ahead, aside] = [(at[0] - x) * right + (at[1] - y) * down, Math.abs((at[0] - x) * down - (at[1] - y) * right)];
      return ahead > 1 && aside < 2 * ahead ? ahead + 1.5 * aside : Infinity;
    });
    const least = Math.min(...costs);
    return least < Infinity ? targets[costs.indexOf(least)] : null;
  }

  /** @param {Target} target */
  describe({ place, square }) {
    if (square !== undefined) return this.maze.plan[square] ? gettext("Open.") : gettext("Wall.");
    return place === undefined ? gettext("Empty ground.") : describePlace(this.maze, place);
  }

  /** @param {number[]} places @param {string} fill @param {number} opacity */
  floor(places, fill, opacity) {
    const outlines = places.map((place) => {
      const sides = this.tiles.sides(place);
      const rest = sides.map(({ radius }, n) => sideTo(sides[(n + 1) % sides.length].corner, radius));
      return `M${written(sides[0].corner)}${rest.join("")}`;
    });
    return places.length ? tag("path", { d: outlines.join(""), fill, opacity, transform: `scale(${UNIT})` }) : "";
  }

  /** @param {ArrayLike<number> | undefined} islands @param {Box} view */
  wallPaths(islands, view) {
    const { maze } = this;
    const lines = WALL_COLOURS.map(() => "");
    for (const place of this.placesIn(view)) {
      const sides = this.tiles.sides(place);
      sides.forEach(({ to, door, corner, radius }, n) => {
        if (to >= 0 && to < place && isOpen(maze, to)) return;
        const [colour, count] = [wallColour(islands, door), sides.length];
        if (!maze.plan[door]) lines[colour] += `M${written(corner)}${sideTo(sides[(n + 1) % count].corner, radius)}`;
        // Between two open doors a post may stand alone.
        else if (maze.plan[sides[(n + count - 1) % count].door]) lines[colour] += `M${written(corner)}h0`;
      });
    }
    return { lines, blocks: [], corners: [] };
  }

  /** From centre to centre, and round a ring rather than across it. @param {number[]} places */
  line(places) {
    const [columns, middle] = [columnsOf(this.maze), rowsOf(this.maze) * STEP];
    return places.flatMap((place, i) => {
      const [end, before] = [this.pointOf(place), places[i - 1] ?? place];
      if (this.maze.tiling !== "round" || Math.floor(before / columns) !== Math.floor(place / columns)) return [end];
      const [[x, y], [toX, toY]] = [this.pointOf(before), end].map((point) => point.map((n) => n - middle));
      const turn = Math.atan2(x * toY - y * toX, x * toX + y * toY);
      const pieces = Math.ceil((Math.abs(turn) / (2 * Math.PI)) * BENDS - 1e-6);
      /** @type {Point[]} */
      const bends = [];
      for (let n = 1; n < pieces; n++) {
        const [cos, sin] = [Math.cos((turn * n) / pieces), Math.sin((turn * n) / pieces)];
        bends.push([middle + x * cos - y * sin, middle + x * sin + y * cos]);
      }
      return [...bends, end];
    });
  }

  /** Those between two cells, since the outer wall always stands. @param {number} place @returns {Target[]} */
  #doors(place) {
    const sides = this.tiles.sides(place);
    return sides.flatMap(({ to, door, corner: [x, y] }, n) => {
      const [farX, farY] = sides[(n + 1) % sides.length].corner;
      return to >= 0 && isOpen(this.maze, to) ? [{ square: door, at: [(x + farX) * UNIT, (y + farY) * UNIT] }] : [];
    });
  }
}
