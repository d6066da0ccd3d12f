// Short movements over a board that has already been drawn. None is made under reduced motion.

import { prefersReducedMotion, svg } from "../lib/dom.js";
import { HALO, STAR } from "./drawing/glyphs.js";
import { GridPicture } from "./drawing/grid.js";
import { length } from "./drawing/lines.js";

/** @typedef {import("./board.js").MazeBoard} MazeBoard */

const MS_A_STEP = 70;
const MAX_MS = 1400;
const MAX_STEPS = 1000;
const STARS = 12;

/** Draws the last steps of a grid's route, with its walker at the head.
 * @param {MazeBoard} board @param {number[]} places of those steps @returns {number} milliseconds */
export function runAlong(board, places) {
  const [{ picture }, steps] = [board, places.length - 1];
  if (prefersReducedMotion() || !(picture instanceof GridPicture) || steps < 1 || steps > MAX_STEPS) return 0;
  const duration = Math.min(MS_A_STEP * steps, MAX_MS);
  const points = places.map((place) => picture.pointOf(place));
  const [endX, endY] = points[steps];
  const translate = points.map(([x, y]) => `${x - endX}px ${y - endY}px`);
  board.querySelector("[data-term=walker]")?.animate({ translate }, duration);
  const route = board.querySelector("[data-term=route] > path");
  if (route instanceof SVGPathElement) {
    const whole = route.getTotalLength();
    const before = Math.max(0, whole - length(picture.line(places)));
    route.animate({ strokeDasharray: [`${before} ${whole}`, `${whole} ${whole}`] }, duration);
  }
  return duration;
}

/** Stars fly out from the cursor. @param {MazeBoard} board @param {number} delay in milliseconds */
export function celebrate(board, delay) {
  if (prefersReducedMotion()) return;
  const [[x, y], reach] = [board.cursor.at, Math.min(board.view.width, board.view.height) / 2];
  for (let n = 0; n < STARS; n++) {
    const star = svg("path", { d: STAR, fill: HALO, opacity: 0 });
    /** @param {number} far @param {number} size */
    const at = (far, size) =>
      `translate(${x}px, ${y}px) rotate(${n / STARS}turn) translate(${far}px) scale(${size})`;
    const keyframes = {
      transform: [at(0, 0), at(reach * (n % 2 ? 1 : 0.6), reach / 120)],
      opacity: [1, 1, 1, 0],
    };
    board.querySelector("svg")?.append(star);
    star.animate(keyframes, { delay, duration: 900, easing: "ease-out" }).onfinish = () => star.remove();
  }
}

/** The walker asks to be touched. @param {MazeBoard} board */
export function hop(board) {
  if (prefersReducedMotion()) return;
  const walker = board.querySelector("[data-term=walker]");
  walker?.animate({ translate: ["0 0", "0 -9px", "0 0"] }, { duration: 400, iterations: 3, easing: "ease-out" });
}
