/** What every answer widget is. The page round it saves, checks, undoes and announces. */
export class AnswerWidget extends HTMLElement {
  /** @type {any} The instance's public part, with its messages translated into strings. */
  puzzle = null;
  /** @type {any} The answer so far; null before the pupil begins, and after "Start again". */
  answer = null;
  /** @type {any} The witness of this very answer's mark, or null. */
  witness = null;
  /** @type {any} For interactive types, what the server's `view` gave for this answer. */
  view = null;
  /** @type {any} For interactive types, a newer answer whose view has not come yet. Else undefined. */
  pending = undefined;
  /** True for the teacher, and once the exercise is closed. */
  readOnly = false;

  /** True for a game that calls `submit` at its end, and so needs no Check button. */
  submitsItself = false;
  /** True for a sheet's own question, which has no board: nothing to undo, and no hints. */
  isPlain = false;
  /** What the Check button says instead. */
  checkLabel = "";

  /** While it is true, checking waits: a part of the answer is still on its way. */
  get isBusy() {
    return false;
  }

  /** Make the children. Called once, with `puzzle` set and the widget in the page. */
  build() {}

  /** Draw `answer`, `witness`, `view`, `pending` and `readOnly`. Called after any of them changes. */
  show() {}

  /**
   * Animate a right answer, after `show`. With reduced motion, go straight to the end.
   * The next `show` puts the board back as it was.
   * @param {any} _replay what the type's `replay` gave
   */
  play(_replay) {}

  /**
   * For a widget whose witness cuts the answer short on the board, as a wrong step cuts a walk:
   * the answers that lead, a step at a time, from null to what is shown. Undo goes back along them.
   * @returns {any[] | null} null when the board shows the whole answer
   */
  stepsShown() {
    return null;
  }

  /**
   * Report the pupil's new answer: a fresh JSON value, since undo keeps the old ones.
   * @param {any} answer
   */
  change(answer) {
    if (this.readOnly) return;
    this.dispatchEvent(new CustomEvent("answer-change", { detail: answer, bubbles: true }));
  }

  /** Mark the answer now, as the Check button does: for a game that has come to its end. */
  submit() {
    if (!this.readOnly) this.dispatchEvent(new CustomEvent("answer-submit", { bubbles: true }));
  }

  /** @param {string} words Spoken by a screen reader. */
  say(words) {
    this.dispatchEvent(new CustomEvent("answer-say", { detail: words, bubbles: true }));
  }
}
