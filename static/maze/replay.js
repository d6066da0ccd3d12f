// <maze-replay>: a result's animations, one to a board. Until they arrive, the server's pictures stay.

import { onActions, showPressed } from "../lib/actions.js";
import { find } from "../lib/dom.js";
import { formatNumber, gettext } from "../lib/i18n.js";
import { Controls } from "../ui/controls.js";
import { MazeBoard } from "./board.js";
import { intervalFor, marksAt, unpacked } from "./animation.js";
import { load, nameOf } from "./model.js";

/** @typedef {import("./animation.js").Animation} Animation */

class MazeReplay extends HTMLElement {
  #controls = find(this, "ui-controls", Controls);
  #boards = [...this.querySelectorAll("maze-board")].filter((board) => board instanceof MazeBoard);

  async connectedCallback() {
    const response = await fetch(this.dataset.source ?? "").catch(() => null);
    if (!response?.ok) return this.#controls.remove();
    /** @type {{maze: any, animations: Animation[]}} As puzzles/subjects/maze/analyses/view.py writes it. */
    const { maze: sent, animations: packed } = await response.json();
    const maze = load(sent);
    const animations = packed.map((animation) => unpacked(animation, maze));
    const last = Math.max(...animations.map((animation) => animation.last));
    Object.assign(this.#controls, { last, interval: intervalFor(last) });
    this.addEventListener("seek", () => this.#show(maze, animations));
    const result = this.closest(".result") ?? this;
    onActions(result, {
      follow: (number) => {
        showPressed(result, "follow", number);
        this.#boards[0].dataset.animation = number;
        this.#controls.seek(last);
        this.scrollIntoView({ block: "nearest" });
      },
    });
    this.#controls.seek(last);
  }

  /** @param {import("./model.js").Maze} maze @param {Animation[]} animations */
  #show(maze, animations) {
    const { position, playing } = this.#controls;
    const readout = this.querySelector(".readout");
    for (const board of this.#boards) {
      const animation = animations[Number(board.dataset.animation)];
      const marks = marksAt(animation, position);
      board.show(maze, marks);
      if (!readout) continue;
      readout.ariaLive = playing ? "off" : "polite";
      const place = typeof marks.walker === "number" ? nameOf(maze, marks.walker) : "";
      readout.textContent = caption(animation, position, place);
    }
  }
}

/** A result is kept for readers of any language, so its animations have no words.
 * @param {Animation} animation @param {number} frame @param {string} place */
function caption({ shaded, rounds = [] }, frame, place) {
  const step = formatNumber(frame);
  if (shaded) return gettext("Round %(round)s.", { round: step });
  if (!place) return gettext("Press play to follow it step by step.");
  const round = rounds.filter((first) => first < frame).length;
  const where = gettext("Step %(step)s: at %(place)s.", { step, place });
  return round ? `${gettext("Round %(round)s.", { round })} ${where}` : where;
}

customElements.define("maze-replay", MazeReplay);
