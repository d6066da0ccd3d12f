// A grid's picture. Only what is in view is drawn; from far away it is an Overview, or pixels.

import { columnsOf, isOpen, movesFrom, placeOn, rowAndColumn, rowsOf, sizeOf, squareOf } from "../model.js";
import { tilesOf } from "../tilings.js";
import { describeSquare } from "../words.js";
import * as glyphs from "./glyphs.js";
import { ACTION, INK, MUTED, WRONG, chip, part, ring, stroke, tag } from "./glyphs.js";
import { along, distance, outline } from "./lines.js";

/** @typedef {import("../model.js").Grid} Grid */
/** @typedef {import("../model.js").Point} Point */
/** @typedef {import("../model.js").Way} Way */
/** @typedef {import("../board.js").Target} Target */
/** @typedef {import("./glyphs.js").Marks} Marks */
/** @typedef {import("./lines.js").Box} Box */

export const STEP = 40;
const MARGIN = 14;
const HALO_WIDTH = 16;
/** With more places than this in view, a frame cannot be drawn shape by shape in time. */
const MAX_SHAPES = 4200;
/** A larger maze is never played step by step, so plain pixels will do for it. */
const MAX_OVERVIEW = 401 * 401;
const MAX_SQUARES = 60_000;
const MAX_STEPS = 3000;
const ROUTE_RESOLUTION = 250;
const MAX_LABELLED_SIDE = 32;
const HEAT_LEVELS = 12;

export const WALL_COLOURS = [INK, ...glyphs.HUES];

/** Its number among those. @param {ArrayLike<number> | undefined} islands @param {number} square */
export function wallColour(islands, square) {
  const piece = islands?.[square] ?? 1;
  return piece > 1 ? 1 + ((piece - 2) % glyphs.HUES.length) : 0;
}

export class GridPicture {
  #pixels = "";
  /** @type {{islands?: ArrayLike<number>, view?: Box, markup: string}} An animation keeps them for every frame. */
  #drawnWalls = { markup: "" };
  /** @type {{view?: Box, places: number[]}} */
  #seen = { places: [] };
  /** @type {number | undefined} */
  #count;

  /** @param {Grid} grid */
  constructor(grid) {
    this.maze = grid;
    /** The side of a square of the plan. */
    this.pitch = grid.thin ? STEP / 2 : STEP;
    this.tiles = tilesOf(grid);
    const [width, height] = [this.tiles.width * STEP, this.tiles.height * STEP];
    const margin = MARGIN * (grid.tiling ? Math.max(1, Math.max(width, height) / STEP / MAX_LABELLED_SIDE) : 1);
    this.box = { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
    this.sight = (grid.thin ? 1.45 : 2.4) * STEP;
  }

  /** @param {number} place @returns {Point} */
  pointOf(place) {
    const [x, y] = this.tiles.centre(place);
    return [x * STEP, y * STEP];
  }

  /** Those in view, and a little beyond. @param {Box} view */
  placesIn(view) {
    if (this.#seen.view === view) return this.#seen.places;
    const { maze, tiles } = this;
    const [left, right] = [view.x / STEP - 2, (view.x + view.width) / STEP + 2];
    const [top, bottom] = [view.y / STEP - 2, (view.y + view.height) / STEP + 2];
    const [rows, columns, places] = [rowsOf(maze), columnsOf(maze), /** @type {number[]} */ ([])];
    // Only in a rectangle do rows and columns say where a place is.
    const [north, south, west, east] = maze.tiling ? [0, rows, 0, columns] : [top, bottom, left, right].map(Math.floor);
    for (let row = Math.max(0, north); row <= Math.min(south, rows - 1); row++) {
      for (let place = row * columns + Math.max(0, west); place <= row * columns + Math.min(east, columns - 1); place++) {
        if (!isOpen(maze, place)) continue;
        const [x, y] = tiles.centre(place);
        if (x > left && x < right && y > top && y < bottom) places.push(place);
      }
    }
    this.#seen = { view, places };
    return places;
  }

  /** Whether the walls and the floor are left to an Overview. @param {Box} view */
  wantsOverview(view) {
    const { maze } = this;
    if (!maze.tiling && maze.plan.length > MAX_OVERVIEW) return false;
    this.#count ??= maze.tiling ? this.placesIn(this.box).length : sizeOf(maze);
    return Math.min(this.#count, (view.width * view.height) / STEP ** 2) > MAX_SHAPES;
  }

  /** @param {number} place @returns {Target} */
  placeTarget(place) {
    return this.#target(squareOf(this.maze, place));
  }

  /** @param {Point} point @param {boolean} passages Whether thin walls can be picked too. */
  targetAt([x, y], passages) {
    const grid = this.maze;
    const column = Math.min(columnsOf(grid) - 1, Math.max(0, Math.floor(x / STEP)));
    const row = Math.min(rowsOf(grid) - 1, Math.max(0, Math.floor(y / STEP)));
    const [right, down] = [x / STEP - column - 0.5, y / STEP - row - 0.5];
    if (Math.max(Math.abs(right), Math.abs(down)) > 1) return null;
    const square = squareOf(grid, row * columnsOf(grid) + column);
    if (!passages || !grid.thin) return this.#target(square);
    const sideways = Math.abs(right) > Math.abs(down);
    return this.#target(square + (sideways ? Math.sign(right) : Math.sign(down || 1) * grid.width));
  }

  /** @param {Target} from @param {Point} heading @param {boolean} passages */
  targetBeyond({ square = 0 }, [right, down], passages) {
    const { width, height, thin } = this.maze;
    const stride = thin && !passages ? 2 : 1;
    const [x, y] = [(square % width) + stride * right, Math.floor(square / width) + stride * down];
    return x < 0 || y < 0 || x >= width || y >= height ? null : this.#target(y * width + x);
  }

  /** @param {Target} target */
  describe({ square = 0 }) {
    return describeSquare(this.maze, square);
  }

  /** @param {Marks} marks @param {Box} view */
  draw(marks, view) {
    const { routes = [], trails = [], walker = null } = marks;
    const span = Math.max(view.width, view.height) / STEP;
    const size = Math.max(1, span / MAX_LABELLED_SIDE);
    const near = span <= MAX_LABELLED_SIDE + 1;
    const signs = marks.ends === false ? [] : this.#ends(size);
    const figure = walker === null ? "" : glyphs.walker(this.pointOf(walker), size);
    const faults = (marks.wrong ?? []).map((place) => ring(this.pointOf(place), 16, WRONG));
    if (this.wantsOverview(view)) return [...signs, ...faults, figure].join("");
    const far =
      (view.width * view.height) / this.pitch ** 2 > MAX_SQUARES && !this.maze.tiling &&
      this.maze.plan.length > MAX_OVERVIEW;
    const seen = far ? [] : this.placesIn(view);
    const { labels = {}, shaded = [] } = marks;
    const isSeen = new Set(seen);
    return [
      far ? this.#raster(view) : "",
      part("heat", this.#heat(marks.heat ?? {}, seen)),
      part("dead-end", [this.floor(shaded.filter((place) => isSeen.has(place)), MUTED, 0.45)]),
      glyphs.halos(
        routes.map((route) => this.#lines(route, view)),
        Math.max(HALO_WIDTH, 5 * size),
      ),
      far ? "" : this.#walls(marks.islands, view),
      part(
        "trail",
        trails.map((way, n) => stroke(outline(this.#lines(way, view)), glyphs.hue(n), 10)),
      ),
      ...signs,
      ...(near && routes.length && marks.numbered !== false ? this.#numbers(routes[0]) : []),
      ...trails
        .slice(0, glyphs.MAX_NUMBERS)
        .map((trail, n) => chip(`${n + 1}`, this.pointOf(trail.places[0]), glyphs.hue(n))),
      part("mark", near && marks.chalk ? this.#chalk(marks.chalk, new Set(marks.closed), seen) : []),
      part(
        "node",
        (marks.lit ?? []).map((place) => ring(this.pointOf(place), 12, ACTION)),
      ),
      ...faults,
      ...(near ? seen : []).map((place) => (labels[place] ? this.#label(place, labels[place]) : "")),
      figure,
    ].join("");
  }

  /** @param {number} square @returns {Target} */
  #target(square) {
    const { width, thin } = this.maze;
    const shift = thin ? 0 : 0.5;
    const [x, y] = [(square % width) + shift, Math.floor(square / width) + shift];
    const place = placeOn(this.maze, square) ?? undefined;
    return { square, place, at: [x * this.pitch, y * this.pitch] };
  }

  /** One path for each level, however many places have it. @param {Record<number, number>} heat @param {number[]} places */
  #heat(heat, places) {
    /** @type {number[][]} */
    const levels = [];
    for (const place of places) {
      if (heat[place]) (levels[Math.ceil(heat[place] * HEAT_LEVELS)] ??= []).push(place);
    }
    return levels.map((alike, level) =>
      level ? this.floor(alike, ACTION, glyphs.heatOpacity(level / HEAT_LEVELS)) : "",
    );
  }

  /** @param {number[]} places @param {string} fill @param {number} opacity */
  floor(places, fill, opacity) {
    const corners = places.map((place) => rowAndColumn(this.maze, place));
    const d = corners.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("");
    return d && tag("path", { d, fill, opacity, transform: `scale(${STEP})` });
  }

  /** @param {ArrayLike<number> | undefined} islands @param {Box} view */
  #walls(islands, view) {
    if (this.#drawnWalls.view !== view || this.#drawnWalls.islands !== islands) {
      this.#drawnWalls = { islands, view, markup: this.#drawWalls(islands, view) };
    }
    return this.#drawnWalls.markup;
  }

  /**
   * For each of WALL_COLOURS, the `d` of the thin walls, the thick ones and the rounded corners.
   * @param {ArrayLike<number> | undefined} islands @param {Box} view
   * @returns {{lines: string[], blocks: string[], corners: string[]}}
   */
  wallPaths(islands, view) {
    const { plan, width, height, thin } = this.maze;
    const left = Math.max(0, Math.floor(view.x / this.pitch) - 1);
    const top = Math.max(0, Math.floor(view.y / this.pitch) - 1);
    const right = Math.min(width, Math.ceil((view.x + view.width) / this.pitch) + 2);
    const bottom = Math.min(height, Math.ceil((view.y + view.height) / this.pitch) + 2);
    const [lines, blocks, corners] = [0, 1, 2].map(() => WALL_COLOURS.map(() => ""));
    const isNear = Math.max(right - left, bottom - top) <= 2 * MAX_LABELLED_SIDE + 1;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (plan[y * width + x]) continue;
        const colour = wallColour(islands, y * width + x);
        if (!thin) blocks[colour] += `M${x} ${y}h1v1h-1z`;
        else if (x & y & 1) blocks[colour] += `M${x - 1} ${y - 1}h2v2h-2z`;
        else if (x & 1) lines[colour] += `M${x - 1} ${y}h2`;
        else if (y & 1) lines[colour] += `M${x} ${y - 1}v2`;
        else if (this.#isAlone(y * width + x)) lines[colour] += `M${x} ${y}h0`;
        if (thin && isNear && y & 1 && !(x & 1)) corners[colour] += this.#corners(x, y);
      }
    }
    return { lines, blocks, corners };
  }

  /** Whether no wall covers this post. One on the rim is always drawn. @param {number} post */
  #isAlone(post) {
    const { plan, width } = this.maze;
    return [-width, -1, 1, width].every((step) => plan[post + step] !== 0) || (post + 1) % width < 2;
  }

  /** @param {ArrayLike<number> | undefined} islands @param {Box} view */
  #drawWalls(islands, view) {
    const { lines, blocks, corners } = this.wallPaths(islands, view);
    const transform = `scale(${this.pitch})`;
    const [outer, ...inner] = WALL_COLOURS.map(
      (fill, n) =>
        (blocks[n] ? tag("path", { d: blocks[n], fill, transform }) : "") +
        stroke(lines[n], fill, (n ? 8 : 5) / this.pitch, { transform }) +
        stroke(corners[n] ?? "", fill, (n ? 8 : 5) / this.pitch, { transform, display: "none" }),
    );
    return part("wall", [outer]) + part("island", inner);
  }

  /**
   * An arc in each corner that this upright wall makes with another. Only a screen's styles show them.
   * @param {number} x @param {number} y
   */
  #corners(x, y) {
    const { plan, width } = this.maze;
    let d = "";
    for (const dx of [-1, 1]) {
      for (const dy of [-1, 1]) {
        const isCorner = x - dx > 0 && x - dx < width && !plan[(y + dy) * width + x - dx];
        if (isCorner) d += `M${x} ${y}a1 1 0 0 ${+(dx === dy)} ${-dx} ${dy}`;
      }
    }
    return d;
  }

  /** @param {Box} view */
  #raster(view) {
    const { plan, width, height, thin } = this.maze;
    if (!this.#pixels) {
      const image = new ImageData(width, height);
      for (let i = 0; i < plan.length; i++)
        if (!plan[i]) image.data.set([150, 96, 31, 255], 4 * i);
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.getContext("2d")?.putImageData(image, 0, 0);
      this.#pixels = canvas.toDataURL();
    }
    const corner = thin ? -this.pitch / 2 : 0;
    const box = { x: corner, y: corner, width: width * this.pitch, height: height * this.pitch };
    const sharp = view.width / this.pitch < 600;
    return tag("image", {
      href: this.#pixels,
      ...box,
      image_rendering: sharp ? "pixelated" : "auto",
    });
  }

  /** Its corners. @param {number[]} places */
  line(places) {
    const turns = places.filter((place, i) => place - places[i - 1] !== places[i + 1] - place);
    return turns.map((place) => this.pointOf(place));
  }

  /** Each step in view once, however often it was taken. @param {number[]} places @param {Box} view */
  #stretches(places, view) {
    const size = sizeOf(this.maze);
    const [isSeen, taken] = [new Uint8Array(size), new Set()];
    for (const place of this.placesIn(view)) isSeen[place] = 1;
    /** @type {number[][]} */
    const stretches = [];
    for (let i = 1, end = -1; i < places.length; i++) {
      if (!isSeen[places[i]]) continue;
      const step = Math.min(places[i - 1], places[i]) * size + Math.max(places[i - 1], places[i]);
      if (taken.has(step)) continue;
      taken.add(step);
      if (end !== i - 1) stretches.push([places[i - 1]]);
      stretches[stretches.length - 1].push(places[(end = i)]);
    }
    return stretches.map((stretch) => this.line(stretch));
  }

  /**
   * Of a very long way, only the stretches in view; in a huge maze no finer than a pixel or so.
   * @param {Way} way @param {Box} view
   */
  #lines({ places }, view) {
    if (places.length <= MAX_STEPS) return [this.line(places)];
    if (sizeOf(this.maze) <= MAX_OVERVIEW) return this.#stretches(places, view);
    const { x, y, width, height } = view;
    const grain = Math.max(width, height) / ROUTE_RESOLUTION;
    /** @type {Point[][]} */
    const lines = [[]];
    for (const place of places) {
      const [point, line] = [this.pointOf(place), lines[lines.length - 1]];
      const seen =
        Math.abs(point[0] - x - width / 2) < width && Math.abs(point[1] - y - height / 2) < height;
      if (!seen && line.length) lines.push([]);
      if (seen && (!line.length || distance(point, line[line.length - 1]) > grain))
        line.push(point);
    }
    return lines;
  }

  /** @param {number} size */
  #ends(size) {
    return [
      ...this.maze.entrances.map((place) => glyphs.entrance(this.pointOf(place), size)),
      ...this.maze.goals.map((place) => glyphs.goal(this.pointOf(place), size)),
    ];
  }

  /** @param {Way} route */
  #numbers({ places }) {
    const moves = places.length - 1;
    const every = moves <= 30 ? 1 : moves <= 150 ? 5 : 10;
    if (moves > every * glyphs.MAX_NUMBERS) return [];
    return places.map((place, step) =>
      step && step < moves && step % every === 0 ? chip(`${step}`, this.pointOf(place)) : "",
    );
  }

  /** Only at forks. @param {Way} walk @param {Set<number>} closed @param {number[]} seen */
  #chalk({ places, branches = [] }, closed, seen) {
    const isFork = new Uint8Array(sizeOf(this.maze));
    for (const place of seen) isFork[place] = +(movesFrom(this.maze, place).length > 2);
    /** @type {Map<number, {ends: number[], count: number, branch: number}>} By the step's places: a corridor may be one branch. */
    const steps = new Map();
    for (let i = 0; i < branches.length; i++) {
      const [from, to] = [places[i], places[i + 1]];
      if (!isFork[from] && !isFork[to]) continue;
      const key = Math.min(from, to) * isFork.length + Math.max(from, to);
      const step = steps.get(key) ?? { ends: [from, to], count: 0, branch: branches[i] };
      step.count++;
      steps.set(key, step);
    }
    return [...steps.values()].map(({ ends, count, branch }) => {
      const [from, to] = ends.map((place) => this.pointOf(place));
      const spot = along([from, to], distance(from, to) / 2);
      return closed.has(branch) ? glyphs.cross(spot) : glyphs.tally(spot, count);
    });
  }

  /** @param {number} place @param {string} words */
  #label(place, words) {
    const [x, y] = this.pointOf(place);
    const isEnd = this.maze.entrances.includes(place) || this.maze.goals.includes(place);
    if (isEnd) return chip(words, [x + 9, y + 11], INK);
    return glyphs.text(words, [x, y], Math.min(18, 56 / words.length));
  }
}
