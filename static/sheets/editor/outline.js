// A sheet as the editor holds it. recreations/sheets/editor/outline.py turns it into Markdown and back.

import { gettext, ngettext, pgettext } from "../../lib/i18n.js";

/**
 * @typedef {object} Block
 * @property {string} kind
 * @property {string[]} names
 * @property {Record<string, string>} options
 * @property {string} body As it was written. It is kept while the four fields below still match it.
 * @property {string} wording
 * @property {string[]} choices
 * @property {string[]} accepted
 * @property {string} why
 */
/** @typedef {{title: string, continues: boolean, blocks: Block[]}} Step */
/** @typedef {{title: string, front_matter: string, steps: Step[]}} Outline The first step is the introduction. */
/** @typedef {{source: string | null, outline: Outline | null}} Content One of the two may be out of date, and is then null. */
/** @typedef {{line: number | null, code: string, message: string}} Fault */
/** @typedef {{line: number, digest: string, fault: Fault | null}} StepReport */
/** @typedef {{version: number, points: number, steps: StepReport[], fault: Fault | null, labels: Record<string, Label>}} Report */
/** @typedef {{title: string, kind: string, picture?: string, badge?: string}} Label How the editor shows what a block names. */

export const QUESTIONS = ["exercise", "challenge", "answer", "poll", "explain"];

/** @type {Record<string, {name: string, icon: string}>} */
export const KINDS = {
  text: { name: pgettext("sheet block", "Text"), icon: "contents" },
  exercise: { name: pgettext("sheet block", "Exercise"), icon: "dice" },
  puzzle: { name: pgettext("sheet block", "Puzzle"), icon: "grid" },
  figure: { name: pgettext("sheet block", "Figure"), icon: "play" },
  challenge: { name: pgettext("sheet block", "Challenge"), icon: "trophy" },
  answer: { name: pgettext("sheet block", "Short answer"), icon: "right" },
  poll: { name: pgettext("sheet block", "Poll"), icon: "people" },
  explain: { name: pgettext("sheet block", "Explain why"), icon: "draw" },
  predict: { name: pgettext("sheet block", "Prediction"), icon: "hint" },
  reading: { name: pgettext("sheet block", "Reading"), icon: "book" },
  teacher: { name: pgettext("sheet block", "Teacher's notes"), icon: "lock" },
};

/** @param {string} kind @param {Partial<Block>} [given] @returns {Block} */
export function newBlock(kind, given) {
  const hasChoices = kind === "poll" || kind === "predict";
  /** @type {Block["options"]} */
  const options = kind === "predict" ? { answer: "1" } : {};
  return { kind, names: [], options, body: "", wording: "", choices: hasChoices ? ["", ""] : [], accepted: [], why: "", ...given };
}

/** @param {Step} step */
export const questionOf = ({ blocks }) => blocks.find(({ kind }) => QUESTIONS.includes(kind));

/** The block that a step is known by. @param {Step} step */
export function mainBlock(step) {
  const { blocks } = step;
  return questionOf(step) ?? blocks.find(({ kind }) => kind !== "text" && kind !== "teacher") ?? blocks.at(0);
}

/** @param {Block} block */
export const pointsOf = ({ kind, options }) => options.points ?? (kind === "poll" ? "0" : "1");

/** @param {Block} block */
export const isShared = ({ options }) => ["yes", "true", "1"].includes(options.same?.toLowerCase());

/** @param {number | string} count */
export const inPoints = (count) => ngettext("%(count)s point", "%(count)s points", Number(count) || 0);

/** The keys of its labels, as in recreations/sheets/editor/catalogue.py. @param {Block} block */
export function labelKeys({ kind, names, options }) {
  const puzzle = (/** @type {string} */ id) => `puzzle:${id}:${options.revision ?? ""}`;
  if (kind === "puzzle") return [puzzle(names[0])];
  const details = kind === "figure" ? Object.entries(options).map(([name, value]) => ` ${name}=${value}`) : [];
  const keys = names.map((name) => `${kind}:${name}${details.sort().join("")}`);
  return options.puzzle ? [...keys, puzzle(options.puzzle)] : keys;
}

/** A step's title, or else its first words without their marks. @param {Step} step */
export function headline(step) {
  const shown = [questionOf(step), ...step.blocks].find((block) => block?.kind !== "teacher" && block?.wording.trim());
  return (step.title.trim() || (shown?.wording ?? "").slice(0, 300))
    .replace(/!\[(.*?)\]\(.*?\)/g, (_, words) => words || gettext("Picture"))
    .replace(/\[(.*?)\](?:\(.*?\)|\{.*?\})/g, "$1")
    .replace(/\\frac\{(.*?)\}\{(.*?)\}/g, "$1/$2")
    .replace(/\{(\w*)\}/g, "$1")
    .replace(/[*$`\\]|^\s*(?:[#>-]+) /gm, "")
    .trim();
}

/** @template T @param {T[]} list @param {number} from @param {number} to */
export function move(list, from, to) {
  list.splice(to, 0, ...list.splice(from, 1));
}
