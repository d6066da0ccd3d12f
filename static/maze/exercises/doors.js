// Draw routes from the entrance, and lock doors. A route that reaches a goal is done, and the next
// one starts by itself.

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { toggled } from "../../lib/lists.js";
import { drawn } from "../animation.js";
import { walkOn } from "../walking.js";
import { describeBranch, describeJunction } from "../words.js";
import { MazeWidget, wayAlong } from "./base.js";

/** @typedef {import("../model.js").Move} Move */

export default class extends MazeWidget {
  #isLocking = false;
  #pens = [false, true].map((isLocking) => html("button", { type: "button", onclick: () => this.#choose(isLocking) }));

  /** @returns {{routes: number[][], doors: number[]}} */
  get #work() {
    return { routes: [], doors: [], ...this.answer };
  }

  get #ways() {
    const { maze } = this.puzzle;
    return this.#work.routes.map((branches) => wayAlong(maze, maze.entrances[0], branches));
  }

  /** Where the unfinished route has got to, if there is one. */
  get #head() {
    const place = this.#ways.at(-1)?.places.at(-1);
    return this.puzzle.maze.goals.includes(place) ? undefined : place;
  }

  /** @param {Move} move */
  #isFree({ branch }) {
    return !this.#work.routes.flat().includes(branch);
  }

  build() {
    super.build();
    this.prepend(html("div", { class: "segmented answer-sides" }, ...this.#pens));
    this.board.passages = true;
    this.board.classList.add("maze-draggable");
    this.board.addEventListener("maze-pick", ({ detail }) => this.#isLocking && this.#lock(detail.branch));
    walkOn(this.board, {
      here: () => (this.readOnly || this.#isLocking ? null : (this.#head ?? this.puzzle.maze.entrances[0])),
      prefers: (move) => this.#isFree(move),
      go: ([move]) => (move ? this.#draw(move) : this.say(gettext("There is no way there from here."))),
      drag: ([move]) => this.#isFree(move) && this.#draw(move),
    });
  }

  /** @param {boolean} isLocking */
  #choose(isLocking) {
    this.#isLocking = isLocking;
    this.show();
  }

  /** A step back along the last branch takes it back. @param {Move} move */
  #draw({ branch, to }) {
    const routes = [...this.#work.routes];
    const begun = (this.#head !== undefined && routes.pop()) || [];
    routes.push(begun.at(-1) === branch ? begun.slice(0, -1) : [...begun, branch]);
    this.change({ ...this.#work, routes: routes.filter((route) => route.length) });
    this.say(describeJunction(this.puzzle.maze, to));
  }

  /** @param {number | undefined} branch */
  #lock(branch) {
    if (branch === undefined) return;
    const doors = toggled(this.#work.doors, branch);
    this.change({ ...this.#work, doors });
    const state = doors.includes(branch) ? gettext("Locked.") : gettext("Open.");
    this.say(`${describeBranch(this.puzzle.maze, branch)} ${state}`);
  }

  /** The routes run, and then all that lies behind the doors fades. @param {{shaded: number[]} | null} replay */
  play(replay) {
    const [trails, { routes, doors }] = [this.#ways, this.#work];
    const steps = routes.flat().length;
    this.animator.run(steps + 1, (frame) => {
      const marks = { trails: drawn(trails, frame + 1), numbered: false };
      this.board.show(this.puzzle.maze, frame < steps ? marks : { ...marks, closed: doors, ...replay });
    });
  }

  show() {
    super.show();
    const [{ maze }, { routes, doors }, head] = [this.puzzle, this.#work, this.#head];
    const walker = this.#isLocking || this.readOnly ? null : (head ?? maze.entrances[0]);
    const trails = this.witness?.routes ? [] : this.#ways;
    const numbered = !this.#isLocking && !doors.length;
    this.board.show(maze, { trails, closed: doors, walker, numbered, ...this.witness });
    const [routesPen, doorsPen] = this.#pens;
    routesPen.textContent = gettext("Routes: %(count)s", { count: routes.length - Number(head !== undefined) });
    doorsPen.textContent = gettext("Doors: %(count)s", { count: doors.length });
    [routesPen.ariaPressed, doorsPen.ariaPressed] = [String(!this.#isLocking), String(this.#isLocking)];
    this.readout.textContent = this.#isLocking
      ? gettext("Tap a branch to lock it, and again to open it.")
      : head === undefined && routes.length
        ? gettext("Start another route at the ring, or choose Doors.")
        : gettext("Start at the ring, and tap the next node.");
  }
}
