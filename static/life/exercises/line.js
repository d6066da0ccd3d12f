// A rule's table over the rows that it draws. See puzzles/subjects/life/exercises/line_rule.py.

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { rulePanel } from "../../exercises/rule-panel.js";
import { AnswerWidget } from "../../exercises/widget.js";
import { LifeBoard } from "../board.js";
import { LineTable, liveTriples } from "../line-table.js";
import { wolfram } from "../rule.js";
import { World, squaresOf } from "../world.js";
import { Playback } from "./playback.js";

/** @typedef {import("../shapes.js").Mark} Mark */

const EVERY_TRIPLE = liveTriples(255);

export default class extends AnswerWidget {
  #board = new LifeBoard();
  #table = new LineTable((triple) => this.change({ ...this.answer, live: liveTriples(this.#rule ^ (1 << triple)) }));
  #playback = new Playback(this.#board, () => {});

  build() {
    this.#board.addEventListener("life-pick", ({ detail }) => this.#tap(detail.x, detail.y));
    this.#board.addEventListener("life-point", ({ detail }) => this.witness || this.#mark(this.#above(detail)));
    this.#board.describe = (_x, y) => (y < this.puzzle.shown ? gettext("It cannot be changed.") : "");
    this.#playback.maxMargin = 0;
    const rules = rulePanel(gettext("Rule"), gettext("Life on a line"), gettext("Each row is made from the row above it."), [
      gettext("Look at the three squares above a square: to the left, straight up and to the right."),
      gettext("Find that triple in the table. Under it is what the square must be."),
      gettext("Squares beyond the edge are empty."),
    ]);
    this.classList.add("life-answer");
    this.replaceChildren(
      this.#table.element,
      html("div", { class: "life-answer-board life-rows" }, this.#board),
      html("div", { class: "life-answer-controls" }, ...rules),
    );
  }

  show() {
    const [width, height] = this.puzzle.size;
    this.#playback.load(World.EMPTY, { x: 0, y: 0, width, height }, 0);
    this.#table.show(this.#rule, this.readOnly || this.puzzle.rule ? EVERY_TRIPLE : [], this.witness?.triple);
    this.#board.mode = this.readOnly ? "view" : "point";
    this.#board.world = World.of([...this.puzzle.given, ...this.#drawn]);
    this.#mark(this.witness?.marks ?? []);
  }

  /** The rows fall one by one from the top row. @param {any} replay */
  play({ rule }) {
    const { box } = this.#board;
    this.#playback.rule = wolfram(rule).on({ wraps: false, width: box.width, height: 0, left: 0 });
    this.#board.world = World.of(this.puzzle.given.filter((/** @type {number[]} */ [, y]) => !y));
    this.#playback.load(this.#board.world, box, box.height - 1);
    this.#playback.play();
  }

  /** @returns {number} */
  get #rule() {
    /** @type {number[]} */
    const live = this.answer?.live ?? [];
    return this.puzzle.rule ?? live.reduce((rule, triple) => rule | (1 << triple), 0);
  }

  /** @returns {number[][]} */
  get #drawn() {
    return this.answer?.cells ?? [];
  }

  /** @param {number} x @param {number} y */
  #tap(x, y) {
    if (y < this.puzzle.shown) return;
    const others = this.#drawn.filter((cell) => cell[0] !== x || cell[1] !== y);
    this.change({ ...this.answer, cells: others.length < this.#drawn.length ? others : [...others, [x, y]] });
    this.#mark(this.#above({ x, y }));
  }

  /** @param {{x: number, y: number}} square @returns {Mark[]} */
  #above({ x, y }) {
    return y ? [-1, 0, 1].map((dx) => ({ x: x + dx, y: y - 1, kind: "neighbour" })) : [];
  }

  /** @param {Mark[]} marks */
  #mark(marks) {
    const { box, world } = this.#board;
    const open = [...squaresOf(box)].filter(([x, y]) => y >= this.puzzle.shown && !world.get(x, y));
    this.#board.marks = [...open.map(([x, y]) => ({ x, y, kind: "open" })), ...marks];
  }
}
