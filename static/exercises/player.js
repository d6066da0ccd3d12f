import { announce } from "../lib/announce.js";
import { detailOf, html, readJson } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { mount } from "./board.js";
import { keepDraft } from "./drafts.js";
import { fitBoard } from "./fit.js";
import { outbox } from "./outbox.js";
import { Sender } from "./sender.js";
import { ask } from "./server.js";
import { signInLink } from "./waiting.js";

/** @typedef {import("./board.js").Mark} Mark */
/** @typedef {import("./outbox.js").Entry} Entry */
/** @typedef {import("./server.js").Failure} Failure */
/** @typedef {{answer: any, view?: any}} Moment A view that is missing has to be asked for. */
/** @typedef {{open: boolean, variant?: string, status?: string, note?: string}} State */

/** After one of these, the page no longer shows how things stand. */
const FINAL_REFUSALS = ["variant", "solved", "gone"];
/** "Go on" takes the place of "Check", where the second half of a double tap would land. */
const VERDICT_MS = 800;
const BUSY_POLL_MS = 100;

/** A widget with its buttons, for practice, challenges and assignments. Its answers go to the outbox. */
class ExercisePlayer extends HTMLElement {
  /** @type {any} */
  #settings;
  /** @type {import("./widget.js").AnswerWidget} */
  #widget = /** @type {any} */ (null);
  /** @type {Sender} */
  #sender = /** @type {any} */ (null);
  /** @type {Moment[]} */
  #past = [];
  #isOpen = true;
  #isOutdated = false;
  #isChecking = false;
  /** Settles when the board has caught up with the last tap. */
  #moving = Promise.resolve();
  #moves = 0;

  async connectedCallback() {
    if (this.#settings) return;
    const settings = (this.#settings = readJson(this));
    try {
      this.#widget = await mount(this.#part("board"), settings, !settings.open);
    } catch (error) {
      this.#offerReload(gettext("The board could not be loaded."));
      throw error;
    }
    this.#sender = new Sender(settings.task, settings.variant, settings.saved);
    this.addEventListener("answer-change", (event) => this.#change(detailOf(event)));
    this.addEventListener("answer-submit", () => this.#check());
    this.addEventListener("answer-say", (event) => announce(detailOf(event)));
    this.#part("check").onclick = () => this.#check();
    this.#part("undo").onclick = () => this.#undo();
    this.#part("clear").onclick = () => this.#change(null);
    this.#part("hint").onclick = () => this.#hint();
    this.#part("again").onclick = () => this.#playAgain();
    if (settings.urls.solution) this.#part("solution").onclick = () => this.#giveUp();
    this.#part("buttons").addEventListener("click", (event) => this.#ignoreIfTooSoon(event), { capture: true });
    this.toggleAttribute("submits-itself", this.#widget.submitsItself);
    this.toggleAttribute("plain", this.#widget.isPlain);
    if (this.#widget.checkLabel) this.#part("check").textContent = this.#widget.checkLabel;
    document.addEventListener("task-reviewed", (event) => this.#reviewed(detailOf(event)));
    document.addEventListener("pace:leaving", (event) => this.#widget.isBusy && event.preventDefault());
    this.#showHints(settings);
    this.#settle(settings);
    fitBoard(this, this.#widget, this.#part("buttons"));
    await this.#resume();
    this.toggleAttribute("ready", true);
  }

  /** @param {Event} event */
  #ignoreIfTooSoon(event) {
    if (!this.hasAttribute("just-closed")) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Puts on the board whatever an earlier visit left unsent, and starts the sending. */
  async #resume() {
    const { task, saved, pending, resumes, mark, open } = this.#settings;
    const isSolved = !open && mark?.verdict === "right";
    const sender = this.#sender;
    // A pupil's board on a projector is shown as it is, whatever was tried on it before.
    const left = (resumes === false ? null : await sender.resume(isSolved)) ?? (pending === undefined ? null : { answer: pending });
    const moment = left && (await this.#withView({ answer: left.answer }));
    if (moment && !this.#moves) {
      Object.assign(this.#widget, moment);
      this.#showMark(null);
    } else if (left && !moment && saved) {
      this.#close(gettext("The board could not be loaded."));
    }
    outbox.addEventListener("delivered", (event) => {
      const { entry, reply } = detailOf(event);
      if (entry.task.id !== task.id) return;
      const isOnBoard = sender.isLatest(entry) && !this.#isOutdated;
      if (isOnBoard) event.preventDefault();
      this.#delivered(entry, reply, isOnBoard);
    });
    outbox.addEventListener("failed", (event) => {
      const { entry, failure } = detailOf(event);
      if (entry.task.id !== task.id) return;
      if (this.#isOutdated) return;
      if (failure.isTemporary) this.#showWaiting(failure);
      else if (sender.isLatest(entry)) this.#refused(entry, failure);
    });
    outbox.send();
  }

  /** @param {Entry} entry @param {State & {mark: Mark | null}} reply @param {boolean} isOnBoard */
  #delivered(entry, reply, isOnBoard) {
    if (isOnBoard && this.#settings.saved) this.#write("saving", gettext("Saved"));
    if (isOnBoard || !(this.#isOutdated || this.#sender.isWaiting)) this.#write("trouble", "");
    if (isOnBoard && entry.letter.key) this.#settle(reply);
    else if (this.#settings.saved) this.#showState(reply);
    if (reply.variant !== this.#settings.variant) {
      this.#close(gettext("Your teacher has given you a new variant."));
    }
  }

  /** A teacher has marked or returned a written answer while the page was open. @param {State} state */
  #reviewed(state) {
    this.#showState(state);
    this.#showMark(null);
  }

  /** The board is freed, so the pupil can work on and check again meanwhile. @param {Failure} failure */
  #showWaiting({ code, message }) {
    const promise = outbox.isOnlyInMemory
      ? gettext("This browser has no room to keep your answer. Leave this page open until it is sent.")
      : this.#sender.hasWaitingCheck
        ? gettext("Your checked answer is kept, and will be sent and marked by itself.")
        : gettext("Your answer is kept, and will be sent by itself.");
    this.#write("trouble", `${message} ${promise}`, ...(code === "signed-out" ? [signInLink()] : []));
    this.#write("saving", "");
    if (!this.#isChecking) return;
    this.#isChecking = false;
    this.#refresh();
    this.#part("trouble").scrollIntoView({ block: "nearest" });
  }

  /** @param {Entry} entry @param {Failure} failure */
  #refused(entry, failure) {
    this.#isChecking = false;
    this.#write("saving", "");
    if (failure.code !== "stale") return this.#fail(failure);
    const keepThis = () => this.#sender.overwrite(this.#widget.answer, failure.reply.serial);
    const takeOther = () => {
      outbox.remove(entry);
      location.reload();
    };
    const choice = html(
      "span",
      { class: "row" },
      html("button", { type: "button", onclick: keepThis }, gettext("Keep this board")),
      html("button", { type: "button", onclick: takeOther }, gettext("Take the other one")),
    );
    this.#write("trouble", failure.message, choice);
  }

  get #isFree() {
    return this.#isOpen && !this.#isChecking;
  }

  /** The last answer given, whose view may not have come. @returns {Moment} */
  get #present() {
    const { answer, view, pending } = this.#widget;
    return pending === undefined ? { answer, view } : { answer: pending };
  }

  /** From the start to what the board shows now. @returns {Moment[]} */
  get #history() {
    return this.#widget.stepsShown()?.map((step) => ({ answer: step })) ?? [...this.#past, this.#present];
  }

  /** @param {any} answer */
  async #change(answer) {
    const isNew = this.#widget.stepsShown() || JSON.stringify(answer) !== JSON.stringify(this.#present.answer);
    if (isNew) await this.#go({ answer }, this.#widget.isPlain ? [] : this.#history);
  }

  async #undo() {
    const past = this.#history.slice(0, -1);
    // A walk that was wrong at its first step has only that step to take back.
    const moment = past.pop() ?? (this.#widget.stepsShown() && { answer: null });
    if (moment) await this.#go(moment, past);
  }

  /** @param {Moment} wanted @param {Moment[]} past */
  #go(wanted, past) {
    if (this.#isFree) this.#moving = this.#move(wanted, past);
    return this.#moving;
  }

  /** A later move overtakes one that still waits for its view. @param {Moment} wanted @param {Moment[]} past */
  async #move(wanted, past) {
    const number = ++this.#moves;
    this.#past = past;
    this.toggleAttribute("submits-itself", this.#widget.submitsItself);
    // Without an await where there is no need, so that the next key finds the new answer.
    const moment = this.#widget.view === null ? { ...wanted, view: null } : await this.#withView(wanted);
    if (number !== this.#moves) return;
    if (!moment) {
      const shown = past.findLastIndex(({ answer }) => answer === this.#widget.answer);
      if (shown >= 0) this.#past = past.slice(0, shown);
      return this.#refresh();
    }
    Object.assign(this.#widget, moment);
    this.#sender.save(moment.answer);
    if (this.#settings.saved && !this.#part("trouble").textContent) this.#write("saving", gettext("Saving…"));
    this.#showMark(null);
  }

  /** The board shows the answer as `pending` meanwhile. @param {Moment} moment @returns {Promise<Moment | null>} */
  async #withView({ answer, view }) {
    const widget = this.#widget;
    if (widget.view === null || view !== undefined) {
      widget.pending = undefined;
      return { answer, view: view ?? null };
    }
    const number = this.#moves;
    widget.pending = answer;
    this.#showMark(null);
    const reply = await this.#ask("view", { answer });
    if (number === this.#moves) widget.pending = undefined;
    return reply && { answer, view: reply.view };
  }

  async #check() {
    while (this.#widget.pending !== undefined && this.#moves) await this.#moving;
    while (this.#widget.isBusy) await new Promise((resolve) => setTimeout(resolve, BUSY_POLL_MS));
    if (!this.#isFree) return;
    this.#isChecking = true;
    this.#refresh();
    this.#sender.check(this.#widget.answer);
  }

  /** Outside an assignment, a right answer can be bettered. */
  async #playAgain() {
    this.#showState({ open: true });
    await this.#change(null);
    this.#part("hint").focus();
  }

  async #hint() {
    const reply = await this.#ask("hint", { wanted: this.#part("hints").children.length + 1 });
    if (!reply) return;
    this.#showHints(reply);
    this.#part("hints").scrollIntoView({ block: "nearest" });
  }

  async #giveUp() {
    const reply = await this.#ask("solution", {});
    if (!reply) return;
    await this.#change(reply.answer);
    // No move of the solver's own will send this answer, so it needs the button.
    this.removeAttribute("submits-itself");
    announce(gettext("A solution is on the board."));
    // On a phone the button is a screen below the board.
    this.#part("board").scrollIntoView({ block: "nearest" });
  }

  /**
   * Gives null, having told the pupil why, if it fails.
   * @param {string} action
   * @param {object} body
   */
  async #ask(action, body) {
    try {
      const { urls, variant } = this.#settings;
      const reply = await ask(urls[action], { ...body, variant });
      if (!this.#sender.hasWaitingCheck) this.#write("trouble", "");
      return reply;
    } catch (error) {
      this.#fail(/** @type {Failure} */ (error));
      return null;
    }
  }

  /** @param {Failure} failure */
  #fail({ code, message, isTemporary }) {
    if (FINAL_REFUSALS.includes(code)) this.#close(message);
    else if (code === "signed-out") this.#write("trouble", message, signInLink());
    else this.#write("trouble", isTemporary ? `${message} ${gettext("Try that again in a moment.")}` : message);
    this.#refresh();
    this.#part("trouble").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} why */
  #close(why) {
    this.#isOutdated = true;
    this.#isOpen = this.#isChecking = false;
    this.#offerReload(why);
    this.#refresh();
  }

  /** @param {string} why */
  #offerReload(why) {
    this.#write("trouble", why, html("a", { href: location.pathname + location.search }, gettext("Reload")));
  }

  /** @param {State} state */
  #showState({ open, status, note }) {
    const wasOpen = this.#isOpen;
    this.#isOpen = open && !this.#isOutdated;
    this.#write("note", note ?? "");
    if (status) this.dataset.status = status;
    if (status) document.querySelector(".steps [aria-current]")?.setAttribute("data-status", status);
    // Redrawing at every save would drop a piece that the pupil has picked up.
    if (this.#isOpen !== wasOpen) this.#refresh();
  }

  /** @param {State & {mark: Mark | null, remark?: string}} reply */
  #settle(reply) {
    const wasChecking = this.#isChecking;
    this.#isChecking = false;
    this.#showState(reply);
    this.#showMark(reply.mark, reply.remark);
    const isRight = reply.mark?.verdict === "right";
    const isKept = isRight || reply.mark?.verdict === "received";
    if (isKept && !this.#settings.saved) keepDraft(this.#settings.variant, null);
    if (reply.mark) this.dispatchEvent(new CustomEvent("answer-marked", { bubbles: true }));
    if (!wasChecking) return;
    this.toggleAttribute("just-closed", !reply.open);
    setTimeout(() => this.removeAttribute("just-closed"), VERDICT_MS);
    if (isRight) this.#widget.play(reply.mark?.replay);
    this.#part("foot").scrollIntoView({ block: "nearest" });
    if (!reply.open) (this.#part("onward") ?? this.#part("again")).focus({ preventScroll: true });
  }

  /** @param {Mark | null} mark @param {string} [remark] on whether it counts */
  #showMark(mark, remark) {
    const box = this.#part("verdict");
    this.dataset.marked = box.dataset.verdict = mark?.verdict ?? "";
    box.replaceChildren();
    if (mark) {
      const heading = this.querySelector(`template[data-verdict="${mark.verdict}"]`);
      if (heading instanceof HTMLTemplateElement) box.append(heading.content.cloneNode(true));
      if (mark.mistake) box.append(" ", html("em", {}, `${mark.mistake}.`));
      // An author's reason takes the place of the bare praise.
      if (!(mark.verdict === "right" && mark.replay?.why)) box.append(" ", mark.message);
      if (remark) box.append(" ", html("strong", {}, remark));
    }
    this.#part("why").innerHTML = mark?.replay?.why ?? "";
    this.#widget.witness = mark?.witness ?? null;
    this.#refresh();
  }

  /** @param {{hints: string[], more: boolean}} reply */
  #showHints({ hints, more }) {
    const list = this.#part("hints");
    list.append(...hints.slice(list.children.length).map((hint) => html("li", {}, hint)));
    this.#part("hint").ariaDisabled = String(!more);
  }

  #refresh() {
    const isLocked = !this.#isOpen || this.#isChecking;
    this.#widget.readOnly = isLocked;
    this.toggleAttribute("closed", !this.#isOpen);
    // The outbox does not have that move yet.
    this.toggleAttribute("moving", this.#widget.pending !== undefined);
    this.#widget.show();
    this.toggleAttribute("waiting", this.#isChecking || this.#widget.pending !== undefined);
    this.#part("again").hidden = this.#isOpen || this.#isOutdated || Boolean(this.#settings.saved);
    // Not `disabled`, which would throw a keyboard user's focus back to the top of the page.
    this.#part("check").ariaDisabled = String(isLocked);
    this.#part("undo").ariaDisabled = String(isLocked || !(this.#past.length || this.#widget.stepsShown()));
    this.#part("clear").ariaDisabled = String(isLocked || this.#present.answer === null);
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.querySelector(`[data-player="${name}"]`));
  }

  /**
   * @param {string} name
   * @param {string} words
   * @param {Element[]} controls
   */
  #write(name, words, ...controls) {
    const part = this.#part(name);
    // A screen reader would repeat the same words at each retry.
    if (!controls.length && part.textContent === words) return;
    part.replaceChildren(words, ...controls.flatMap((control) => [" ", control]));
    part.normalize();
  }
}

customElements.define("exercises-player", ExercisePlayer);
