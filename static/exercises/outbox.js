/**
 * The site's one outbox. An answer stays in the browser's storage until the server has it, and is
 * sent by whichever page is open, in the order in which it was made, and only as its own user.
 */
import { emit } from "../lib/dom.js";
import { askBeforeLeaving, onLastChance } from "../lib/leaving.js";
import { adoptsGuest, hasUserChanged, onSessionChange, pageUser } from "../lib/session.js";
import { keep, keysOf, recall } from "../lib/storage.js";
import { Failure, ask } from "./server.js";

/**
 * See Letter in recreations/classroom/work/answering.py. `key` is empty for an unchecked draft.
 * @typedef {{answer: any, variant: string, tab: string, base: number, serial: number, key: string}} Letter
 * @typedef {{id: string, title: string, page: string, url: string}} Task
 * @typedef {{task: Task, letter: Letter, madeAt: number | null, order: number}} Entry
 * `madeAt` is by this device's clock, and null if it is not known.
 */

export const PREFIX = "outbox:";
export const OWN_PREFIX = `${PREFIX}${pageUser}:`;
const RETRIES_MS = [1000, 2000, 4000, 8000];
/** Time for the tab that made an entry to send it first. */
const OTHER_TAB_MS = 3000;
/** A draft that is refused so has nothing left to be a draft of. */
const OBSOLETE = ["variant", "solved"];

/** Each check has a place of its own, so tabs cannot overwrite one another's. @param {Entry} entry */
const keyOf = ({ task, letter }) => `${OWN_PREFIX}${task.id}:${letter.key || `draft-${letter.tab}`}`;

/** @param {Task} task */
const sentKeyOf = (task) => `sent:${pageUser}:${task.id}`;

/** @param {Entry} one @param {Entry | null | undefined} other */
export const isSame = (one, other) =>
  Boolean(other && keyOf(one) === keyOf(other) && one.letter.serial === other.letter.serial);

/**
 * Events: `delivered` (detail: entry, reply), `failed` (detail: entry, failure), and `change` after
 * each round of sending. A listener that has shown the reply cancels `delivered`.
 */
class Outbox extends EventTarget {
  /** This page's own entries: it needs their replies, and storage may be full. @type {Map<string, Entry>} */
  #own = new Map();
  /** @type {Map<string, {entry: Entry, failure: Failure}>} */
  #failures = new Map();
  /** @type {WeakSet<Entry>} */
  #unstored = new WeakSet();
  #failedRounds = 0;
  #isSending = false;
  #isWantedAgain = false;
  #timer = 0;

  constructor() {
    super();
    if (adoptsGuest) adoptVisitors();
    onSessionChange(() => this.send());
    addEventListener("online", () => this.send());
    addEventListener("pageshow", ({ persisted }) => persisted && this.send());
    addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && this.sendIn(OTHER_TAB_MS));
    onLastChance(() => this.#sendOnLeaving());
    askBeforeLeaving(() => this.isOnlyInMemory && !hasUserChanged());
  }

  /** The user's entries, oldest first. @returns {Entry[]} */
  get entries() {
    const found = new Map(this.#own);
    for (const key of keysOf(OWN_PREFIX)) {
      /** @type {Entry | null} */
      const stored = recall(key);
      if (stored?.letter && stored.letter.serial > (found.get(key)?.letter.serial ?? -1)) found.set(key, stored);
    }
    return [...found.values()].sort((one, other) => one.order - other.order);
  }

  /** Whether closing this page would lose an answer. */
  get isOnlyInMemory() {
    return [...this.#own.values()].some((entry) => this.#unstored.has(entry));
  }

  /** Takes out the draft that this tab last delivered. @param {Task} task @returns {Entry | null} */
  takeSent(task) {
    const entry = recall(sentKeyOf(task), "sessionStorage");
    keep(sentKeyOf(task), null, "sessionStorage");
    return entry;
  }

  /** Why the last try to send it failed. @param {Entry} entry */
  failureOf(entry) {
    const last = this.#failures.get(keyOf(entry));
    return last && isSame(entry, last.entry) ? last.failure : null;
  }

  /**
   * A letter takes the place of the same tab's draft, and of nothing else.
   * @param {Task} task @param {Letter} letter @param {number | null} madeAt
   */
  put(task, letter, madeAt) {
    const entry = { task, letter, madeAt, order: (this.entries.at(-1)?.order ?? 0) + 1 };
    this.#own.set(keyOf(entry), entry);
    if (!keep(keyOf(entry), entry)) this.#unstored.add(entry);
    if (letter.key) this.remove({ ...entry, letter: { ...letter, key: "" } });
    return entry;
  }

  /** This page will get the entry's reply, even if another tab sends it first. @param {Entry} entry */
  follow(entry) {
    this.#own.set(keyOf(entry), entry);
  }

  /** A newer draft in the same place stays. @param {Entry} entry */
  remove(entry) {
    const key = keyOf(entry);
    const isNewer = (/** @type {Entry | undefined} */ other) => other && other.letter.serial > entry.letter.serial;
    if (!isNewer(this.#own.get(key))) this.#own.delete(key);
    if (!isNewer(recall(key))) keep(key, null);
    this.#failures.delete(key);
  }

  /** @param {number} delay */
  sendIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  async send() {
    this.#isWantedAgain = this.#isSending;
    if (this.#isSending) return;
    this.#isSending = true;
    /** Attempts are counted in order, so a task's later entries wait for one that has failed. */
    const blocked = new Set();
    try {
      for (let entry; (entry = this.#next(blocked)); ) {
        if (!(await this.#deliver(entry))) blocked.add(entry.task.id);
      }
    } finally {
      this.#isSending = false;
    }
    this.#failedRounds = blocked.size ? this.#failedRounds + 1 : 0;
    const pause = RETRIES_MS[Math.min(this.#failedRounds, RETRIES_MS.length) - 1];
    if (blocked.size) this.sendIn(this.#isWantedAgain ? 0 : pause);
    emit(this, "change", {});
  }

  /** What the site has refused is kept, and tried again by the next page. @param {Set<string>} blocked */
  #next(blocked) {
    if (pageUser && hasUserChanged()) return undefined;
    return this.entries.find((entry) => !blocked.has(entry.task.id) && this.failureOf(entry)?.isTemporary !== false);
  }

  /** False if it has to be tried again. @param {Entry} entry */
  async #deliver(entry) {
    const reply = await post(entry).catch((/** @type {Failure} */ failure) => failure);
    if (!(reply instanceof Failure)) {
      // The next page may have been drawn before this draft arrived, so it must still find it here.
      keep(sentKeyOf(entry.task), entry.letter.key ? null : entry, "sessionStorage");
      this.remove(entry);
      emit(this, "delivered", { entry, reply });
      return true;
    }
    if (!entry.letter.key && OBSOLETE.includes(reply.code)) this.remove(entry);
    else this.#failures.set(keyOf(entry), { entry, failure: reply });
    emit(this, "failed", { entry, failure: reply });
    return !reply.isTemporary;
  }

  /** No reply may come, so the entry stays, and the server takes it only once. */
  #sendOnLeaving() {
    const entry = this.#own.size ? this.#next(new Set()) : undefined;
    if (entry) post(entry).catch(() => {});
  }
}

/** What a guest checked, and could not send, follows them into their account. */
function adoptVisitors() {
  for (const key of keysOf(`${PREFIX}:`)) {
    const entry = recall(key);
    if (entry?.letter && keep(keyOf(entry), entry)) keep(key, null);
  }
}

/** How long it has waited is true even on a device whose clock is wrong. @param {Entry} entry */
function post({ task, letter, madeAt }) {
  return ask(task.url, { ...letter, waited_ms: madeAt === null ? null : Date.now() - madeAt });
}

export const outbox = new Outbox();
