// A pattern at one generation: held in the browser, or left on the server when it is too large.

import { runTool } from "../lib/tools.js";
import { askAbout, fetchWindow } from "./remote.js";
import { REACH, World } from "./world.js";

/** @typedef {import("./camera.js").Area} Area */
/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./remote.js").Subject} Subject */
/** @typedef {import("./world.js").Box} Box */
/**
 * @typedef {object} Snapshot
 * @property {bigint} generation
 * @property {World} world Empty when `remote`.
 * @property {Point} origin Where the world's own (0, 0) lies on the plane.
 * @property {{subject: Subject, population: string, area: Area | null}} [remote]
 * @property {import("./raster.js").Raster} [raster] The view that came with it, if the server played it.
 * @property {string} [job] The job whose result it is.
 */
/** @typedef {{population: string, box: string[] | null, origin?: string[], cells?: number[] | null}} Described */

export const ORIGIN = { x: 0n, y: 0n };

/** Where a world with this corner has its (0, 0). @param {Point} corner @returns {Point} */
export const originFor = ({ x, y }) =>
  Math.max(Math.abs(Number(x)), Math.abs(Number(y))) > REACH / 2 ? { x, y } : ORIGIN;

/**
 * @param {Described} described As the server's `for_editor` has it.
 * @param {Subject} subject How to ask the server about it.
 * @returns {Snapshot}
 */
export function snapshotOf(
  { population, box, origin = ["0", "0"], cells },
  subject,
  generation = 0n,
) {
  const base = { generation, job: subject.job, world: World.EMPTY, origin: ORIGIN };
  if (!box) return base;
  const [x, y, width, height] = box.map(BigInt);
  if (!cells || width > REACH / 2 || height > REACH / 2) {
    return { ...base, remote: { subject, population, area: { x, y, width, height } } };
  }
  const own = originFor({ x, y });
  const [dx, dy] = [Number(BigInt(origin[0]) - own.x), Number(BigInt(origin[1]) - own.y)];
  const listed = Array.from({ length: cells.length / 3 }, (_, at) => [
    cells[3 * at] + dx,
    cells[3 * at + 1] + dy,
    cells[3 * at + 2],
  ]);
  return { ...base, world: World.of(listed), origin: own };
}

/** From one of the tools in recreations/subjects/life/tools.py.
 * @param {import("../lib/server.js").About} puzzle @param {Record<string, string>} view
 * @param {import("../lib/server.js").Watching} watching @returns {Promise<Snapshot | null>} */
export async function fetchSnapshot(puzzle, view, watching) {
  const request = { ...puzzle, view: String(new URLSearchParams(view)) };
  const { snapshot } = await runTool("life", request, watching);
  return snapshot && snapshotOf(snapshot, { job: snapshot.job }, BigInt(snapshot.generation));
}

/** A later generation from the server's player, which stores nothing.
 * @param {Subject} known How to ask about the generation `from`. @param {bigint} from
 * @param {bigint} generation @param {import("./camera.js").Frame} frame
 * @param {import("../lib/server.js").Watching} watching @returns {Promise<Snapshot>} */
export async function fetchPlayed(known, from, generation, frame, watching) {
  const subject = { ...known, after: String(BigInt(known.after ?? 0) + generation - from) };
  const { raster, headers } = await fetchWindow(subject, frame, watching);
  const [x, y, width, height] = headers.get("Life-Box")?.match(/\S+/g)?.map(BigInt) ?? [];
  const area = width ? { x, y, width, height } : null;
  const remote = { subject, population: headers.get("Life-Population") ?? "0", area };
  return { generation, world: World.EMPTY, origin: ORIGIN, remote, raster };
}

/** @param {Snapshot} snapshot */
export const populationOf = ({ remote, world }) => remote?.population ?? world.population;

/** @param {Snapshot} snapshot @returns {Area | null} */
export function areaOf(snapshot) {
  const box = snapshot.world.box;
  return snapshot.remote?.area ?? (box && onPlane(snapshot, box));
}

/** @param {Snapshot} snapshot @param {{x: number, y: number, width?: number, height?: number}} box
 * @returns {Area} */
export function onPlane({ origin }, { x, y, width = 1, height = 1 }) {
  return {
    x: origin.x + BigInt(x),
    y: origin.y + BigInt(y),
    width: BigInt(width),
    height: BigInt(height),
  };
}

/** The cell in the world's own coordinates; null when it is out of reach.
 * @param {Snapshot} snapshot @param {Point} cell */
export function inWorld({ origin, remote }, cell) {
  const [x, y] = [Number(cell.x - origin.x), Number(cell.y - origin.y)];
  return remote || Math.max(Math.abs(x), Math.abs(y)) > REACH ? null : { x, y };
}

/** @param {Snapshot} snapshot @param {Point} cell @returns {Promise<Point | null>} */
export async function nearestTo(snapshot, cell) {
  if (snapshot.remote) {
    const { body } = await askAbout("nearest", snapshot.remote.subject, cell);
    const found = JSON.parse(new TextDecoder().decode(body)).cell;
    return found && { x: BigInt(found[0]), y: BigInt(found[1]) };
  }
  const [fromX, fromY] = [Number(cell.x - snapshot.origin.x), Number(cell.y - snapshot.origin.y)];
  let [best, least] = [/** @type {{x: number, y: number} | null} */ (null), Infinity];
  snapshot.world.forEach((x, y) => {
    const distance = Math.hypot(x - fromX, y - fromY);
    if (distance < least) [best, least] = [{ x, y }, distance];
  });
  return best && onPlane(snapshot, best);
}
