// The side panel's ways to change the rule: a menu, two designers, typing, a file, and the grid.

import { find } from "../../lib/dom.js";
import { requestJson } from "../../lib/server.js";
import { LifeLawEditor } from "../law-editor.js";
import { LifeRuleEditor } from "../rule-editor.js";
import { LIFE, Rule } from "../rule.js";

/** @param {Element} side @param {import("./state.js").LabState} model */
export function setUpRules(side, model) {
  const known = find(side, "[data-known-rule]", HTMLSelectElement);
  const counts = find(side, "life-rule-editor", LifeRuleEditor);
  const laws = find(side, "life-law-editor", LifeLawEditor);
  const useColours = find(side, "[data-use-colours]", HTMLButtonElement);
  const typed = find(side, "[data-typed-rule] input", HTMLInputElement);
  const file = find(side, "[data-rule-file]", HTMLInputElement);
  const grid = find(side, "[data-grid]", HTMLFormElement);
  const shape = find(grid, "select", HTMLSelectElement);
  const [width, height] = grid.querySelectorAll("input");
  const refusal = find(side, "[data-rule-error]", HTMLElement);

  /** @param {Rule} law Goes on the grid that the board has. @param {string} [table] */
  function adopt(law, table) {
    const { grid } = model.rule;
    if (law.grid || !grid) model.changeRule(law, table);
    // The server knows on which grids Larger than Life runs.
    else if (law.json.larger) askServer({ rule: `${law.name}:${grid.name}` });
    else model.changeRule(law.on(grid), table);
  }

  /** @param {{rule?: string, rule_table?: string}} settings */
  async function askServer(settings, use = adopt) {
    try {
      const puzzle = await requestJson("/lab/life/read/", { source: "x = 0, y = 0\n!", settings });
      use(new Rule(puzzle.rule), puzzle.rule_table);
    } catch (error) {
      refusal.textContent = error instanceof Error ? error.message : "";
      refusal.hidden = false;
      refusal.scrollIntoView({ block: "nearest" });
    }
  }

  known.onchange = () => askServer({ rule: known.value });
  find(side, "[data-typed-rule]", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const own = typed.value.split(":")[0].trim() === model.rule.onPlane.name;
    // A typed rule names its own grid, or none.
    askServer({ rule: typed.value, rule_table: own ? model.state.table : "" }, (rule, table) =>
      model.changeRule(rule, table),
    );
  };
  file.onchange = async () => {
    const [chosen] = file.files ?? [];
    if (chosen) await askServer({ rule_table: await textOf(chosen) });
    file.value = "";
  };
  for (const editor of [counts, laws])
    editor.addEventListener("life-rule", ({ detail }) => adopt(detail.rule));
  useColours.onclick = () => adopt(laws.rule);
  grid.onsubmit = (event) => event.preventDefault();
  grid.onchange = () => {
    if (shape.value && !grid.reportValidity()) return;
    const sides = { width: width.valueAsNumber, height: height.valueAsNumber };
    const bounded = shape.value && (sides.width || sides.height);
    if (!bounded || ("TP".includes(shape.value) && !model.rule.json.larger)) {
      return model.changeRule(model.rule.on(bounded ? { wraps: shape.value === "T", ...sides } : null));
    }
    const size = shape.value === "S" ? sides.width : `${sides.width}${shape.value === "K" ? "*" : ""},${sides.height}`;
    askServer({ rule: `${model.rule.onPlane.name}:${shape.value}${size}`, rule_table: model.state.table });
  };

  /** @type {Rule | null} */
  let shown = null;
  function show() {
    const { rule } = model;
    if (rule === shown) return;
    shown = rule;
    const inColours = rule.json.family === "coloured";
    const byCounts = rule.states === 2 && Boolean(rule.json.birth);
    find(side, "[data-rule-name]", HTMLElement).textContent = typed.value = rule.name;
    known.value = rule.onPlane.name;
    if (known.selectedIndex < 0) known.value = "";
    counts.rule = byCounts ? rule : LIFE;
    counts.hidden = !byCounts;
    if (inColours) laws.rule = rule;
    [useColours.hidden, refusal.hidden] = [inColours, true];
    shape.value = rule.grid?.name[0] ?? "";
    [width.disabled, height.disabled] = [!rule.grid, !rule.grid || shape.value === "S"];
    if (rule.grid)
      [width.valueAsNumber, height.valueAsNumber] = [rule.grid.width, rule.grid.height];
  }
  model.addEventListener("edit", show);
  show();
}

/** Notepad may have saved it as UTF-16. @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]];
  return new TextDecoder(encoding).decode(bytes);
}
