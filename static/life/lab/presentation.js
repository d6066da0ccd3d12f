// How a pattern asks to be shown: by LifeViewer's commands, and by an embed's address, which wins.

import { find, prefersReducedMotion } from "../../lib/dom.js";
import { labData } from "../../lib/lab.js";
import { Camera } from "../camera.js";
import { readScript } from "../script.js";
import { areaOf } from "../snapshot.js";
import { parseGeneration } from "./playback.js";

/** LifeViewer's, for a script that gives only a step. */
const USUAL_GPS = 60;
/** A label shows within so many doublings of its own zoom, and fades through the outer half. */
const LABEL_DOUBLINGS = 2;

export class Presentation {
  #options = new URLSearchParams(labData().embedded ? location.search : "");
  #script = readScript("");
  /** The start's box, which the script's places are counted from.
   * @type {import("../camera.js").Area | null} */
  #area = null;

  /** @param {import("../lab.js").LifeLab} lab */
  constructor(lab) {
    this.lab = lab;
    lab.model.addEventListener("edit", () => this.#read());
    this.#read();
    const { gps, step, loop, stop } = this.#script;
    if (gps || step) lab.playback.setPace(gps ?? USUAL_GPS, step ?? 1);
    // In the full lab, a pattern's author does not decide how far the reader may go.
    if (!labData().embedded) return;
    lab.playback.loopAt = parseGeneration(this.#options.get("loop") ?? "") ?? BigInt(loop ?? 0);
    lab.playback.stopAt = BigInt(stop ?? 0);
  }

  get hidesTools() {
    return this.#options.get("tools") === "0";
  }

  get autoplays() {
    const asked = this.#options.get("autoplay");
    const wanted = asked === null ? this.#script.autostart : asked !== "0";
    return Boolean(wanted) && labData().embedded && !prefersReducedMotion();
  }

  /** Null if the script leaves the view to us. */
  get camera() {
    const [{ x, y, scale }, area] = [this.#script, this.#area];
    if (!area || (x ?? y ?? scale) === undefined) return null;
    const zoom = scale ? Math.log2(scale) : Camera.fitting(area, this.lab.plane.size).zoom;
    const middle = Camera.at({ x: area.x + area.width / 2n, y: area.y + area.height / 2n }, zoom);
    return middle.panned(((x ?? 0) - 0.5) * middle.scale, ((y ?? 0) - 0.5) * middle.scale);
  }

  /** @param {import("../painter.js").Painter} painter */
  drawLabels(painter) {
    const generation = Number(this.lab.model.now.generation);
    for (const { x, y, scale, size, first, last, text } of this.#script.labels) {
      const enlarged = painter.camera.scale / scale;
      const opacity = Math.min(2 - (2 * Math.abs(Math.log2(enlarged))) / LABEL_DOUBLINGS, 1);
      if (this.#area && opacity > 0 && generation >= first && generation <= last) {
        painter.label(this.#area, x + 0.5, y + 0.5, text, size * enlarged, opacity);
      }
    }
  }

  #read() {
    const { remarks, timeline } = this.lab.model.state;
    this.#script = readScript(remarks.comments);
    this.#area = remarks.comments.includes("[[") ? areaOf(timeline.start) : null;
    const spoken = this.#script.labels.map(({ text }) => text).join("; ");
    find(this.lab, "[data-labels]", HTMLElement).textContent = spoken;
  }
}
