// Animations side by side, all at the same frame.

import { tag } from "../drawing/glyphs.js";
import { pictureOfGrid } from "../drawing/tiles.js";
import { valueAt, intervalFor, marksAt, shapeAt, unpacked } from "../animation.js";
import { load, placeNamed } from "../model.js";

/** @typedef {import("../model.js").Maze} Maze */
/** @typedef {import("../animation.js").Animation} Animation */
/** @typedef {import("./viewer.js").Viewer} Viewer */

const MORPH_MS = 130;

export class Player {
  /** @param {Viewer} viewer @param {Maze} maze @param {Animation[]} animations */
  constructor(viewer, maze, animations) {
    this.viewer = viewer;
    this.mazes = animations.map((animation) => (animation.maze ? load(animation.maze) : maze));
    this.animations = animations.map((animation, n) => unpacked(animation, this.mazes[n]));
    for (const animation of this.animations) {
      animation.named_routes?.forEach(({ names, branches }, frame) => {
        const places = names.map((name) => placeNamed(maze, name));
        (animation.keyframes ??= {})[frame] = { routes: [{ places, branches }] };
      });
    }
    this.panes = viewer.setPanes(this.mazes);
    this.last = Math.max(...animations.map((animation) => animation.last));
    this.opening = Math.max(...animations.map((animation) => animation.opening));
    const morphs = Object.keys(animations[0].shapes ?? {}).length > 0;
    this.interval = morphs ? MORPH_MS : intervalFor(this.last);
    if (animations.length > 1)
      this.panes.forEach((pane, n) => (pane.title.textContent = animations[n].title ?? ""));
  }

  /** @param {number} frame */
  seek(frame) {
    this.panes.forEach((pane, n) => {
      const [animation, maze] = [this.animations[n], this.mazes[n]];
      const shape = shapeAt(animation, frame);
      if (maze.kind === "grid") pane.board.backdrop = shape ? fadingWalls(maze, animation, frame) : "";
      pane.board.show(shape ?? maze, marksAt(animation, frame));
      this.viewer.showMessage(valueAt(animation.captions, frame) ?? "", "", pane);
    });
  }
}

/** The walls fade while the network lies still on them. @param {import("../model.js").Grid} grid @param {Animation} animation @param {number} frame */
function fadingWalls(grid, { shapes = {} }, frame) {
  const opacity = 0.7 * (1 - frame / Number(Object.keys(shapes)[1]));
  const picture = pictureOfGrid(grid);
  return opacity > 0 ? tag("g", { opacity }, picture.draw({ ends: false }, picture.box)) : "";
}
