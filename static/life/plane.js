// <life-plane>: a window on the endless plane, which pans and zooms. It fires "life-view" when the
// user has moved it, and "life-drawn" after each frame.

import { showError } from "../lib/announce.js";
import { html } from "../lib/dom.js";
import { watchGestures } from "../lib/gestures.js";
import { formatNumber, gettext } from "../lib/i18n.js";
import { CLOSE_UP, Camera } from "./camera.js";
import { ORIGIN, areaOf, snapshotOf, nearestTo } from "./snapshot.js";
import { Painter, RULED_ZOOM } from "./painter.js";
import { rasterOf, withTrail } from "./raster.js";
import { RemoteView } from "./remote.js";
import { hasManyColours } from "./rule.js";
import { wantsTrail } from "./trail.js";
import { signOf } from "./words.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./raster.js").Raster} Raster */
/** @typedef {import("./snapshot.js").Snapshot} Snapshot */
/** @typedef {import("../lib/gestures.js").Stroke} Stroke */

const MIN_TRAIL_ZOOM = 2;

export class LifePlane extends HTMLElement {
  canvas = html("canvas", { tabindex: 0, role: "application", "aria-label": this.dataset.label });
  /** What is on the screen. @type {Raster | null} */
  raster = null;
  /** Draws over the cells. @type {(painter: Painter) => void} */
  overlay = () => {};
  /** Up to so many generations before the one shown, the oldest first.
   * @type {(generations: number) => import("./world.js").World[]} */
  past = () => [];
  /** Lets a tool take a drag. @type {(x: number, y: number) => Stroke | null} */
  press = () => null;

  #camera = Camera.at(ORIGIN, CLOSE_UP);
  #painter = new Painter(this.canvas, this.#camera);
  #snapshot = snapshotOf({ population: "0", box: null }, {});
  /** @type {{colours: string[], family?: string}} */
  #style = { colours: [] };
  /** @type {RemoteView | null} */
  #remote = null;
  /** Stays on the screen until the server sends the view of another generation. @type {Raster | null} */
  #painted = null;
  #frame = 0;
  /** Remembered, since measuring in each frame would lay the page out twice.
   * @type {import("./camera.js").Size | null} */
  #drawnSize = null;

  constructor() {
    super();
    watchGestures(this.canvas, {
      pan: (dx, dy) => this.moveCamera(this.#camera.panned(-dx, -dy)),
      zoom: (factor, x, y) =>
        this.moveCamera(this.#camera.zoomed(Math.log2(factor), ...this.#centred(x, y))),
      fit: () => this.fit(),
      press: (_, x, y) => this.press(x, y),
    });
    new ResizeObserver(() => {
      this.#drawnSize = null;
      this.redraw();
    }).observe(this);
    // A page is printed before the next frame.
    matchMedia("print").addEventListener("change", () => {
      this.#recolour();
      this.#draw();
    });
  }

  /** The zoom buttons' actions, by their names. */
  get actions() {
    return {
      closer: () => this.moveCamera(this.#camera.zoomed(1)),
      farther: () => this.moveCamera(this.#camera.zoomed(-1)),
      fit: () => this.fit(),
      zoomToNearest: () => this.zoomToNearest(this.#camera.cellAt(0, 0)),
    };
  }

  get camera() {
    return this.#camera;
  }

  /** Setting it is not the user's doing, so it fires no event. */
  set camera(camera) {
    this.#camera = camera;
    this.redraw();
  }

  get size() {
    return { width: this.clientWidth, height: this.clientHeight };
  }

  get frame() {
    return this.#camera.frame(this.#drawnSize ?? this.size);
  }

  /** The scale in words, where cells are too small to see. */
  get scale() {
    if (this.#camera.zoom >= 0) return "";
    const cells = formatNumber(BigInt(Math.round(1 / this.#camera.scale)));
    return gettext("Cells across one pixel: %(cells)s.", { cells });
  }

  /** @param {Snapshot} snapshot @param {{colours: string[], family?: string}} style */
  show(snapshot, style) {
    if (!this.canvas.isConnected) this.replaceChildren(this.canvas);
    if (snapshot.remote?.subject !== this.#remote?.subject) {
      this.#remote?.close();
      this.#remote = snapshot.remote
        ? new RemoteView(snapshot.remote.subject, snapshot.raster ?? null, () => this.redraw())
        : null;
    }
    this.#snapshot = snapshot;
    if (style !== this.#style) {
      this.#style = style;
      this.classList.toggle("life-colours", hasManyColours(style));
      this.#recolour();
    }
    this.redraw();
  }

  /** @param {Camera} camera */
  moveCamera(camera) {
    this.camera = camera;
    this.dispatchEvent(new Event("life-view", { bubbles: true }));
  }

  fit() {
    this.moveCamera(Camera.fitting(areaOf(this.#snapshot), this.size));
  }

  /** Close up on the live cells nearest to this one. @param {Point} cell */
  async zoomToNearest(cell) {
    const found = await nearestTo(this.#snapshot, cell).catch(showError);
    if (found) this.moveCamera(Camera.at(found, Math.max(this.#camera.zoom, CLOSE_UP)));
  }

  /** @param {number} x @param {number} y Pixels from the top left. */
  cellAt(x, y) {
    return this.#camera.cellAt(...this.#centred(x, y));
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #recolour() {
    if (this.canvas.isConnected) this.#painter.usePalette(this.#style.colours);
    this.redraw();
  }

  #draw() {
    this.#frame = 0;
    const size = (this.#drawnSize ??= this.size);
    if (!this.canvas.isConnected || !size.width || !size.height) return;
    const [painter, frame] = [this.#painter, this.#camera.frame(size)];
    this.ariaBusy = String(this.#remote !== null && !this.#remote.want(frame));
    this.raster = this.#remote
      ? this.#remote.raster
      : rasterOf(this.#snapshot.world, this.#snapshot.origin, frame);
    painter.begin(this.#camera, size);
    if (this.raster) this.#painted = this.#shaded(this.raster);
    painter.board(this.#painted, frame);
    if (this.raster && this.#style.family === "von-neumann") this.#drawSigns(this.raster);
    this.overlay(painter);
    this.dispatchEvent(new Event("life-drawn", { bubbles: true }));
  }

  /** @param {Raster} raster */
  #shaded(raster) {
    const { world, origin, remote } = this.#snapshot;
    const fits = !remote && this.#style.colours.length === 2 && this.#camera.zoom >= MIN_TRAIL_ZOOM;
    return fits && wantsTrail() ? withTrail(raster, world, origin, this.past) : raster;
  }

  /** @param {Raster} raster */
  #drawSigns({ x, y, shift, width, states }) {
    if (shift || this.#camera.zoom < RULED_ZOOM + 0.5) return;
    states.forEach((state, at) => {
      const cell = state && { x: x + BigInt(at % width), y: y + BigInt(Math.floor(at / width)) };
      if (cell) this.#painter.sign(cell, signOf(state), "paper");
    });
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  #centred(x, y) {
    return [x - this.clientWidth / 2, y - this.clientHeight / 2];
  }
}

customElements.define("life-plane", LifePlane);
