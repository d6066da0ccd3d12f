// What the lab draws over the cells, and what it says of them.

import { gettext } from "../../lib/i18n.js";
import { labData } from "../../lib/lab.js";
import { backgroundNote } from "../background.js";
import { onPlane } from "../snapshot.js";
import { inspectCell } from "../neighbours.js";
import { RULED_ZOOM } from "../painter.js";
import { changes } from "../shapes.js";
import { step } from "../stepper.js";
import { explain, stateName } from "../words.js";
import { widened } from "../world.js";

/** @typedef {import("./pointer-tool.js").PointerTool} PointerTool */
/** @typedef {import("../painter.js").Painter} Painter */

/** @param {PointerTool} pointer @param {Painter} painter */
export function drawOverlay(pointer, painter) {
  const { now, rule } = pointer.model;
  if (rule.bounds) {
    painter.outline(onPlane(now, rule.bounds), "action", { dashed: rule.grid?.wraps });
  }
  if (now.remote) return;
  if (pointer.using === "inspect" && rule.playable) drawFuture(pointer, painter);
  const { box } = pointer.selection;
  if (box) painter.outline(onPlane(now, box), "action", { dashed: !pointer.carrying, tinted: true });
  const byKeyboard = painter.canvas.matches(":focus-visible");
  const cursor = byKeyboard ? pointer.here : pointer.cursor;
  if (cursor && painter.camera.zoom > 1 && (byKeyboard || pointer.using !== "pan")) {
    painter.outline(onPlane(now, cursor), "action");
  }
}

/** @param {PointerTool} pointer @param {Painter} painter */
function drawFuture({ model: { now, rule }, centre, cursor }, painter) {
  if (centre && painter.camera.zoom >= RULED_ZOOM) {
    const reach = Math.ceil(Math.max(painter.width, painter.height) / painter.camera.scale / 2);
    const seen = now.world.within(widened({ ...centre, width: 1, height: 1 }, reach + 2 + rule.radius));
    for (const mark of changes(seen, step(rule.grid ? now.world : seen, rule))) {
      const born = mark.kind === "born";
      painter.sign(onPlane(now, mark), born ? "+" : "−", born ? "right" : "paper");
    }
  }
  if (!cursor) return;
  for (const [x, y, state] of inspectCell(now.world, rule, cursor.x, cursor.y).neighbours) {
    painter.outline(onPlane(now, { x, y }), "halo", { tinted: true, dashed: !rule.counts(state) });
  }
}

/** The status line: what the tool is doing. @param {PointerTool} pointer */
export function statusOf(pointer) {
  const { model, plane, cursor, selection } = pointer;
  const { now, rule } = model;
  if (pointer.carrying) return gettext("Tap where it should go, or drag it there.");
  if (pointer.anchor && selection.box?.width === 1 && selection.box.height === 1) {
    return gettext("Now the opposite corner.");
  }
  if (selection.box) return gettext("Selected: %(width)s × %(height)s.", selection.box);
  if (plane.scale) return `${plane.scale} ${backgroundNote(rule)}`.trim();
  if (now.remote && pointer.tool !== "pan" && !labData().embedded) {
    return gettext("The server plays this pattern. To edit it, press “Take the cells in view” under More.");
  }
  if (pointer.using === "inspect" && rule.playable) {
    if (cursor) return explain(inspectCell(now.world, rule, cursor.x, cursor.y), rule);
    return gettext("Point at a cell. Plus marks a birth, and minus a death.");
  }
  if (!now.remote && !now.world.tiles.size) {
    if (now.generation && !rule.json.background) return gettext("Nothing is left alive. Press Reset, and try more cells.");
    if (pointer.using === "draw" && !now.generation) return gettext("Draw a few cells, then press Play.");
  }
  if (model.isDemo) return gettext("Gosper's gun. Draw on it, or press Clear and make your own.");
  if (rule.json.background) return backgroundNote(rule);
  if (!cursor || now.remote) return "";
  const { x, y } = onPlane(now, cursor);
  return `x = ${x}, y = ${y}: ${stateName(now.world.get(cursor.x, cursor.y), rule)}`;
}
