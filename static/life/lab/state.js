// The lab's model: a start, its rule, and the generation being looked at.
// It fires "change" when that changes, "edit" when the start does, and "jump" while a job runs.

import { currentPuzzle, labData } from "../../lib/lab.js";
import { Latest } from "../../lib/latest.js";
import { request } from "../../lib/server.js";
import { ORIGIN, fetchPlayed, fetchSnapshot, snapshotOf } from "../snapshot.js";
import { inPhase } from "../background.js";
import { writeRle } from "../rle.js";
import { Rule } from "../rule.js";
import { World } from "../world.js";
import { NO_REMARKS, asComments } from "./remarks.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("../snapshot.js").Snapshot} Snapshot */
/** @typedef {import("../../lib/server.js").Watching & {signal: AbortSignal}} Watching */
/** @typedef {import("./remarks.js").Remarks} Remarks */
/** `table` is the text of an uploaded rule file.
 * @typedef {{timeline: Timeline, now: Snapshot, table: string, remarks: Remarks}} State */

/** Further than this, the worker's HashLife is quicker than stepping here. */
const MAX_BROWSER_STEPS = 5000n;
const FEW_STEPS = 100n;
const STEPPING_MILLISECONDS = 300;
/** An embedded lab has no worker to turn to. */
const EMBEDDED_STEPPING_MILLISECONDS = 4000;
const MAX_EMBEDDED_STEPS = 5_000_000n;
const FRAME_MILLISECONDS = 12;
/** A quicker answer from the server's player needs no progress bar. */
const PATIENCE_MILLISECONDS = 800;

export class LabState extends EventTarget {
  /** The running jump's progress from 0 to 1; null when there is none. @type {number | null} */
  progress = null;
  /** Called before each edit that can be undone. */
  remember = () => {};
  /** What is in view, for the server to draw. @type {() => import("../camera.js").Frame} */
  frame = () => ({ ...ORIGIN, shift: 0, width: 1, height: 1 });
  #state;
  #opened;
  #opensOnDemo;
  #jump = new Latest();

  /** @param {boolean} opensOnDemo Whether the user asked for no pattern, and was given one. */
  constructor(opensOnDemo) {
    super();
    this.#opensOnDemo = opensOnDemo;
    const { puzzle } = labData();
    const now = snapshotOf(puzzle, savedAs() ?? {});
    const timeline = new Timeline(now, new Rule(puzzle.rule));
    /** @type {State} */
    const state = { timeline, now, table: puzzle.rule_table ?? "", remarks: puzzle.remarks };
    this.#state = this.#opened = state;
  }

  get now() {
    return this.#state.now;
  }

  /** Whether the board still holds the pattern that a new lab opens on, untouched. */
  get isDemo() {
    return this.#opensOnDemo && isSameStart(this.#state, this.#opened);
  }

  get rule() {
    return this.#state.timeline.rule;
  }

  get playsInBrowser() {
    return !this.now.remote && this.rule.playable;
  }

  get state() {
    return this.#state;
  }

  /** @param {State} state */
  set state(state) {
    const edited = !isSameStart(state, this.#state);
    if (edited) this.stop();
    this.#state = state;
    this.dispatchEvent(new Event("change"));
    if (edited) this.dispatchEvent(new Event("edit"));
  }

  /** The start as text; null while the server's own copy will do. */
  get source() {
    const { start } = this.#state.timeline;
    return isSameStart(this.#state, this.#opened) || start.remote ? null : this.#text(start);
  }

  /** A start that stays on the server can change its rule only by these. */
  get settings() {
    const { timeline, table } = this.#state;
    if (isSameStart(this.#state, this.#opened)) return labData().settings;
    return timeline.start.remote ? { rule: this.rule.name, rule_table: table || null } : {};
  }

  /** The generation on the board, as the server takes a puzzle. */
  async shownPuzzle() {
    const { now } = this;
    if (!now.generation) return currentPuzzle();
    const job = now.remote && (now.job ?? (await this.#watched((watching) => this.#jobAt(now, watching))));
    const source = job ? await (await request(`/r/${job}/files/puzzle`)).blob() : this.#text(now);
    return { ...currentPuzzle(), source, settings: {} };
  }

  /** @param {Snapshot} snapshot */
  #text({ world, origin, generation }) {
    const { remarks, table } = this.#state;
    const counted = BigInt(remarks.generation) + generation;
    return asComments(remarks) + writeRle(world, this.rule, origin, counted) + table;
  }

  /** @param {Partial<Remarks>} changes */
  remark(changes) {
    this.state = { ...this.#state, remarks: { ...this.#state.remarks, ...changes } };
  }

  clear() {
    this.remember();
    this.edit(World.EMPTY, ORIGIN);
    this.remark(NO_REMARKS);
  }

  /** What is drawn becomes generation 0. @param {World} world */
  edit(world, origin = this.now.origin) {
    const { bounds } = this.rule;
    world = inPhase(world, this.now.world, this.rule);
    this.#begin({ generation: 0n, world: bounds ? world.within(bounds) : world, origin }, this.rule);
  }

  /** The cells on the board go on under another rule. @param {Rule} rule */
  changeRule(rule, table = this.rule.onPlane.name === rule.onPlane.name ? this.#state.table : "") {
    this.remember();
    const start = this.now.remote ? this.#state.timeline.start : this.now;
    const world = fitToRule(start.world, this.rule, rule);
    this.#begin({ ...start, job: undefined, generation: 0n, world }, rule, table);
  }

  /** @param {Snapshot} start @param {Rule} rule */
  #begin(start, rule, table = this.#state.table) {
    const remarks = { ...this.#state.remarks, generation: "0" };
    this.state = { timeline: new Timeline(start, rule), now: start, table, remarks };
  }

  /** For playing: as far towards a generation as fits in one frame. @param {bigint} generation */
  run(generation) {
    const { timeline, now } = this.#state;
    this.state = { ...this.#state, now: timeline.towards(generation, FRAME_MILLISECONDS, now) };
  }

  /** Whether a generation is a few steps from one that the browser holds. @param {bigint} generation */
  isNear(generation) {
    const known = this.#state.timeline.before(generation);
    return generation - known.generation <= (known.remote ? 0n : FEW_STEPS);
  }

  /** In the browser if that is quick, or else in a worker. A pattern that stays on the server is
   * played there instead, if it is within `reach` of a known generation.
   * @param {bigint} generation */
  async goTo(generation, reach = -1n) {
    this.stop();
    const { timeline } = this.#state;
    const known = timeline.before(generation);
    let snapshot = this.#stepInBrowser(generation);
    // The server may have forgotten what it played.
    const wasPlayed = snapshot?.remote?.subject.after;
    if (wasPlayed || (!snapshot && known.remote && generation - known.generation <= reach)) {
      return this.playOnServer(generation);
    }
    if (!snapshot) {
      snapshot = await this.#watched((watching) => this.#jumpOnServer(generation, watching));
      timeline.keep(snapshot);
    }
    this.state = { ...this.#state, now: snapshot };
  }

  /** @param {bigint} generation */
  async playOnServer(generation) {
    const now = await this.#watched((watching) => this.#played(generation, watching), PATIENCE_MILLISECONDS);
    this.#state.timeline.pass(now);
    this.state = { ...this.#state, now };
  }

  /** Give up the jump that is under way. */
  stop() {
    this.#jump.withdraw();
    this.#report(null);
  }

  /** @param {bigint} generation */
  #stepInBrowser(generation, milliseconds = STEPPING_MILLISECONDS, farthest = MAX_BROWSER_STEPS) {
    const { timeline } = this.#state;
    if (generation - timeline.before(generation).generation > farthest) return null;
    const reached = timeline.towards(generation, milliseconds);
    return reached.generation === generation ? reached : null;
  }

  /** Work on the server, with a progress bar after so many milliseconds. `stop` cancels it.
   * @template T @param {(watching: Watching) => Promise<T>} work */
  async #watched(work, patience = 0) {
    const signal = this.#jump.begin();
    const onProgress = (/** @type {number} */ fraction) => signal.aborted || this.#report(fraction);
    if (patience) setTimeout(() => onProgress(this.progress ?? 0), patience);
    else onProgress(0);
    try {
      const result = await work({ signal, onProgress });
      signal.throwIfAborted();
      return result;
    } finally {
      if (!signal.aborted) this.stop();
    }
  }

  /** @param {bigint} generation @param {Watching} watching @returns {Promise<Snapshot>} */
  async #jumpOnServer(generation, watching) {
    const { timeline } = this.#state;
    const { embedded } = labData();
    const gen = String(generation);
    const saved = timeline === this.#opened.timeline && labData().origin;
    const known = saved && (await fetchSnapshot(saved, { tool: "last-jump", gen }, watching));
    if (known) timeline.keep(known);
    const stepped = embedded
      ? this.#stepInBrowser(generation, EMBEDDED_STEPPING_MILLISECONDS, MAX_EMBEDDED_STEPS)
      : known && this.#stepInBrowser(generation);
    if (stepped) return stepped;
    const nearest = timeline.before(generation);
    if (embedded && nearest.remote && generation - nearest.generation <= MAX_EMBEDDED_STEPS) {
      return this.#played(generation, watching);
    }
    return /** @type {Snapshot} */ (await fetchSnapshot(currentPuzzle(), { gen }, watching));
  }

  /** @param {bigint} generation @param {Watching} watching */
  async #played(generation, watching) {
    const { timeline } = this.#state;
    const known = timeline.before(generation);
    const saved = timeline === this.#opened.timeline ? savedAs() : null;
    // The server plays only what it has stored, and a start's rule may have been changed since.
    const stored = known === timeline.start ? saved : known.remote?.subject;
    const subject = stored ?? { job: known.job ?? (await this.#jobAt(known, watching)) };
    return fetchPlayed(subject, known.generation, generation, this.frame(), watching);
  }

  /** A job whose result is this snapshot. @param {Snapshot} snapshot @param {Watching} watching */
  async #jobAt({ generation }, watching) {
    return String((await fetchSnapshot(currentPuzzle(), { gen: String(generation) }, watching))?.job);
  }

  /** @param {number | null} progress */
  #report(progress) {
    this.progress = progress;
    this.dispatchEvent(new Event("jump"));
  }
}

/** @param {State} one @param {State} other */
function isSameStart(one, other) {
  return one.timeline === other.timeline && one.remarks === other.remarks;
}

/** The revision that was opened, as a query. */
function savedAs() {
  const { origin } = labData();
  return origin && { puzzle: origin.puzzle, revision: String(origin.revision) };
}

/** Without states that the new rule lacks, and moved onto its grid if it would stick out.
 * @param {World} world @param {Rule} old @param {Rule} rule */
function fitToRule(world, old, rule) {
  if (rule.drawnStates < old.states) {
    /** @param {number} state */
    const fitted = (state) => (rule.drawnStates > 2 && state < rule.states ? state : Number(old.counts(state)));
    world = world.mapped(([x, y, state]) => [x, y, fitted(state)]);
  }
  const box = world.box;
  if (!rule.bounds || !box || world.within(rule.bounds).equals(world)) return world;
  return world.moved(-box.x - (box.width >> 1), -box.y - (box.height >> 1)).within(rule.bounds);
}
