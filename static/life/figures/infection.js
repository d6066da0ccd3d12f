/** An infection, with its border drawn and measured. */
import { gettext } from "../../lib/i18n.js";
import { borderOf } from "../border.js";
import { Stage } from "./stage.js";

class Infection extends Stage {
  setUp() {
    this.classList.add("life-bordered");
  }

  show() {
    super.show();
    this.board.lines = borderOf(this.board.world);
    this.readout.append(" ", gettext("Perimeter: %(length)s", { length: this.board.lines.length }));
  }
}

customElements.define("life-figure-infection", Infection);
