// Cells that infect a board, or its border traced as a proof that they cannot.
// See puzzles/subjects/life/exercises/infection.py.

import { html, icon, prefersReducedMotion } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { rulePanel } from "../../exercises/rule-panel.js";
import { Sides } from "../../exercises/sides.js";
import { AnswerWidget } from "../../exercises/widget.js";
import { LifeBoard } from "../board.js";
import { borderOf, stretchesAt } from "../border.js";
import { lifeLike } from "../rule.js";
import { step } from "../stepper.js";
import { World, squaresOf } from "../world.js";

const INFECTION = lifeLike({ birth: [2, 3, 4], survival: [0, 1, 2, 3, 4], neighbourhood: "V" });
const GENERATION_MS = 450;

export default class extends AnswerWidget {
  #sides = new Sides(this, { start: gettext("Yes: infect it"), perimeter: gettext("No: show why") });
  #board = new LifeBoard();
  #squares = World.EMPTY;
  #tally = html("span", { class: "life-tally" });
  #trial = html("button", { type: "button", onclick: () => (this.#run ? this.show() : this.#spread(this.#start)) });
  #most = html("input", { inputMode: "numeric", autocomplete: "off", maxLength: 3 });
  #claim = html("label", { class: "life-claim" }, gettext("At the start the perimeter is at most"), this.#most);
  /** The generations shown so far, while an infection runs. @type {World[] | null} */
  #run = null;
  #timer = 0;

  build() {
    const [width, height] = this.puzzle.size;
    this.#squares = World.of(this.puzzle.board);
    this.#board.box = { x: 0, y: 0, width, height };
    this.#board.nameCell = (x, y) => this.#name(x, y);
    this.#board.addEventListener("life-pick", ({ detail }) => this.#tap(detail.x, detail.y));
    this.#most.oninput = () => this.#sides.change({ sides: this.#traced, most: this.#most.value });
    const rules = rulePanel(gettext("Rule"), gettext("Infection"), gettext("A square has four neighbours, one on each side. All squares change at once."), [
      gettext("A square falls ill when at least two of its four neighbours are ill, and never recovers."),
      gettext("The perimeter is the length of the border round the ill squares. It never grows."),
      gettext("To prove that it cannot be done, trace the board's border, and say how long the start's can be."),
    ]);
    this.classList.add("life-answer", "life-bordered");
    this.replaceChildren(
      this.#sides.element,
      html("div", { class: "life-answer-board" }, this.#board),
      html("div", { class: "life-answer-controls" }, this.#tally, this.#trial, ...rules),
      this.#claim,
    );
  }

  show() {
    clearTimeout(this.#timer);
    this.#run = null;
    this.#sides.show();
    const isProof = this.#isProof;
    this.#board.mode = this.readOnly ? "view" : "point";
    this.#board.world = World.of(this.witness?.start ?? this.#start);
    this.#board.lines = this.witness?.start ? borderOf(this.#board.world) : this.#traced;
    this.#board.faultyLines = this.witness?.sides ?? [];
    this.#mark(this.witness?.marks ?? []);
    this.#claim.classList.toggle("life-unused", !isProof);
    this.#most.readOnly = this.readOnly;
    this.#most.value = (isProof && this.#sides.work?.most) || "";
    this.#trial.hidden = isProof;
    this.#trial.replaceChildren(icon("play"), gettext("Play"));
    if (!isProof) this.#tally.textContent = gettext("%(done)s of %(all)s", { done: this.#start.length, all: this.puzzle.cells });
    else if (this.#traced.length) this.#tally.textContent = gettext("Border traced: %(length)s", { length: this.#traced.length });
    else this.#tally.textContent = gettext("Tap along the board's border");
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  /** @param {any} replay */
  play({ start }) {
    this.#spread(start);
  }

  get #isProof() {
    return this.#sides.side === "perimeter";
  }

  /** @returns {number[][]} */
  get #start() {
    return (!this.#isProof && this.#sides.work) || [];
  }

  /** @returns {number[][]} */
  get #traced() {
    return (this.#isProof && this.#sides.work?.sides) || [];
  }

  /** @param {number} x @param {number} y */
  #tap(x, y) {
    if (this.#run) return this.show();
    if (!this.#isProof) {
      if (this.#squares.get(x, y)) this.#sides.change(switched(this.#start, [[x, y]]));
      return;
    }
    const stretches = stretchesAt(this.#squares, x, y);
    if (stretches.length) this.#sides.change({ sides: switched(this.#traced, stretches), most: this.#most.value });
  }

  /** @param {number} x @param {number} y */
  #name(x, y) {
    if (!this.#squares.get(x, y)) return gettext("Off the board.");
    const place = { row: y, column: x };
    const name = this.#board.world.get(x, y)
      ? gettext("Row %(row)s, column %(column)s: ill.", place)
      : gettext("Row %(row)s, column %(column)s: well.", place);
    const isAtBorder = this.#isProof && stretchesAt(this.#squares, x, y).length;
    return `${name} ${isAtBorder ? gettext("At the border.") : ""} ${this.#tally.textContent}`;
  }

  /** @param {import("../shapes.js").Mark[]} marks */
  #mark(marks) {
    const off = [...squaresOf(this.#board.box)].filter(([x, y]) => !this.#squares.get(x, y));
    this.#board.marks = [...off.map(([x, y]) => ({ x, y, kind: "barred" })), ...marks];
  }

  /** @param {number[][]} start */
  #spread(start) {
    clearTimeout(this.#timer);
    this.#board.faultyLines = [];
    const run = (this.#run = [World.of(start)]);
    const grow = () => {
      const last = run[run.length - 1];
      const next = World.of(step(last, INFECTION).cells().filter(([x, y]) => this.#squares.get(x, y)));
      return next.population > last.population && run.push(next);
    };
    const tick = () => {
      this.#board.showRun(run);
      this.#board.lines = borderOf(this.#board.world);
      this.#tally.textContent = gettext("Perimeter: %(length)s", { length: this.#board.lines.length });
      if (grow()) this.#timer = setTimeout(tick, GENERATION_MS);
      else this.say(gettext("Squares that stay well: %(count)s.", { count: this.#squares.population - this.#board.world.population }));
    };
    this.#mark([]);
    this.#trial.replaceChildren(icon("reset"), gettext("Back"));
    if (prefersReducedMotion()) while (grow());
    tick();
  }
}

/** With the items added, or without them if it had them all. @param {number[][]} list @param {number[][]} items */
function switched(list, items) {
  const names = new Set(items.map(String));
  const others = list.filter((item) => !names.has(String(item)));
  return list.length - others.length === names.size ? others : [...others, ...items];
}
