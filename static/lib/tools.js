// Asks the server what a lab's tool shows, and runs the jobs that the answer needs.
// The other side is recreations/labs/presenting.py.

import { Latest } from "./latest.js";
import { downloadFrom, requestJson, runJob } from "./server.js";

/** A puzzle, and a link's query that names a tool and its parameters.
 * @typedef {import("./server.js").About & {view: string}} ToolRequest */

// A scrubber dragged through a game must not use up the reader's share of requests.
const PACE_MS = 220;
const FREE_REQUESTS = 4;
const MAX_CACHED = 300;

/**
 * The tool's presentation, with the ids of the `jobs` that were run for it.
 * `onPartial` gets what the tool can show while a job is still running.
 * @param {string} kind @param {ToolRequest} request
 * @param {import("./server.js").Watching} [watching] @returns {Promise<any>}
 */
export async function runTool(kind, request, { signal, onProgress, onPartial } = {}) {
  const { view, ...puzzle } = request;
  /** @type {string[]} */
  const jobs = [];
  const present = (/** @type {string[]} */ ids) => requestJson(`/lab/${kind}/tool/`, { ...request, jobs: ids.join() }, signal);
  /** @param {import("./server.js").Job} job */
  const showPartial = async ({ id }) => {
    const reply = await present([...jobs, id]).catch(() => null); // the whole answer is still to come
    if (reply && !reply.needs && !signal?.aborted) onPartial?.({ ...reply, jobs: [...jobs, id] });
  };
  for (;;) {
    const reply = await present(jobs);
    signal?.throwIfAborted();
    if (!reply.needs) return { ...reply, jobs };
    const { analysis, source, params, settings } = reply.needs;
    onProgress?.(0);
    const about = source ? { source } : puzzle;
    const watching = { signal, onProgress, onPartial: onPartial && showPartial };
    jobs.push((await runJob(analysis, about, { ...params, ...settings }, watching)).id);
  }
}

/** Saves the frame that the view names as a picture.
 * @param {string} kind @param {ToolRequest} request @param {string} format @param {string[]} jobs */
export function downloadFrame(kind, request, format, jobs = []) {
  return downloadFrom(`/lab/${kind}/tool/`, { ...request, format, jobs: jobs.join() });
}

/** For a board that asks at every move: it caches, paces, and drops all but the latest request.
 * @template T */
export class ToolClient {
  /** @type {Map<string, T>} */
  #cache = new Map();
  #latest = new Latest();
  #due = 0;

  /** @param {string} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** @param {ToolRequest} request */
  cached(request) {
    return this.#cache.get(JSON.stringify(request));
  }

  /** @param {ToolRequest} request @param {T} presentation */
  store(request, presentation) {
    if (this.#cache.size >= MAX_CACHED) this.#cache.clear();
    this.#cache.set(JSON.stringify(request), presentation);
  }

  /** Drops the pending request, and cancels its job. */
  stop() {
    this.#latest.withdraw();
  }

  /** Rejects with an AbortError when another request takes its place.
   * @param {ToolRequest} request @param {(fraction: number) => void} onProgress
   * @param {(presentation: T) => void} [onPartial] @returns {Promise<T>} */
  async run(request, onProgress, onPartial) {
    const signal = this.#latest.begin();
    const wait = this.#due - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    signal.throwIfAborted();
    this.#due = Math.max(this.#due, performance.now() - FREE_REQUESTS * PACE_MS) + PACE_MS;
    const presentation = await runTool(this.kind, request, { signal, onProgress, onPartial });
    this.store(request, presentation);
    return presentation;
  }
}
