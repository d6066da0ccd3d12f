// Draw a round trip from any node, or remove nodes and see the pieces that are left.

import { Sides } from "../../exercises/sides.js";
import { gettext } from "../../lib/i18n.js";
import { toggled } from "../../lib/lists.js";
import { movesFrom } from "../model.js";
import { walkOn } from "../walking.js";
import { describeJunction } from "../words.js";
import { MazeWidget } from "./base.js";

/** @typedef {import("../model.js").Network} Network */

export default class extends MazeWidget {
  #sides = new Sides(this, { trip: gettext("Yes: walk it"), removed: gettext("No: show why") });

  get #isRemoving() {
    return this.#sides.side === "removed";
  }

  /** @returns {number[]} */
  get #places() {
    return this.#sides.work ?? [];
  }

  build() {
    super.build();
    const { maze } = this.puzzle;
    this.prepend(this.#sides.element);
    this.board.classList.add("maze-draggable");
    // This listener comes first, and keeps from the walker a tap that only starts the trip.
    this.board.addEventListener("maze-pick", (event) => {
      const { place } = event.detail;
      if (place === undefined || (!this.#isRemoving && this.#places.length)) return;
      event.stopImmediatePropagation();
      this.#sides.change(toggled(this.#places, place));
      this.say(`${describeJunction(maze, place)} ${this.#isRemoving ? this.readout.textContent : ""}`);
    });
    walkOn(this.board, {
      here: () => (this.readOnly || this.#isRemoving ? null : (this.#places.at(-1) ?? null)),
      go: ([move]) => {
        if (!move) return this.say(gettext("There is no way there from here."));
        const places = this.#places;
        this.#sides.change(move.to === places.at(-2) ? places.slice(0, -1) : [...places, move.to]);
        this.say(describeJunction(maze, move.to));
      },
    });
  }

  /** The trip is walked, or the pieces are counted one by one. */
  play() {
    const [{ maze }, places] = [this.puzzle, this.#places];
    if (!this.#isRemoving) {
      const trip = places[0] === places.at(-1) ? places : [...places, places[0]];
      return this.playWay({ ...maze, goals: [trip[0]] }, { places: trip }, { ends: false, numbered: false });
    }
    const pieces = piecesWithout(maze, places);
    this.animator.run(pieces.length + 1, (frame) => this.board.show(maze, marksOf(places, pieces.slice(0, frame))));
  }

  show() {
    super.show();
    this.#sides.show();
    const [{ maze }, places] = [this.puzzle, this.#places];
    this.board.passages = !this.#isRemoving && places.length > 0;
    if (this.#isRemoving) {
      const pieces = piecesWithout(maze, places);
      this.board.show(maze, marksOf(places, places.length ? pieces : []));
      this.readout.textContent = places.length
        ? gettext("Nodes removed: %(removed)s. Pieces left: %(pieces)s.", { removed: places.length, pieces: pieces.length })
        : gettext("Tap a node to remove it, and again to put it back.");
      return;
    }
    const heat = Object.fromEntries(places.map((place) => [place, 0.3]));
    const marks = { routes: [{ places }], heat, numbered: false, ends: false };
    this.board.show(maze, { ...marks, walker: places.at(-1), ...this.witness });
    const counts = { count: new Set(places).size, total: maze.nodes.length, home: maze.nodes[places[0]]?.name };
    this.readout.textContent = places.length
      ? gettext("Nodes visited: %(count)s of %(total)s. Finish at %(home)s.", counts)
      : gettext("Tap any node to start there.");
  }
}

/** @param {Network} network @param {number[]} removed */
function piecesWithout(network, removed) {
  const seen = new Set(removed);
  return [...network.nodes.keys()].flatMap((first) => {
    if (seen.has(first)) return [];
    const piece = new Set([first]);
    for (const place of piece) {
      seen.add(place);
      for (const { to } of movesFrom(network, place)) if (!seen.has(to)) piece.add(to);
    }
    return [[...piece]];
  });
}

/** As `marks_of` in engine/round_trips.py. @param {number[]} removed @param {number[][]} pieces */
function marksOf(removed, pieces) {
  const labels = Object.fromEntries(pieces.flatMap((piece, n) => piece.map((place) => [place, `${n + 1}`])));
  return { shaded: removed, lit: removed, labels, ends: false };
}
