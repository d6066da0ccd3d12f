// Ferry or pour, while the network of states grows under the scene. On either side of the switch
// the work is the states that have been found.

import { Sides } from "../../exercises/sides.js";
import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { MazeWidget } from "./base.js";
import { River, Shelf } from "./scenes.js";
import { grown, nameOf, startOf } from "./transfers.js";

/** @typedef {import("./transfers.js").State} State */

/** Pixels to one of the picture's units. */
const ZOOM = 1.1;

export default class extends MazeWidget {
  #sides = new Sides(this, { route: gettext("Yes: do it"), trap: gettext("No: show why") });
  #pane = html("div", { class: "maze-growing" });
  /** @type {River | Shelf} */
  #scene = /** @type {any} */ (null);
  /** @type {State} The state in the scene. Going back to a known one does not change the answer. */
  #here = [];
  /** @type {any} The scene goes to a flaw once, and the pupil may then leave it. */
  #shownWitness = null;

  /** @returns {State[]} */
  get #known() {
    return this.#sides.work ?? [startOf(this.puzzle)];
  }

  /** The states stay when the side is switched. @param {any} answer */
  change(answer) {
    const [side] = Object.keys(answer);
    super.change(side === this.#sides.side ? answer : { [side]: this.#known });
  }

  build() {
    super.build();
    const listener = { go: (/** @type {State} */ state) => this.#go(state), tell: (/** @type {string} */ words) => this.#tell(words) };
    this.#scene = "seats" in this.puzzle ? new River(this.puzzle, listener) : new Shelf(this.puzzle, listener);
    this.#pane.append(this.board);
    this.prepend(this.#sides.element, html("div", { class: "maze-transfer" }, this.#scene.element, this.#pane));
    this.board.ariaLabel = gettext("The states that you have found. The arrow keys move, and Space goes back to one.");
    this.board.addEventListener("maze-pick", ({ detail: { place } }) => {
      if (place !== undefined) this.#go(grown(this.puzzle, this.#known).states[place]);
    });
    this.board.addEventListener("keyup", () => this.#scrollTo(this.board.cursor.at[1]));
  }

  /** @param {State} state */
  #go(state) {
    const isNew = !this.#known.map(String).includes(String(state));
    if (isNew && this.readOnly) return;
    this.#here = state;
    if (isNew) this.#sides.change([...this.#known, state]);
    else this.show();
    const name = nameOf(this.puzzle, state);
    this.say(isNew ? gettext("A new state: %(name)s.", { name }) : gettext("A known state: %(name)s.", { name }));
  }

  /** @param {string} words */
  #tell(words) {
    this.readout.textContent = words;
    this.say(words);
  }

  /** The shortest route among the states is played in the scene; or every state of a trap is. */
  play() {
    const { states, network } = grown(this.puzzle, this.#known);
    const places = this.#sides.side === "route" ? network.goals.slice(0, 1) : [...states.keys()];
    while (places[0]) places.unshift(network.branches.find(({ head }) => head === places[0])?.tail ?? 0);
    this.animator.run(places.length, (step) => {
      const passed = places.slice(0, step + 1);
      this.#draw(network, states, places[step], network.goals.length ? { routes: [{ places: passed }] } : { lit: passed });
    });
  }

  show() {
    super.show();
    this.#sides.show();
    const { states, network } = grown(this.puzzle, this.#known);
    const placeOf = (/** @type {State | undefined} */ state) => states.map(String).indexOf(String(state));
    const flawed = placeOf(this.witness?.state);
    if (flawed >= 0 && this.witness !== this.#shownWitness) this.#here = states[flawed];
    this.#shownWitness = this.witness;
    const here = [placeOf(this.#here), placeOf(this.#known.at(-1)), 0].find((place) => place >= 0) ?? 0;
    this.#draw(network, states, here, { wrong: flawed < 0 ? [] : [flawed] });
    this.readout.textContent = network.goals.length
      ? gettext("You have reached the goal.")
      : this.#sides.side === "trap"
        ? gettext("Try every move from every state. Tap a state to go back to it. Found: %(count)s.", { count: states.length })
        : this.#scene.how;
  }

  /** @param {import("../model.js").Network} network @param {State[]} states @param {number} here @param {import("../drawing/glyphs.js").Marks} marks */
  #draw(network, states, here, marks) {
    this.#here = states[here];
    this.#scene.show(this.#here);
    this.board.show(network, { ...marks, numbered: false, walker: here });
    const { box } = this.board.picture ?? {};
    // The margin leaves room for the ring round a long name.
    if (box) this.board.view = { ...box, x: box.x - 6, width: box.width + 12 };
    this.board.style.width = `${ZOOM * this.board.view.width}px`;
    this.#scrollTo(network.nodes[here].at[1]);
  }

  /** @param {number} y in the picture */
  #scrollTo(y) {
    const { view, clientHeight } = this.board;
    this.#pane.scrollTop = ((y - view.y) / view.height) * clientHeight - this.#pane.clientHeight / 2;
  }
}
