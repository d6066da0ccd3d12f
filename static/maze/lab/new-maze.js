// The drawer "A new maze": blank ones, presets, and the generators' forms.

import { closeDrawer } from "../../lab/drawers.js";
import { onActions } from "../../lib/actions.js";
import { announce, showError } from "../../lib/announce.js";
import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { ask, requestJson } from "../../lib/server.js";
import { resized } from "../edits.js";
import { NO_RULES, columnsOf, load, rowsOf, toSource } from "../model.js";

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
  colours: ["maze.generate-colours", { difficulty: 1 }],
};

/** @param {MazeLab} lab */
export function offerNewMazes(lab) {
  /** @type {Recipe | null} */
  let latest = null;

  /** @param {Recipe} recipe @returns {Promise<string>} the seed */
  async function generate([analysis, params], seed = `${Math.floor(Math.random() * 1e6)}`) {
    const { board } = await ask(analysis, { source: toSource(TWO_NODES) }, { ...params, seed });
    latest = [analysis, params];
    lab.replace(load(board), lab.mode === "draw" ? "play" : lab.mode);
    return seed;
  }

  /** The last settings used, or else the nearest to the maze on the board. @returns {Recipe} */
  function likeThis() {
    const { maze } = lab;
    const side = (/** @type {number} */ cells) => Math.min(Math.max(cells, 5), 40);
    const alike = maze.kind === "grid" ? gridOf(side(rowsOf(maze)), side(columnsOf(maze))) : PRESETS.colours;
    return latest?.[0] === alike[0] ? latest : alike;
  }

  onActions(lab.body, {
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
    const button = find(form, "button", HTMLButtonElement);
    const status = find(form, "[role=status]", HTMLElement);
    const { seed: typed, ...params } = Object.fromEntries(new FormData(form));
    button.disabled = true;
    status.textContent = gettext("Making it…");
    try {
      const seed = await generate([form.dataset.mazeGenerate, params], `${typed}`.trim() || undefined);
      status.textContent = gettext("This is number %(seed)s. The same number always makes the same maze.", { seed });
    } catch (error) {
      status.textContent = "";
      showError(error);
    }
    button.disabled = false;
  });
}
