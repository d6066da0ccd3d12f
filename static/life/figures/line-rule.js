/** A one-dimensional rule, whose table and top row can be changed. */
import { showPressed } from "../../lib/actions.js";
import { gettext } from "../../lib/i18n.js";
import { LineTable } from "../line-table.js";
import { wolfram } from "../rule.js";
import { Stage } from "./stage.js";

class LineRule extends Stage {
  #table = new LineTable((triple) => {
    this.board.rule = wolfram(this.#number ^ (1 << triple)).on(this.board.rule.grid);
    showPressed(this, "scene", "");
    this.start(this.at(0));
  });

  setUp() {
    this.board.before(this.#table.element);
    // A tap anywhere in a column switches its top square.
    this.board.addEventListener("life-pick", ({ detail: { x } }) => {
      this.start(this.at(0).with([[x, 0, this.at(0).get(x, 0) ? 0 : 1]]));
    });
  }

  get #number() {
    return Number(this.board.rule.onPlane.name.slice(1));
  }

  /** @param {import("../world.js").World} world */
  start(world) {
    super.start(world);
    this.controls.seek(this.scene.last);
  }

  show() {
    super.show();
    this.#table.show(this.#number, [0]);
    this.readout.textContent = gettext("Rule %(number)s", { number: this.#number });
  }
}

customElements.define("life-figure-line-rule", LineRule);
