// The generations that the lab remembers, so that going back is a short replay.

import { step } from "../stepper.js";

/** @typedef {import("../snapshot.js").Snapshot} Snapshot */

const RECENT = 64;
const CHECKPOINT_EVERY = 64n;
/** About 60 MB at worst: tiles that did not change are shared. */
const MAX_TILES = 300_000;
const MAX_CHECKPOINTS = 500;

export class Timeline {
  /** @type {Snapshot[]} */
  #recent = [];
  /** @type {Snapshot[]} */
  #checkpoints = [];

  /** @param {Snapshot} start @param {import("../rule.js").Rule} rule */
  constructor(start, rule) {
    this.start = start;
    this.rule = rule;
  }

  /** Keep a generation that was costly to reach. @param {Snapshot} snapshot */
  keep(snapshot) {
    if (!this.#checkpoints.some((kept) => kept.generation === snapshot.generation))
      this.#checkpoints.push(snapshot);
    trim(this.#checkpoints, MAX_CHECKPOINTS);
  }

  /** Keep a generation for a short while. @param {Snapshot} snapshot */
  pass(snapshot) {
    this.#recent.push(snapshot.raster ? { ...snapshot, raster: undefined } : snapshot);
    trim(this.#recent, RECENT);
  }

  /** The latest known snapshot that is not after this generation. @param {bigint} generation */
  before(generation) {
    return [...this.#checkpoints, ...this.#recent].reduce(
      (best, kept) =>
        kept.generation <= generation && kept.generation > best.generation ? kept : best,
      this.start,
    );
  }

  /** Up to `count` generations just before this one, as far as they are remembered.
   * @param {bigint} generation @param {number} count */
  past(generation, count) {
    const known = new Map([this.start, ...this.#recent].map((kept) => [kept.generation, kept.world]));
    const worlds = [];
    for (let world; worlds.length < count && (world = known.get(--generation)); ) worlds.push(world);
    return worlds.reverse();
  }

  /** Get as near to a generation as the browser can in the time.
   * @param {bigint} generation @param {number} milliseconds */
  towards(generation, milliseconds, snapshot = this.before(generation)) {
    if (snapshot.remote || !this.rule.playable) return snapshot;
    const deadline = performance.now() + milliseconds;
    while (snapshot.generation < generation) {
      const { world, origin } = snapshot;
      if (!world.tiles.size) return { generation, world, origin };
      snapshot = { generation: snapshot.generation + 1n, world: step(world, this.rule), origin };
      this.pass(snapshot);
      if (snapshot.generation % CHECKPOINT_EVERY === 0n) this.keep(snapshot);
      if (performance.now() > deadline) break;
    }
    return snapshot;
  }
}

/** Forget the oldest. @param {Snapshot[]} snapshots @param {number} most */
function trim(snapshots, most) {
  const tiles = snapshots[snapshots.length - 1].world.tiles.size;
  const room = Math.max(2, Math.min(most, Math.floor(MAX_TILES / 2 / (tiles + 1))));
  snapshots.splice(0, snapshots.length - room);
}
