// The drawer "A new maze": blank ones, presets, and the generators' forms.

import { closeDrawer } from "../../lab/drawers.js";
import { onActions } from "../../lib/actions.js";
import { announce, showError } from "../../lib/announce.js";
import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { ask, requestJson } from "../../lib/server.js";
import { resized } from "../edits.js";
import { NO_RULES, columnsOf, isOpen, load, rowsOf, toSource } from "../model.js";
import { SilhouettePad } from "./silhouette.js";

/** @typedef {import("../lab.js").MazeLab} MazeLab */

/** @type {import("../model.js").Network} */
const TWO_NODES = {
  kind: "network",
  title: "",
  drawn: true,
  scale: 100,
  nodes: [
    { name: "A", at: [0, 0] },
    { name: "B", at: [3, 2] },
  ],
  branches: [],
  rules: NO_RULES,
  entrances: [0],
  goals: [1],
};
/** @type {import("../model.js").Grid} */
const ONE_CELL = {
  kind: "grid",
  thin: true,
  width: 3,
  height: 3,
  plan: Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0),
  entrances: [0],
  goals: [0],
};
const [BLANK_ROWS, BLANK_COLUMNS] = [8, 10];
/** @typedef {[analysis: string, params: object]} Recipe */
/** @param {number} rows @returns {Recipe} */
const gridOf = (rows, columns = rows) => ["maze.generate", { rows, columns, texture: "even", loops: 6 }];
/** @type {Record<string, Recipe>} */
const PRESETS = {
  small: gridOf(7),
  medium: gridOf(12),
  large: gridOf(24),
  round: ["maze.generate", { cells: "round", rows: 7 }],
  hexagons: ["maze.generate", { cells: "hexagonal", rows: 12, columns: 11 }],
  colours: ["maze.generate-colours", { difficulty: 1 }],
};

/** Another maze on the same cells. @param {import("../model.js").Grid} grid @returns {Recipe} */
function sameShape(grid) {
  const [{ tiling: cells }, rows, columns] = [grid, rowsOf(grid), columnsOf(grid)];
  if (cells === "round") return ["maze.generate", { cells, rows: Math.max(2, rows - 1) }];
  const line = (/** @type {number} */ row) =>
    Array.from({ length: columns }, (_, column) => (isOpen(grid, row * columns + column) ? "#" : ".")).join("");
  return ["maze.generate", { cells, picture: Array.from({ length: rows }, (_, row) => line(row)).join("\n") }];
}

/** Only the fields that the chosen shape has are shown and sent. @param {HTMLFormElement} form */
function showFields(form) {
  const shape = find(form, "[data-shape]", HTMLSelectElement).value;
  for (const part of form.querySelectorAll("[data-shapes]")) {
    const isShown = part.getAttribute("data-shapes")?.split(" ").includes(shape);
    part.toggleAttribute("hidden", !isShown);
    for (const field of part.querySelectorAll("[name]")) field.toggleAttribute("disabled", !isShown);
  }
}

/** @param {MazeLab} lab */
export function offerNewMazes(lab) {
  /** @type {Recipe | null} */
  let latest = null;
  /** @type {string | undefined} The shape that it gave, unless that was a rectangle. */
  let made;
  const shapes = lab.body.querySelector('[data-maze-generate="maze.generate"]');
  const pad = shapes instanceof HTMLFormElement ? new SilhouettePad(shapes) : null;
  if (shapes instanceof HTMLFormElement) {
    shapes.addEventListener("change", () => showFields(shapes));
    showFields(shapes);
  }

  /** @param {Recipe} recipe @returns {Promise<string>} the seed */
  async function generate([analysis, params], seed = `${Math.floor(Math.random() * 1e6)}`) {
    const { board } = await ask(analysis, { source: toSource(TWO_NODES) }, { ...params, seed });
    [latest, made] = [[analysis, params], board.tiling && `${board.tiling} ${board.width} ${board.height}`];
    lab.replace(load(board), lab.mode === "draw" ? "play" : lab.mode);
    return seed;
  }

  /** The last settings used, or else the nearest to the maze on the board. @returns {Recipe} */
  function likeThis() {
    const { maze } = lab;
    if (maze.kind === "grid" && maze.tiling) {
      return latest && made === `${maze.tiling} ${maze.width} ${maze.height}` ? latest : sameShape(maze);
    }
    const side = (/** @type {number} */ cells) => Math.min(Math.max(cells, 5), 40);
    const alike = maze.kind === "grid" ? gridOf(side(rowsOf(maze)), side(columnsOf(maze))) : PRESETS.colours;
    return latest?.[0] === alike[0] && !made ? latest : alike;
  }

  onActions(lab.body, {
    shaped(shape) {
      if (!(shapes instanceof HTMLFormElement)) return;
      shapes.closest("details")?.setAttribute("open", "");
      find(shapes, "[data-shape]", HTMLSelectElement).value = shape;
      showFields(shapes);
      shapes.scrollIntoView({ block: "nearest" });
      find(shapes, "[name=word]", HTMLInputElement).focus();
    },
    preset: (name) => generate(PRESETS[name]).then(closeDrawer, showError),
    again: () => generate(likeThis()).then(() => lab.viewer.main.board.focus(), showError),
    async booklet(url) {
      const button = find(lab.body, "[data-does=booklet]", HTMLButtonElement);
      const [analysis, params] = likeThis();
      button.disabled = true;
      announce(gettext("Making it…"));
      await requestJson(url, { analysis, params }).then((sheet) => location.assign(sheet.url), showError);
      button.disabled = false;
    },
    blank(kind) {
      const goals = [BLANK_ROWS * BLANK_COLUMNS - 1];
      const grid = { ...resized(ONE_CELL, BLANK_ROWS, BLANK_COLUMNS), goals };
      closeDrawer();
      lab.replace(kind === "grid" ? grid : TWO_NODES, "draw");
    },
  });

  lab.body.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.mazeGenerate) return;
    event.preventDefault();
    const button = find(form, "button.primary", HTMLButtonElement);
    const status = find(form, "[role=status]", HTMLElement);
    const { seed: typed, ...params } = Object.fromEntries(new FormData(form));
    button.disabled = true;
    status.textContent = gettext("Making it…");
    try {
      const shape = form === shapes && find(form, "[data-shape]", HTMLSelectElement).value;
      if (shape === "round") params.cells = shape;
      if (shape === "picture" && pad) params.picture = pad.picture;
      const seed = await generate([form.dataset.mazeGenerate, params], `${typed}`.trim() || undefined);
      status.textContent = gettext("This is number %(seed)s. The same number always makes the same maze.", { seed });
    } catch (error) {
      status.textContent = "";
      showError(error);
    }
    button.disabled = false;
  });
}
