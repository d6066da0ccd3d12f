// The signs that grids and networks share, as markup. The server's are in drawing/glyphs.py.

import { outline, transform } from "./lines.js";

/** @typedef {import("../model.js").Point} Point */
/** @typedef {import("../model.js").Way} Way */
/** @typedef {import("./lines.js").Spot} Spot */
/** @typedef {Record<string, string | number | undefined>} Attributes */
/**
 * What can be drawn over a maze: the fields of `Marks` in drawing/marks.py, and `wrong`, which
 * rings places in red.
 * @typedef {{routes?: Way[], numbered?: boolean, trails?: Way[], heat?: Record<number, number>,
 *   labels?: Record<number, string>, shaded?: number[], islands?: ArrayLike<number>, faces?: number[][],
 *   tints?: Record<number, string>, lit?: number[], lit_branches?: number[], chalk?: Way, closed?: number[],
 *   arrivals?: Record<number, string[]>, walker?: number | null, ends?: boolean, wrong?: number[]}} Marks
 */

// The colours on paper. On a screen, pictures.css and ../css/colours.css replace them.
export const PAPER = "#FBF8F1";
export const LINE = "#D9D2C0";
export const MUTED = "#565C69";
export const INK = "#1F2430";
export const ACTION = "#1D5FD1";
export const RIGHT = "#17663A";
export const WRONG = "#A8320A";
export const HALO = "#F2C230";
export const TEAL = "#3FB8A0";
export const HUES = [ACTION, WRONG, TEAL, "#9B59C7", "#D9822B", RIGHT, "#D4589B", "#8A8F2A"];
export const MAX_NUMBERS = 60;
export const STAR = "M0-15 4.4-5.6 14.6-4.4 7 2.7 9 12.8 0 7.8-9 12.8-7 2.7-14.6-4.4-4.4-5.6Z";
const [EYES, SMILE] = ["M-4.5-4.5v2M4.5-4.5v2", "M-5 4.5q5 4.5 10 0"];

/** @param {number} number */
export const hue = (number) => HUES[number % HUES.length];
/** @param {number} heat */
export const heatOpacity = (heat) => 0.1 + 0.5 * Math.min(heat, 1);
/** @param {string | number} words */
const escaped = (words) => `${words}`.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {string} name @param {Attributes} attributes @param {string[]} children */
export function tag(name, attributes, ...children) {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key.replaceAll("_", "-")}="${escaped(value)}"`,
  );
  return `<${name}${written.join("")}>${children.join("")}</${name}>`;
}

/** @param {string} words @param {Point} at @param {number} size @param {Attributes} more */
export function text(words, [x, y], size, more = {}) {
  const centred = { text_anchor: "middle", dominant_baseline: "central" };
  return tag("text", { x, y, font_size: size, fill: INK, ...centred, ...more }, escaped(words));
}

/** A group that a term in the prose can light up. @param {string} name @param {string[]} children */
export const part = (name, children) => tag("g", { data_term: name }, children.join(""));

/** @param {string} d @param {string} colour @param {number} width @param {Attributes} more */
export function stroke(d, colour, width, more = {}) {
  return d && tag("path", { d, fill: "none", stroke: colour, stroke_width: width, ...more });
}

/** @param {Point[][][]} routes @param {number} width */
export function halos([first = [], ...others], width) {
  return (
    part("other-route", [stroke(outline(others.flat()), TEAL, width * 0.62, { opacity: 0.55 })]) +
    part("route", [stroke(outline(first), HALO, width, { opacity: 0.8 })])
  );
}

/** @param {string} words @param {Point} at */
export function chip(words, [x, y], edge = HALO) {
  const half = Math.max(9.5, 3.7 * words.length + 4);
  const box = { x: x - half, y: y - 9.5, width: 2 * half, height: 19, rx: 9.5 };
  const ground = tag("rect", { ...box, fill: PAPER, stroke: edge, stroke_width: 2 });
  return ground + text(words, [x, y], 12, { font_weight: 600 });
}

/** A sign that can be put at any point, in any size. @param {string} term @param {string[]} shapes */
function movable(term, ...shapes) {
  return (/** @type {Point} */ [x, y], size = 1) =>
    tag("g", { data_term: term, transform: `translate(${x} ${y}) scale(${size})` }, ...shapes);
}

export const entrance = movable(
  "entrance",
  tag("circle", { r: 13, fill: RIGHT, stroke: PAPER, stroke_width: 2 }),
  tag("path", { d: "M-4-7 8 0-4 7Z", fill: PAPER }),
);
export const goal = movable("goal", tag("path", { d: STAR, fill: WRONG, stroke: PAPER, stroke_width: 1.5 }));
export const walker = movable(
  "walker",
  tag("circle", { r: 14, fill: ACTION, stroke: PAPER, stroke_width: 2 }),
  stroke(EYES, PAPER, 4) + stroke(SMILE, PAPER, 2),
);

/** @param {Point} at @param {number} r @param {string} colour */
export function ring([cx, cy], r, colour, width = 4) {
  return tag("circle", { cx, cy, r, fill: "none", stroke: colour, stroke_width: width });
}

/** @param {Spot} spot @param {number} marks */
export function tally(spot, marks) {
  if (marks > 3) return chip(`${marks}`, [spot.x, spot.y], ACTION);
  const strokes = Array.from({ length: marks }, (_, i) => `M${5 * i - 2.5 * (marks - 1)}-8v16`);
  const d = strokes.join("");
  return tag("g", { transform: transform(spot) }, stroke(d, PAPER, 6), stroke(d, ACTION, 2.5));
}

/** @param {Spot} spot */
export function cross(spot) {
  const d = "M-7-7 7 7M-7 7 7-7";
  return tag("g", { transform: transform(spot) }, stroke(d, PAPER, 8), stroke(d, WRONG, 4));
}

/** How often each value occurs. @template T @param {T[]} values */
export function counted(values) {
  /** @type {Map<T, number>} */
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
