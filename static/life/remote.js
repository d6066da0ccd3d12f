// Asking the server about a pattern that stays there. The other side is viewport.py.

import { showError } from "../lib/announce.js";
import { gettext } from "../lib/i18n.js";
import { TEMPORARY, request } from "../lib/server.js";

/** @typedef {import("./camera.js").Frame} Frame */
/** @typedef {import("./raster.js").Raster} Raster */
/** @typedef {import("../lib/server.js").Watching} Watching */
/** Its `job`, or `puzzle` and `revision`; and perhaps how many generations `after` that.
 * @typedef {Record<string, string>} Subject */

/** Keeps this page's place in the server's queue. */
const PAGE = Math.random().toString(36).slice(2);
const NOT_YET = 202;
const [FIRST_RETRY_MS, SLOWEST_RETRY_MS] = [250, 4000];
/** While a pattern plays, its next frame brings the new view sooner than asking would. */
const NEXT_FRAME_MS = 300;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Asks until the server is ready, through any lost connection.
 * @param {string} route @param {Subject} subject @param {object} place @param {Watching} [watching] */
export async function askAbout(route, subject, place, { signal, onProgress } = {}) {
  const query = new URLSearchParams({ ...subject, ...place, ...(subject.after && { page: PAGE }) });
  /** @type {Element | null} */
  let toast = null;
  try {
    for (let retry = FIRST_RETRY_MS; ; ) {
      try {
        const reply = await request(`/lab/life/${route}/?${query}`, undefined, signal);
        const body = await reply.arrayBuffer();
        if (reply.status !== NOT_YET) return { body, headers: reply.headers };
        const { seconds, reached } = JSON.parse(new TextDecoder().decode(body));
        toast?.remove();
        toast = null;
        if (reached) onProgress?.(Number(reached) / Number(subject.after));
        await sleep(1000 * seconds);
      } catch (error) {
        // A reply that is cut off halfway is a TypeError.
        if (!(error instanceof TypeError || (error instanceof Error && error.cause === TEMPORARY))) throw error;
        if (!toast) showError(gettext("The site is not answering. Trying again…"));
        toast ??= document.querySelector(".toast");
        await sleep((retry = Math.min(2 * retry, SLOWEST_RETRY_MS)));
      }
    }
  } finally {
    toast?.remove();
  }
}

/** @param {Subject} subject @param {Frame} frame @param {Watching} watching */
export async function fetchWindow(subject, frame, watching) {
  const { body, headers } = await askAbout("window", subject, frame, watching);
  return { raster: { ...frame, states: new Uint8Array(body) }, headers };
}

/** @param {Frame} frame */
const nameOf = ({ x, y, shift, width, height }) => [x, y, shift, width, height].join();

/** Asks the server for one view at a time, and always next for the latest. */
export class RemoteView {
  #asked;
  #busy;
  #closed = new AbortController();

  /** @param {Subject} subject @param {Raster | null} raster A view that came with a played generation.
   * @param {() => void} arrived */
  constructor(subject, raster, arrived) {
    this.subject = subject;
    /** The last view to arrive, which stands in until the next. */
    this.raster = raster;
    this.arrived = arrived;
    this.#asked = raster && nameOf(raster);
    this.#busy = Boolean(raster);
    if (raster) sleep(NEXT_FRAME_MS).then(() => this.#finish());
  }

  /** Returns whether there is nothing more to wait for. @param {Frame} frame */
  want(frame) {
    if (!this.#busy && nameOf(frame) !== this.#asked) this.#fetch(frame);
    return !this.#busy || (this.raster !== null && nameOf(frame) === nameOf(this.raster));
  }

  close() {
    this.#closed.abort();
  }

  /** @param {Frame} frame */
  async #fetch(frame) {
    [this.#busy, this.#asked] = [true, nameOf(frame)];
    try {
      this.raster = (await fetchWindow(this.subject, frame, { signal: this.#closed.signal })).raster;
    } catch (error) {
      showError(error);
    }
    this.#finish();
  }

  #finish() {
    this.#busy = false;
    if (!this.#closed.signal.aborted) this.arrived();
  }
}
