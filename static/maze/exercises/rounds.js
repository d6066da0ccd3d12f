// The fog under Ore's rules: the nodes bear their distances from home, and spent branches are crossed out.

import { rulePanel } from "../../exercises/rule-panel.js";
import { gettext } from "../../lib/i18n.js";
import Fog from "./fog.js";

export default class extends Fog {
  build() {
    super.build();
    this.classList.add("maze-fog-numbered");
  }

  rules() {
    const lead = gettext("A node's number says how many branches it is from home. Numbers, marks and crosses are chalked for you.");
    return rulePanel(gettext("Rules"), gettext("Ore's method"), lead, [
      gettext("In round 1 try every branch from home. In round 2 try every branch from the nodes numbered 1, and so on."),
      gettext("If a new branch brings you to a node that already has marks, go back."),
      gettext("Never take a branch that is closed with a cross."),
    ]);
  }

  /** @param {import("./fog.js").Junction} junction */
  where({ is_over, is_old, depth = 0, round = 1 }) {
    if (is_over) return gettext("Here is the exit!");
    const place = is_old
      ? gettext("A new branch has led to an old node.")
      : depth
        ? gettext("Branches from home: %(depth)s.", { depth })
        : gettext("You are at home.");
    return `${gettext("Round %(round)s.", { round })} ${place}`;
  }
}
