// Drawing on the plane's canvas: cells, grid lines, and outlines of cells and boxes.

import { svg } from "../lib/dom.js";
import { colour } from "../lib/theme.js";
import { countFilled } from "./raster.js";
import { NEWBORN, TRAIL_LENGTH, opacityOf } from "./trail.js";

/** @typedef {import("./camera.js").Area} Area */
/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./camera.js").Frame} Frame */
/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./raster.js").Raster} Raster */

/** From this zoom on, there is room for grid lines and for signs inside cells. */
export const RULED_ZOOM = 2.75;
const BOLD_LINE_EVERY = 10n;
/** A stale view enlarged more than this would fill the screen with one block. */
const MAX_BLOCK = 1024;
/** Each rounded cell is a shape of its own, so a crowd of them is drawn as one image instead. */
const MAX_ROUNDED = 1500;
const MIN_ROUNDED_ZOOM = 2.5;

export class Painter {
  #pixels = document.createElement("canvas");
  #image = new ImageData(1, 1);
  /** By state, or for two states by shade. @type {string[]} */
  #fills = [];
  #palette = new Uint32Array(256);
  /** @type {Record<string, string>} */
  #theme = {};
  width = 0;
  height = 0;

  /** @param {HTMLCanvasElement} canvas @param {Camera} camera */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** A rule's colours are for paper; the page's styles say what they are now.
   * @param {string[]} colours */
  usePalette(colours) {
    const swatches = colours.map((fill) => svg("rect", { fill }));
    const probe = svg("svg", {}, ...swatches);
    this.canvas.after(probe);
    this.#fills = swatches.map((swatch) => getComputedStyle(swatch).fill);
    probe.remove();
    this.#theme = {};
    if (colours.length === 2) {
      this.#fills[NEWBORN] = this.#colour("newborn");
      for (let shade = NEWBORN + 1; shade <= NEWBORN + TRAIL_LENGTH; shade++) {
        const alpha = Math.round(255 * opacityOf(shade));
        this.#fills[shade] = this.#colour("trail") + alpha.toString(16).padStart(2, "0");
      }
    }
    // The canvas reads every notation of a colour, and gives back its four bytes.
    const strip = Object.assign(document.createElement("canvas"), { width: 256, height: 1 });
    const context = /** @type {CanvasRenderingContext2D} */ (strip.getContext("2d"));
    for (let state = 1; state < this.#fills.length; state++) {
      context.fillStyle = this.#fills[state];
      context.fillRect(state, 0, 1, 1);
    }
    this.#palette = new Uint32Array(context.getImageData(0, 0, 256, 1).data.buffer);
  }

  /** @param {Camera} camera @param {import("./camera.js").Size} size */
  begin(camera, size) {
    const { canvas, context } = this;
    [this.camera, this.width, this.height] = [camera, size.width, size.height];
    const [across, down] = [this.width, this.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== across || canvas.height !== down)
      [canvas.width, canvas.height] = [across, down];
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
  }

  /** The cells and the grid. @param {Raster | null} raster @param {Frame} frame */
  board(raster, frame) {
    const isClose = raster && !raster.shift && this.camera.zoom >= MIN_ROUNDED_ZOOM;
    const isRounded = isClose && countFilled(raster.states) <= MAX_ROUNDED;
    if (raster && !isRounded) this.#squareCells(raster);
    this.#grid(frame);
    if (isRounded) this.#roundedCells(raster);
  }

  /** @param {Raster} raster */
  #roundedCells(raster) {
    const { context, camera } = this;
    const [{ scale }, { width, states }, [left, top]] = [camera, raster, this.#place(raster)];
    for (let at = 0; at < states.length; at++) {
      if (!states[at]) continue;
      const [x, y] = [(at % width) + 0.07, Math.floor(at / width) + 0.07];
      context.fillStyle = this.#fills[states[at]];
      context.beginPath();
      context.roundRect(left + x * scale, top + y * scale, 0.86 * scale, 0.86 * scale, 0.23 * scale);
      context.fill();
    }
  }

  /** @param {Raster} raster */
  #squareCells(raster) {
    const { width, height, states } = raster;
    const block = 2 ** (this.camera.zoom + raster.shift);
    if (block > MAX_BLOCK) return;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#pixels, { width, height });
    }
    const [colours, palette] = [new Uint32Array(this.#image.data.buffer), this.#palette];
    for (let at = 0; at < states.length; at++) colours[at] = palette[states[at]];
    this.#pixels.getContext("2d")?.putImageData(this.#image, 0, 0);
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(this.#pixels, ...this.#place(raster), width * block, height * block);
  }

  /** @param {Frame} frame */
  #grid(frame) {
    const { scale, zoom } = this.camera;
    if (zoom < RULED_ZOOM) return;
    const [left, top] = this.#place(frame);
    const [thin, bold] = [new Path2D(), new Path2D()];
    /** @param {bigint} line */
    const pathFor = (line) => (line % BOLD_LINE_EVERY ? thin : bold);
    for (let column = 0; column <= frame.width; column++) {
      pathFor(frame.x + BigInt(column)).rect(Math.round(left + column * scale), 0, 1, this.height);
    }
    for (let row = 0; row <= frame.height; row++) {
      pathFor(frame.y + BigInt(row)).rect(0, Math.round(top + row * scale), this.width, 1);
    }
    this.context.fillStyle = this.#colour("shade");
    this.context.fill(thin);
    this.context.fillStyle = this.#colour("bold-line");
    this.context.fill(bold);
  }

  /** @param {Area} area @param {string} ink A colour's name in the theme.
   * @param {{dashed?: boolean, tinted?: boolean}} [style] */
  outline(area, ink, { dashed = false, tinted = false } = {}) {
    const { context } = this;
    const [left, top] = this.#clipped(area);
    const [right, bottom] = this.#clipped({ x: area.x + area.width, y: area.y + area.height });
    context.save();
    context.fillStyle = context.strokeStyle = this.#colour(ink);
    context.lineWidth = 2;
    context.setLineDash(dashed ? [6, 4] : []);
    context.strokeRect(left, top, right - left, bottom - top);
    context.globalAlpha = 0.15;
    if (tinted) context.fillRect(left, top, right - left, bottom - top);
    context.restore();
  }

  /** A letter or a sign inside a cell. @param {Point} cell @param {string} sign @param {string} ink */
  sign(cell, sign, ink) {
    const { context, camera } = this;
    const [left, top] = this.#place(cell);
    context.font = `bold ${0.8 * camera.scale}px sans-serif`;
    [context.textAlign, context.textBaseline] = ["center", "middle"];
    context.fillStyle = this.#colour(ink);
    context.fillText(sign, left + camera.scale / 2, top + 0.54 * camera.scale);
  }

  /** Lines of text, centred on a place so many cells from a corner.
   * @param {Point} corner @param {number} x @param {number} y @param {string} text
   * @param {number} size In pixels. @param {number} opacity */
  label(corner, x, y, text, size, opacity) {
    const { context, camera } = this;
    const [left, top] = this.#place(corner);
    context.save();
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    [context.font, context.lineWidth, context.globalAlpha] = [`${size}px sans-serif`, size / 4, opacity];
    [context.fillStyle, context.strokeStyle] = [this.#colour("action"), this.#colour("paper")];
    text.split("\n").forEach((line, row) => {
      const [across, down] = [left + x * camera.scale, top + y * camera.scale + row * size];
      context.strokeText(line, across, down);
      context.fillText(line, across, down);
    });
    context.restore();
  }

  /** @param {Point} cell @returns {[number, number]} */
  #place(cell) {
    const [right, down] = this.camera.placeOf(cell);
    return [right + this.width / 2, down + this.height / 2];
  }

  /** Dashing a line that runs far off the screen would take for ever. @param {Point} cell */
  #clipped(cell) {
    const [x, y] = this.#place(cell);
    return [Math.min(Math.max(x, -9), this.width + 9), Math.min(Math.max(y, -9), this.height + 9)];
  }

  /** @param {string} name */
  #colour(name) {
    return (this.#theme[name] ??= colour(name, this.canvas.parentElement ?? undefined));
  }
}
