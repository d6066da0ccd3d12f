// Sends the sheet as it is typed. Until the site has it, this browser keeps it.

import { gettext } from "../../lib/i18n.js";
import { NO_REPLY, describeFailure } from "../../lib/failures.js";
import { askBeforeLeaving } from "../../lib/leaving.js";
import { csrfToken, pageUser } from "../../lib/session.js";
import { keep, keysOf, recall } from "../../lib/storage.js";

/** @typedef {import("./outline.js").Content} Content */
/** @typedef {import("./outline.js").Report} Report */
/** @typedef {Content & Report} State */
/**
 * @typedef {object} Owner
 * @property {() => Content} content
 * @property {() => (report: Report) => void} sending Returns what takes the reply to this content.
 * @property {(other: State) => void} conflict
 * @property {(state: "saved" | "saving" | "waiting" | "conflict", trouble?: string, isSignedOut?: boolean) => void} status
 */

const PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 3000;
const RETRY_MS = 3000;
const PATIENCE_MS = 30_000;
const KEEPALIVE_BYTES = 60_000;
const MAX_UNCONFIRMED = 500;
const CONFLICT = 409;
// To a stranger, a private sheet is not there.
const SIGNED_OUT = [403, 404];

const newKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {string} url @param {object} sent @returns {Promise<{status: number, reply: any}>} */
export async function post(url, sent) {
  const body = new Blob([JSON.stringify(sent)], { type: "application/json" });
  try {
    const response = await fetch(url, {
      method: "POST",
      body,
      headers: { Accept: "application/json", "X-CSRFToken": csrfToken() },
      keepalive: document.hidden && body.size < KEEPALIVE_BYTES,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { status } = response;
    const reply = await response.json().catch(() => null);
    // Such as a hotel's sign-in page.
    if (!reply && response.ok) throw new TypeError("Not the site's reply");
    return { status, reply: { detail: reply?.error ?? describeFailure(status), ...reply } };
  } catch {
    return { status: NO_REPLY, reply: { detail: describeFailure(NO_REPLY) } };
  }
}

export class Saver {
  #url;
  #owner;
  #version;
  #prefix;
  #tab = newKey();
  /** The saves whose replies were lost. Any of them may be what the site now has. @type {string[]} */
  #unconfirmed = [];
  /** Names the content as it is now; empty when the site has it. */
  #key = "";
  #isKept = true;
  #isInConflict = false;
  #timer = 0;
  #dueAt = Infinity;
  /** @type {Promise<void> | null} */
  #sending = null;

  /** @param {string} url @param {number} version @param {Owner} owner */
  constructor(url, version, owner) {
    this.#url = url;
    this.#version = version;
    this.#owner = owner;
    this.#prefix = `sheet:${pageUser}:${url}:`;
    addEventListener("online", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    askBeforeLeaving(() => Boolean(this.#key) && !this.#isKept);
  }

  /** Takes over what an earlier tab could not send. @returns {Content | null} */
  takeUnsent() {
    const [name] = keysOf(this.#prefix);
    const left = name && recall(name);
    if (!left) return null;
    this.#version = left.version;
    this.#unconfirmed = left.unconfirmed;
    if (keep(this.#prefix + this.#tab, left)) keep(name, null);
    return left.content;
  }

  /** @param {boolean} [isTyping] whether more is likely to follow */
  changed(isTyping = false) {
    this.#key = newKey();
    this.#keep();
    if (this.#isInConflict) return;
    if (!this.#unconfirmed.length) this.#owner.status("saving");
    this.#dueAt = Math.min(this.#dueAt, Date.now() + LONGEST_PAUSE_MS);
    this.#sendIn(isTyping ? Math.min(PAUSE_MS, this.#dueAt - Date.now()) : 0);
  }

  /** Sends now. @returns {Promise<boolean>} whether the site has everything */
  async flush() {
    while (this.#sending) await this.#sending;
    if (this.#key && !this.#isInConflict) {
      await (this.#sending = this.#send().finally(() => (this.#sending = null)));
    }
    return !this.#key;
  }

  /** Ends a conflict: whatever the editor holds now follows this version. @param {number} version */
  continueFrom(version) {
    this.#version = version;
    this.#unconfirmed = [];
    this.#isInConflict = false;
    this.changed();
  }

  /** @param {number} delay */
  #sendIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  get #content() {
    const { source, outline } = this.#owner.content();
    return { source, outline: source === null ? outline : null };
  }

  #keep() {
    const unsent = { version: this.#version, unconfirmed: this.#unconfirmed, content: this.#owner.content() };
    this.#isKept = keep(this.#prefix + this.#tab, this.#key ? unsent : null);
  }

  async #send() {
    const key = this.#key;
    const receive = this.#owner.sending();
    this.#dueAt = Infinity;
    this.#unconfirmed = [...new Set([...this.#unconfirmed, key])].slice(-MAX_UNCONFIRMED);
    this.#keep();
    const sent = { ...this.#content, key, version: this.#version, unconfirmed: this.#unconfirmed };
    const { status, reply } = await post(this.#url, sent);
    if (status === CONFLICT) {
      this.#isInConflict = true;
      this.#owner.status("conflict");
      this.#owner.conflict(reply);
    } else if (status === 200) {
      this.#version = reply.version;
      this.#unconfirmed = [];
      if (this.#key === key) this.#key = "";
      this.#keep();
      this.#owner.status(this.#key ? "saving" : "saved");
      receive(reply);
    } else {
      const promise = this.#isKept
        ? gettext("Your changes are kept in this browser, and will be saved by themselves.")
        : gettext("This browser has no room to keep your changes. Leave this page open until they are saved.");
      const isRefused = status === 400;
      this.#owner.status("waiting", isRefused ? reply.detail : `${reply.detail} ${promise}`, SIGNED_OUT.includes(status));
      if (!isRefused) this.#sendIn(RETRY_MS);
    }
  }
}
