// The random fill: of the selection, or else of the grid, or else of the middle of the view.

import { gettext } from "../../lib/i18n.js";
import { widened } from "../world.js";

/** The most squares that are filled at once. */
export const MAX_FILLED = 1_000_000;
const [MIN_DEFAULT_SIDE, MAX_DEFAULT_SIDE] = [48, 200];

/** Returns the box that it chose, if none was selected.
 * @param {import("./pointer-tool.js").PointerTool} pointer @param {{x: number, y: number}} centre
 * @param {number} density */
export function fill(pointer, centre, density) {
  const { model, plane, selection } = pointer;
  const { bounds, startsInOneState, states } = model.rule;
  const asked = selection.box;
  const inView = (0.7 * Math.min(plane.size.width, plane.size.height)) / plane.camera.scale;
  const side = Math.min(Math.max(inView, MIN_DEFAULT_SIDE), MAX_DEFAULT_SIDE);
  const middle = widened({ ...centre, width: 0, height: 0 }, Math.ceil(side / 2));
  const box = asked ?? (bounds && bounds.width * bounds.height <= MAX_FILLED ? bounds : middle);
  if (box.width * box.height > MAX_FILLED) {
    throw new Error(gettext("That selection is too large to fill."));
  }
  selection.select(box);
  selection.fill(density, startsInOneState ? 2 : states);
  if (asked) return null;
  pointer.deselect();
  return box;
}
