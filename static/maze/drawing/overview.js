// A large grid from afar, on canvases beneath the board's SVG. The walls are drawn once, and a frame
// only recolours the floor's pixels, so its cost does not grow with what has been walked.

import { html, svg } from "../../lib/dom.js";
import { sizeOf } from "../model.js";
import { HALO, HUES, INK, MUTED, TEAL, heatOpacity, hue } from "./glyphs.js";
import { STEP } from "./grid.js";

/** @typedef {import("./grid.js").GridPicture} GridPicture */
/** @typedef {import("./glyphs.js").Marks} Marks */

const WALL_PIXELS = 2000;
/** Cells that are not square need several pixels each. */
const SHAPED_FLOOR_PIXELS = 700;
const HEAT = "#1e9bff";
const HEAT_LEVELS = 12;

/** As a pixel of ImageData, in this machine's order of bytes. @param {string} colour */
function pixel(colour, opacity = 1) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, 255 * opacity).buffer)[0];
}

export class Overview {
  #floor = html("canvas");
  #walls = html("canvas");
  #sheet = html("div", {}, this.#floor, this.#walls);
  element = html("div", { class: "maze-overview" }, this.#sheet);
  /** Takes the wall's colour from the theme. Put it inside the SVG. */
  probe = svg("g", { "data-term": "wall" }, svg("path", { fill: INK }));
  /** @type {{colour?: string, islands?: ArrayLike<number>, pixels?: number}} */
  #drawn = {};

  /** @param {GridPicture} picture */
  constructor(picture) {
    this.picture = picture;
    const { tiles, maze } = picture;
    const fine = maze.tiling && maze.tiling !== "square" ? SHAPED_FLOOR_PIXELS / Math.max(tiles.width, tiles.height) : 1;
    const [width, height] = [Math.round(tiles.width * fine), Math.round(tiles.height * fine)];
    Object.assign(this.#floor, { width, height });
    this.image = new ImageData(width, height);
    this.colours = new Uint32Array(sizeOf(maze) + 1);
    /** By pixel: one more than its place. */
    this.places = new Int32Array(width * height).map(
      (_, i) => 1 + tiles.placeAt((((i % width) + 0.5) * tiles.width) / width, ((Math.floor(i / width) + 0.5) * tiles.height) / height),
    );
  }

  /** @param {Marks} marks @param {SVGSVGElement} over */
  paint(marks, over) {
    const scale = this.#align(over);
    this.#paintFloor(marks);
    this.#paintWalls(marks.islands, scale);
  }

  /** Lies under the SVG's picture, whatever its size and view. @param {SVGSVGElement} over @returns {number} pixels to a cell */
  #align(over) {
    const [{ x, y, width, height }, room] = [over.viewBox.baseVal, over.getBoundingClientRect()];
    const scale = Math.min(room.width / width, room.height / height);
    const [left, top] = [(room.width - width * scale) / 2 - x * scale, (room.height - height * scale) / 2 - y * scale];
    const { tiles } = this.picture;
    const sizes = { left, top, width: tiles.width * STEP * scale, height: tiles.height * STEP * scale };
    for (const [name, value] of Object.entries(sizes)) this.#sheet.style.setProperty(name, `${value}px`);
    return STEP * scale;
  }

  /** @param {Marks} marks */
  #paintFloor({ heat, labels = {}, shaded = [], routes = [], trails = [] }) {
    const { colours, places, image } = this;
    const byPlace = colours.fill(0).subarray(1);
    // A number cannot be read from here, but where the wave has been can be seen.
    const labelled = pixel(HEAT, 0.35);
    for (let place = 0; place < byPlace.length; place++) if (labels[place]) byPlace[place] = labelled;
    if (heat) {
      const tones = Array.from({ length: HEAT_LEVELS + 1 }, (_, level) => pixel(HEAT, 1.5 * heatOpacity(level / HEAT_LEVELS)));
      for (let place = 0; place < byPlace.length; place++) {
        if (heat[place] > 0) byPlace[place] = tones[Math.ceil(Math.min(heat[place], 1) * HEAT_LEVELS)];
      }
    }
    /** @param {number[]} chosen @param {number} colour */
    const fill = (chosen, colour) => chosen.forEach((place) => (byPlace[place] = colour));
    fill(shaded, pixel(MUTED, 0.7));
    routes.slice(1).forEach((route) => fill(route.places, pixel(TEAL, 0.55)));
    fill(routes[0]?.places ?? [], pixel(HALO));
    trails.forEach((trail, n) => fill(trail.places, pixel(hue(n))));
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < pixels.length; i++) pixels[i] = colours[places[i]];
    this.#floor.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** Again only for another theme, other islands, or a view twice as near or far. @param {ArrayLike<number> | undefined} islands @param {number} cell */
  #paintWalls(islands, cell) {
    const { tiles, box, pitch } = this.picture;
    const colour = getComputedStyle(this.probe.children[0]).fill;
    const pixels = Math.min(2 ** Math.ceil(Math.log2(Math.max(2, cell * devicePixelRatio))), WALL_PIXELS / Math.max(tiles.width, tiles.height));
    const drawn = this.#drawn;
    if (drawn.colour === colour && drawn.islands === islands && drawn.pixels === pixels) return;
    this.#drawn = { colour, islands, pixels };
    Object.assign(this.#walls, { width: Math.round(tiles.width * pixels), height: Math.round(tiles.height * pixels) });
    const pen = this.#walls.getContext("2d");
    if (!pen || !this.#walls.width) return;
    pen.scale((this.#walls.width * pitch) / (tiles.width * STEP), (this.#walls.height * pitch) / (tiles.height * STEP));
    Object.assign(pen, { lineCap: "square", lineWidth: 0.4 });
    const { lines, blocks } = this.picture.wallPaths(islands, box);
    [colour, ...HUES].forEach((ink, n) => {
      pen.fillStyle = pen.strokeStyle = ink;
      // In small pieces, since stroking a path takes more than linear time.
      for (const piece of lines[n].match(/(?:M[^M]+){1,50}/g) ?? []) pen.stroke(new Path2D(piece));
      for (const piece of blocks[n]?.match(/(?:M[^M]+){1,500}/g) ?? []) pen.fill(new Path2D(piece));
    });
  }
}
