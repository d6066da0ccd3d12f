// Walk to the goal, or mark a trap: nodes, each with the colours on which one comes to it.

import { Sides } from "../../exercises/sides.js";
import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { describeRules } from "../rules.js";
import { walkOn } from "../walking.js";
import { colourName, describeJunction, initial } from "../words.js";
import { MazeWidget, wayAlong } from "./base.js";

/** @typedef {[number, string | null]} Arrival */

export default class extends MazeWidget {
  #sides = new Sides(this, { route: gettext("Yes: walk it"), trap: gettext("No: show why") });
  #pens = html("div", { class: "maze-colour-pens", role: "group", "aria-label": gettext("Colour of arrival") });
  /** @type {string | null} */
  #colour = null;

  get #isMarking() {
    return this.#sides.side === "trap";
  }

  /** After a wrong step, the walk is shown up to it and goes on from there. */
  get #way() {
    const { maze } = this.puzzle;
    return wayAlong(maze, maze.entrances[0], this.#sides.work?.slice(0, this.witness?.steps) ?? []);
  }

  /** @returns {Arrival[]} */
  get #trap() {
    return this.#sides.work ?? [];
  }

  stepsShown() {
    if (this.witness?.steps === undefined) return null;
    const { branches } = this.#way;
    return [null, ...branches.map((_, step) => ({ route: branches.slice(0, step + 1) }))];
  }

  build() {
    super.build();
    const { maze, colours } = this.puzzle;
    this.#colour = maze.rules.colours ? maze.rules.arrival : null;
    for (const colour of colours) {
      const onclick = () => ((this.#colour = colour), this.show());
      const named = { "aria-label": colour ? colourName(colour) : gettext("No colour"), "data-colour": colour ?? "" };
      this.#pens.append(html("button", { type: "button", onclick, ...named }, colour ? initial(colour) : "–"));
    }
    this.prepend(this.#sides.element);
    this.append(html("div", { class: "maze-bar" }, this.readout, this.#pens));
    this.board.classList.add("maze-draggable");
    this.board.addEventListener("maze-pick", ({ detail }) => this.#isMarking && this.#mark(detail.place));
    walkOn(this.board, {
      here: () => (this.readOnly || this.#isMarking ? null : (this.#way.places.at(-1) ?? null)),
      go: ([move]) => {
        if (!move) return this.say(gettext("There is no way there from here."));
        this.#sides.change([...this.#way.branches, move.branch]);
        this.say(describeJunction(maze, move.to));
      },
    });
  }

  /** @param {number | undefined} place */
  #mark(place) {
    if (place === undefined) return;
    const others = this.#trap.filter(([node, colour]) => node !== place || colour !== this.#colour);
    const isNew = others.length === this.#trap.length;
    this.#sides.change(isNew ? [...others, [place, this.#colour]] : others);
    this.say(`${isNew ? gettext("Marked.") : gettext("Not marked.")} ${describeJunction(this.puzzle.maze, place)}`);
  }

  /** A route is walked. A trap is lit a mark at a time, and then the rest of the maze fades. */
  play() {
    const { maze } = this.puzzle;
    if (!this.#isMarking) return this.playWay(maze, this.#way);
    const trap = this.#trap;
    const shaded = [...maze.nodes.keys()].filter((place) => !trap.some(([node]) => node === place));
    this.animator.run(trap.length + 1, (frame) =>
      this.board.show(maze, { ...marksOf(trap.slice(0, frame + 1)), shaded: frame < trap.length ? [] : shaded }),
    );
  }

  show() {
    super.show();
    this.#sides.show();
    const { maze } = this.puzzle;
    const { wrong, lit_branches } = this.witness ?? {};
    this.board.passages = !this.#isMarking;
    this.#pens.hidden = !this.#isMarking || !maze.rules.colours;
    for (const pen of this.#pens.querySelectorAll("button")) pen.ariaPressed = String(pen.dataset.colour === (this.#colour ?? ""));
    if (this.#isMarking) {
      this.board.show(maze, { ...marksOf(this.#trap), wrong, lit_branches });
      this.readout.textContent = maze.rules.colours
        ? gettext("Choose a colour, and tap each node that you can come to on it.")
        : gettext("Tap the nodes of a trap: the entrance is in, the goal is out, and no arrow leaves.");
      return;
    }
    const way = this.#way;
    this.board.show(maze, { routes: [way], walker: wrong ? null : way.places.at(-1), wrong, lit_branches });
    this.readout.textContent = maze.rules.colours ? describeRules(maze) : gettext("Start at the ring, and tap the next node.");
  }
}

/** As `marks_of` in engine/traps.py. @param {Arrival[]} trap */
function marksOf(trap) {
  /** @type {Record<number, string[]>} */
  const arrivals = {};
  for (const [place, colour] of trap) if (colour) (arrivals[place] ??= []).push(colour);
  return { lit: trap.flatMap(([place, colour]) => (colour ? [] : [place])), arrivals };
}
