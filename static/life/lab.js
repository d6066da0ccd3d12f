// <life-lab>: the endless board with its tools. The parts are in lab/; this joins them.

import { onActions, showPressed } from "../lib/actions.js";
import { showError } from "../lib/announce.js";
import { find, prefersReducedMotion } from "../lib/dom.js";
import { formatNumber, gettext } from "../lib/i18n.js";
import { LabEditor, getView, setView } from "../lib/lab.js";
import { downloadFrom } from "../lib/server.js";
import { Undo } from "../lib/undo.js";
import { phaseOf, strobes } from "./background.js";
import { CLOSE_UP, Camera } from "./camera.js";
import { LabState } from "./lab/state.js";
import { Clipboard } from "./lab/clipboard.js";
import { MAX_FILLED, fill } from "./lab/random-fill.js";
import { PointerTool, TOOLS } from "./lab/pointer-tool.js";
import { setUpKeys } from "./lab/keys.js";
import { drawOverlay, statusOf } from "./lab/overlay.js";
import { setUpQuestions } from "./lab/questions.js";
import { isRuleFile, ruleFileFor } from "./lab/rule-files.js";
import { flipped, mirrored, turned } from "./lab/transforms.js";
import { setUpDrawers } from "./lab/drawers.js";
import { Playback, parseGeneration } from "./lab/playback.js";
import { Presentation } from "./lab/presentation.js";
import { areaOf, onPlane, populationOf } from "./snapshot.js";
import { LifePlane } from "./plane.js";
import { setUpTrailSwitch } from "./trail.js";
import { stateName } from "./words.js";

const USUAL_DENSITY = 35;
/** The gun that a new lab opens on has already fired, and there is room below it for its gliders. */
const DEMO_GENERATION = 90n;
const DEMO_AREA = { x: 0n, y: 0n, width: 36n, height: 26n };

export class LifeLab extends LabEditor {
  /** The lab with its bar of tools and its drawers. */
  body = /** @type {HTMLElement} */ (this.closest(".lab-body"));
  model = new LabState("demo" in this.dataset);
  plane = find(this, "life-plane", LifePlane);
  pointer = new PointerTool(this.model, this.plane);
  playback = new Playback(this.body, this.model);
  #presentation = new Presentation(this);
  #clipboard = new Clipboard(this.pointer, (world) => this.insert(world));
  #paints = find(this, "[data-paint]", HTMLSelectElement);
  /** The rule whose states the menu of paints lists. @type {unknown} */
  #listed = null;
  #pressed = "";

  actions = {
    ...this.plane.actions,
    tool: (/** @type {string} */ tool) => {
      if (tool !== "pan") this.playback.controls.pause();
      this.pointer.choose(tool);
    },
    turn: () => this.pointer.selection.reshape(turned),
    mirror: () => this.pointer.selection.reshape(mirrored),
    flip: () => this.pointer.selection.reshape(flipped),
    copy: () => this.#clipboard.copy(false),
    cut: () => this.#clipboard.copy(true),
    paste: () => this.#clipboard.paste(),
    erase: () => this.pointer.selection.erase(),
    deselect: () => this.pointer.deselect(),
    fill: () => this.#fill(),
    clear: () => this.#clear(),
    stop: () => this.model.stop(),
  };

  get source() {
    return this.model.source;
  }

  get settings() {
    return this.model.settings;
  }

  /** The generation on the board, and not the start.
   * @param {string} url @param {Record<string, unknown>} options */
  async export(url, options) {
    await downloadFrom(url, { ...options, ...(await this.model.shownPuzzle()) });
  }

  /** @param {File} file */
  isPuzzle(file) {
    return !isRuleFile(file);
  }

  /** @param {File} file @param {File[]} others @returns {Promise<[string, File] | null>} */
  async companionOf(file, others) {
    const table = await ruleFileFor(file, others);
    return table ? ["rule_table", table] : null;
  }

  connectedCallback() {
    const { model, plane, pointer } = this;
    const undo = new Undo(
      this,
      () => model.state,
      (state) => {
        pointer.deselect();
        model.state = state;
      },
    );
    model.remember = () => undo.remember();
    model.addEventListener("change", () => this.#show());
    model.addEventListener("edit", () => this.changed());
    model.addEventListener("jump", () => this.#showJump());
    plane.past = (count) => model.state.timeline.past(model.now.generation, count);
    plane.overlay = (painter) => {
      drawOverlay(pointer, painter);
      this.#presentation.drawLabels(painter);
    };
    model.frame = () => plane.frame;
    this.addEventListener("life-view", () => setView(plane.camera.toQuery(plane.size)));
    this.addEventListener("life-drawn", () => this.#showReadout());
    this.playback.controls.addEventListener("play", () => pointer.deselect());
    this.playback.controls.addEventListener("pause", () => setView({}));
    // The control bar seeks generation 0 just after it says "reset".
    this.addEventListener("reset", () => queueMicrotask(() => this.#showStart()));
    this.#paints.onchange = () => this.choosePaint(Number(this.#paints.value));
    for (const type of ["focus", "blur"]) plane.canvas.addEventListener(type, () => plane.redraw());
    onActions(this.body, this.actions);
    setUpTrailSwitch(this.body, () => plane.redraw());
    setUpKeys(this);
    setUpQuestions(model);
    const shell = this.closest("lab-shell");
    if (shell) setUpDrawers(shell, this);
    this.#openView(getView());
  }

  /** Go there, and show all of it if little of it would be in view. @param {bigint} generation */
  async jumpTo(generation) {
    this.pointer.deselect();
    const arrived = await this.playback.goTo(generation);
    if (arrived) this.bringIntoView();
    return arrived;
  }

  /** Someone who has zoomed in on a detail stays there. @param {bigint} generations */
  jumpBy(generations) {
    const generation = this.model.now.generation + generations;
    const area = areaOf(this.model.now);
    const seesAll = area && this.plane.camera.shows(area, this.plane.size);
    return seesAll ? this.jumpTo(generation) : this.playback.goTo(generation);
  }

  /** A stamp or a paste. @param {import("./world.js").World} world */
  insert(world) {
    if (!this.#canEdit()) return;
    this.playback.controls.pause();
    this.pointer.insert(world);
    const { box } = this.pointer.selection;
    this.bringIntoView(box && onPlane(this.model.now, box));
    this.plane.canvas.focus();
  }

  /** Move the view only if the area is not well seen already. */
  bringIntoView(area = areaOf(this.model.now)) {
    if (area && !this.plane.camera.shows(area, this.plane.size)) {
      this.plane.moveCamera(Camera.fitting(area, this.plane.size));
    }
  }

  selectAll() {
    this.pointer.choose("select");
    this.pointer.selection.select(this.model.now.world.box);
  }

  /** @param {number} state */
  choosePaint(state) {
    this.pointer.paint = Math.min(state, this.model.rule.states - 1);
    this.#paints.value = String(this.pointer.paint);
  }

  /** @param {URLSearchParams} view */
  async #openView(view) {
    const { model, plane } = this;
    const camera = Camera.fromQuery(view, plane.size) ?? this.#presentation.camera;
    const tool = this.#presentation.hidesTools ? "pan" : (view.get("tool") ?? "");
    const generation = parseGeneration(view.get("gen") ?? "");
    const hasCells = model.now.remote || model.now.world.tiles.size;
    const byFinger = matchMedia("(pointer: coarse)").matches;
    this.pointer.tool = TOOLS.includes(tool) ? tool : hasCells && byFinger && !model.isDemo ? "pan" : "draw";
    this.#show();
    const { bounds } = model.rule;
    const isSmallGrid = bounds && bounds.width * bounds.height <= MAX_FILLED;
    const area = isSmallGrid ? onPlane(model.now, bounds) : areaOf(model.now);
    plane.camera = camera ?? Camera.fitting(model.isDemo ? DEMO_AREA : area, plane.size);
    if (!generation && model.isDemo) return this.#startDemo();
    const arrived = !generation || (await (camera ? this.playback.goTo(generation) : this.jumpTo(generation)));
    if (arrived && this.#presentation.autoplays) this.playback.controls.play();
  }

  #showStart() {
    const { camera } = this.#presentation;
    if (camera) this.plane.moveCamera(camera);
    else this.bringIntoView();
  }

  async #startDemo() {
    await this.model.goTo(DEMO_GENERATION);
    if (!prefersReducedMotion()) this.playback.controls.play();
  }

  #canEdit() {
    if (!this.pointer.centre) {
      showError(gettext("Nothing can be added here. Take the cells in view, or clear the board."));
    }
    return Boolean(this.pointer.centre);
  }

  #fill() {
    const { centre } = this.pointer;
    if (!this.#canEdit() || !centre) return;
    const percent = find(document, "[data-density]", HTMLInputElement).valueAsNumber;
    try {
      const chosen = fill(this.pointer, centre, (percent || USUAL_DENSITY) / 100);
      if (chosen) this.bringIntoView(onPlane(this.model.now, chosen));
    } catch (error) {
      showError(error);
    }
  }

  #clear() {
    const isFarAway = this.model.now.remote || this.model.now.origin.x || this.model.now.origin.y;
    this.playback.controls.pause();
    this.model.clear();
    this.pointer.choose("draw");
    if (isFarAway || this.plane.camera.zoom < CLOSE_UP) this.plane.fit();
  }

  #show() {
    const { now, rule } = this.model;
    this.plane.show(now, rule.json);
    setView({ gen: (!this.model.isDemo && now.generation) || null }, this.playback.controls.playing);
    if (strobes(rule)) this.pointer.paint = phaseOf(now.world);
    if (rule === this.#listed) return;
    this.#listed = rule;
    const states = Array.from({ length: rule.states - 1 }, (_, at) => at + 1);
    this.#paints.replaceChildren(
      ...states.map((state) => new Option(stateName(state, rule), String(state))),
    );
    this.#paints.hidden = rule.drawnStates === 2;
    this.choosePaint(this.pointer.paint);
  }

  #showJump() {
    const { progress } = this.model;
    const bar = find(this, "progress", HTMLProgressElement);
    find(this, "[data-jumping]", HTMLElement).hidden = progress === null;
    if (progress) bar.value = progress;
    else bar.removeAttribute("value");
  }

  #showReadout() {
    const { pointer, model } = this;
    const [generation, cells] = [model.now.generation, populationOf(model.now)].map(formatNumber);
    const texts = { generation, population: cells, status: statusOf(pointer) };
    // This runs in every frame, where even an equal value would restyle the page.
    for (const [name, text] of Object.entries(texts)) {
      const element = find(this, `[data-${name}]`, HTMLElement);
      if (element.textContent === text) continue;
      if (text && element.firstChild instanceof Text) element.firstChild.data = text;
      else element.textContent = text;
    }
    const isLong = Math.max(generation.length, cells.length) > "999,999".length;
    find(this, ".life-readout", HTMLElement).toggleAttribute("data-long", isLong);
    find(this, "[data-selection]", HTMLElement).toggleAttribute("hidden", !pointer.selection.box);
    if (this.dataset.using !== pointer.using) this.dataset.using = pointer.using;
    if (this.#pressed !== pointer.tool) showPressed(this.body, "tool", (this.#pressed = pointer.tool));
  }
}

customElements.define("life-lab", LifeLab);
