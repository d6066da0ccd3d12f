// Tools that take the pattern on the board into a panel of their own.

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { Controls } from "../../ui/controls.js";
import { LifeBoard } from "../board.js";
import { coloured, presetLaws } from "../coloured.js";
import { FIRST_ARMY, LifeDuel } from "../duel.js";
import { stepOneAtATime } from "../neighbours.js";
import { fromRle } from "../rle.js";
import { step } from "../stepper.js";
import { World, widened } from "../world.js";

/** @typedef {import("./pointer-tool.js").PointerTool} PointerTool */

const MAX_COMPARED = 48;
const MAX_COMPARED_RADIUS = 5;
const MAX_ARMY = 10;
const GLIDER = fromRle("bo$2bo$3o!");

/** A wide neighbourhood is too slow a cell at a time, and a background changes all at once.
 * @param {import("../rule.js").Rule} rule */
const isComparable = (rule) => rule.playable && rule.radius <= MAX_COMPARED_RADIUS && !rule.json.background;

/** The wrong update beside the right one. @param {HTMLElement} panel @param {PointerTool} pointer */
export function setUpComparison(panel, pointer) {
  const boards = [...panel.querySelectorAll("life-board")].filter(
    (board) => board instanceof LifeBoard,
  );
  const controls = find(panel, "ui-controls", Controls);
  /** Each generation, done rightly and wrongly. @type {World[][]} */
  let pairs = [];
  let rule = pointer.model.rule;

  function show() {
    while (pairs.length <= controls.position) {
      const [right, wrong] = pairs[pairs.length - 1];
      pairs.push([step(right, rule), stepOneAtATime(wrong, rule)]);
    }
    const [right, wrong] = pairs[controls.position];
    const differing = wrong
      .with(right.cells())
      .cells()
      .filter(([x, y]) => right.get(x, y) !== wrong.get(x, y));
    [boards[0].world, boards[1].world] = [right, wrong];
    boards[1].marks = differing.map(([x, y]) => ({ x, y, kind: "wrong" }));
    find(panel, ".life-status", HTMLElement).textContent = isComparable(rule)
      ? gettext(
          "In the wrong update, each cell sees the new states of those before it. Squares that differ: %(count)s.",
          { count: differing.length },
        )
      : gettext("This experiment does not run in the rule %(rule)s.", { rule: rule.name });
  }

  controls.addEventListener("seek", show);
  onOpening(panel, () => {
    rule = pointer.model.rule;
    const start = isComparable(rule) ? (middleOf(pointer.selection.world, MAX_COMPARED) ?? GLIDER) : World.EMPTY;
    const box = widened(start.box ?? { x: 0, y: 0, width: 1, height: 1 }, 3);
    const { bounds } = rule;
    const small = bounds && Math.max(bounds.width, bounds.height) <= MAX_COMPARED;
    for (const board of boards) Object.assign(board, { rule, box: small ? bounds : box });
    pairs = [[start, start]];
    controls.position = 1;
    show();
  });
  panel.addEventListener("toggle", () => controls.pause());
}

/** @param {HTMLElement} panel @param {PointerTool} pointer */
export function setUpDuel(panel, pointer) {
  /** What the game in the panel was set up from, so that reopening it loses nothing. */
  let [army, law] = [FIRST_ARMY, /** @type {import("../rule.js").Rule | null} */ (null)];
  onOpening(panel, () => {
    const { world } = pointer.selection;
    const { rule } = pointer.model;
    const box = world.box;
    const own = box && Math.max(box.width, box.height) <= MAX_ARMY ? world : FIRST_ARMY;
    if (own.equals(army) && rule === law) return;
    [army, law] = [own, rule];
    const twoColours = rule.json.family === "coloured" && rule.states === 3;
    find(panel, "life-duel", LifeDuel).start(
      army,
      twoColours ? rule : coloured(presetLaws("cooperate")),
    );
  });
}

/** @param {HTMLElement} panel @param {() => void} act */
function onOpening(panel, act) {
  panel.addEventListener("beforetoggle", (event) => {
    if (event.newState === "open") act();
  });
}

/** All of a small pattern, or a square of a large one; null for an empty one.
 * @param {World} world @param {number} side */
function middleOf(world, side) {
  const [box, cells] = [world.box, world.cells()];
  if (!box) return null;
  if (Math.max(box.width, box.height) <= side) return world;
  const [x, y] = cells[cells.length >> 1];
  return world.within(widened({ x, y, width: 0, height: 0 }, side / 2));
}
