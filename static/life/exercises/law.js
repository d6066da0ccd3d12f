// Two generations side by side, and the rule editor. The answer is {birth, survival}.

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { rulePanel } from "../../exercises/rule-panel.js";
import { AnswerWidget } from "../../exercises/widget.js";
import { LifeBoard } from "../board.js";
import { LifeRuleEditor } from "../rule-editor.js";
import { lifeLike } from "../rule.js";
import { World } from "../world.js";
import { Playback } from "./playback.js";

export default class extends AnswerWidget {
  #boards = [new LifeBoard(), new LifeBoard()];
  #editor = new LifeRuleEditor();
  #playback = new Playback(this.#boards[1], () => (this.#boards[1].world = World.of(this.puzzle.before)));

  build() {
    const [width, height] = this.puzzle.size;
    const labels = [gettext("Before"), gettext("After")];
    const pair = [this.puzzle.before, this.puzzle.after].map((cells, at) => {
      const board = this.#boards[at];
      board.mode = "point";
      board.setAttribute("label", labels[at]);
      board.box = { x: 0, y: 0, width, height };
      board.world = World.of(cells);
      return html("div", {}, html("p", {}, labels[at]), board);
    });
    // Pointing at a square finds the same square on the other board.
    this.addEventListener("life-point", ({ detail }) => this.#mark([{ ...detail, kind: "focus" }]));
    this.#editor.setAttribute("moore", "");
    this.#editor.addEventListener("life-rule", ({ detail: { rule } }) =>
      this.change({ birth: rule.json.birth, survival: rule.json.survival }),
    );
    const neighbours = gettext("A square has eight neighbours, at its sides and corners. All squares change at once.");
    const rules = rulePanel(gettext("Rule"), gettext("How a rule works"), neighbours, [
      gettext("A cell is born in an empty square if its number of live neighbours is in the first list."),
      gettext("A live cell survives if its number is in the second list."),
      gettext("Any other live cell dies."),
    ]);
    this.classList.add("life-answer");
    this.replaceChildren(html("div", { class: "life-tables" }, ...pair), html("div", { class: "life-answer-controls" }, ...rules), this.#editor);
  }

  show() {
    this.#editor.rule = lifeLike(this.answer ?? { birth: [], survival: [] });
    for (const counts of this.#editor.querySelectorAll("fieldset")) counts.disabled = this.readOnly;
    this.#playback.rewind();
    this.#boards[1].box = this.#boards[0].box;
    this.#boards[1].world = World.of(this.puzzle.after);
    this.#mark([]);
  }

  /** The right board goes back a generation, and steps by the pupil's own law. */
  play() {
    this.#playback.rule = this.#editor.rule;
    this.#playback.load(World.of(this.puzzle.before), this.#boards[0].box, 1);
    this.#playback.play();
  }

  /** @param {import("../shapes.js").Mark[]} pointed */
  #mark(pointed) {
    /** @type {import("../shapes.js").Mark[]} */
    const told = this.witness?.marks ?? [];
    this.#boards[0].marks = [...told, ...pointed];
    this.#boards[1].marks = [...told.filter(({ kind }) => kind === "wrong"), ...pointed];
  }
}
