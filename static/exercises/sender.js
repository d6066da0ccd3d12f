import { draftOf, keepDraft } from "./drafts.js";
import { isSame, outbox } from "./outbox.js";
import { adoptOldLetters } from "./upgrade.js";

/** @typedef {import("./outbox.js").Entry} Entry */
/** @typedef {import("./outbox.js").Task} Task */

const TYPING_PAUSE_MS = 300;

/** crypto.randomUUID is missing on a school's plain-HTTP address. */
const freshName = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Numbers one page's answers to a task, and puts them in the outbox. */
export class Sender {
  /** @type {import("./outbox.js").Letter} */
  #letter;
  /** The entry that holds what is on the board, until it is delivered. @type {Entry | null} */
  #latest = null;
  #task;
  #saved;

  /**
   * @param {Task} task @param {string} variant
   * @param {{tab: string, serial: number}} [saved] the server's draft. Only an assignment has one
   */
  constructor(task, variant, saved) {
    this.#task = task;
    this.#saved = saved;
    const serial = saved?.serial ?? 0;
    this.#letter = { answer: null, variant, tab: freshName(), base: serial, serial, key: "" };
  }

  /**
   * Goes on from what an earlier visit left unsent. Gives that answer, if there is one.
   * @param {boolean} isSolved as by a teammate, whose answer a draft must not cover
   */
  async resume(isSolved) {
    await adoptOldLetters(this.#task);
    const saved = this.#saved;
    const sent = outbox.takeSent(this.#task);
    const isPageOlder = saved && sent && sent.letter.variant === this.#letter.variant && sent.letter.serial > saved.serial;
    if (isPageOlder && !this.isWaiting) outbox.put(this.#task, sent.letter, sent.madeAt);
    const left = this.#waiting.filter(({ letter }) => letter.variant === this.#letter.variant).at(-1);
    const answer = saved ? null : draftOf(this.#letter.variant);
    if (answer !== null && JSON.stringify(answer) !== JSON.stringify(left?.letter.answer)) return { answer };
    if (!left || (saved && left.letter.tab === saved.tab && left.letter.serial < saved.serial)) return null;
    if (saved && isSolved && !left.letter.key) return null;
    outbox.follow(left);
    this.#latest = left;
    return (this.#letter = left.letter);
  }

  get #waiting() {
    return outbox.entries.filter(({ task }) => task.id === this.#task.id);
  }

  get isWaiting() {
    return this.#waiting.length > 0;
  }

  get hasWaitingCheck() {
    return this.#waiting.some(({ letter }) => letter.key);
  }

  /** @param {Entry} entry */
  isLatest(entry) {
    return isSame(entry, this.#latest);
  }

  /** @param {any} answer */
  save(answer) {
    if (!this.#saved) {
      this.#latest = null;
      return keepDraft(this.#letter.variant, answer);
    }
    this.#put(answer, "");
    outbox.sendIn(TYPING_PAUSE_MS);
  }

  /** Pressing Check again, while that check waits, only tries to send it. @param {any} answer */
  check(answer) {
    const last = this.#waiting.find((entry) => this.isLatest(entry));
    if (!last?.letter.key || outbox.failureOf(last)?.isTemporary === false) this.#put(answer, freshName());
    outbox.sendIn(0);
  }

  /** Saves over the draft that another window has made. @param {any} answer @param {number} serial that draft's */
  overwrite(answer, serial) {
    this.#letter = { ...this.#letter, base: serial, serial: Math.max(serial, this.#letter.serial) };
    this.save(answer);
  }

  /** @param {any} answer @param {string} key */
  #put(answer, key) {
    this.#letter = { ...this.#letter, answer, key, serial: this.#letter.serial + 1 };
    this.#latest = outbox.put(this.#task, this.#letter, Date.now());
  }
}
