// Driving a piece into the corner against the site, whose replies are the view; or shading squares.

import { Sides } from "../../exercises/sides.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { toggled } from "../../lib/lists.js";
import { ProofWidget, growing, onEach } from "./proof.js";

const LOSING = /** @type {const} */ ({ tone: "teal", strength: 0.7 });

export default class extends ProofWidget {
  #sides = new Sides(this, { moves: gettext("Yes: play"), losing: gettext("No: show why") });

  /** @returns {[Element]} */
  controls() {
    return [this.#sides.element];
  }

  /** @param {string} square */
  #moves(square) {
    const { corner, piece } = this.puzzle;
    const [across, up] = [corner.endsWith("left") ? -1 : 1, corner.startsWith("bottom") ? -1 : 1];
    const steps = [[across, 0], [0, up], ...(piece === "rook" ? [] : [[across, up]])];
    return steps.flatMap((step) => this.ray(square, step, piece === "king" ? 1 : Infinity));
  }

  /** While a reply is on its way: as far as it is known. @returns {string[]} */
  get #path() {
    const moves = /** @type {string[]} */ (this.#sides.work ?? []);
    const known = /** @type {string[]} */ (this.view.path);
    const fresh = moves.findIndex((to, index) => to !== known[2 * index + 1]);
    return fresh < 0 ? known.slice(0, 2 * moves.length + 1) : [...known.slice(0, 2 * fresh + 1), moves[fresh]];
  }

  drawing() {
    this.#sides.show();
    return this.#sides.side === "moves" ? this.#game(this.#path) : this.#shading(this.#sides.work ?? []);
  }

  /** @param {string[]} path */
  #game(path, losing = /** @type {string[]} */ ([])) {
    const [start, here] = [path[0], path[path.length - 1]];
    const [moves, isOurTurn] = [this.#moves(here), path.length % 2 === 1];
    const arrows = path.slice(1).map((to, index) => ({
      squares: [path[index], to],
      tone: /** @type {"wrong" | "action"} */ (index % 2 ? "wrong" : "action"),
      weight: 0.5,
    }));
    let words = isOurTurn ? gettext("Your move: tap a dot.") : gettext("One moment…");
    if (isOurTurn && path.length > 1) words = gettext("The site moved to %(at)s. Your move.", { at: here });
    if (!moves.length) words = isOurTurn ? gettext("The site reached the ring. Take a move back, or show that you cannot win.") : gettext("You reached the ring first.");
    const board = this.diagram.with({ [start]: ".", [here]: this.diagram.at(start) });
    return { board, words, targets: isOurTurn ? moves : [], marks: { arrows, shades: onEach(losing, LOSING) } };
  }

  /** @param {string[]} shaded */
  #shading(shaded) {
    const losing = [...new Set([...Object.keys(this.puzzle.marks.rings), ...shaded])];
    const leading = this.squares.filter((at) => this.#moves(at).some((to) => losing.includes(to)));
    const joined = leading.filter((at) => losing.includes(at));
    const open = this.squares.length - new Set([...leading, ...losing]).size;
    let words = ngettext("%(count)s square has neither shading nor a tick.", "%(count)s squares have neither shading nor a tick.", open);
    if (!shaded.length) words = gettext("Shade the squares on which the mover loses. A tick marks a square that leads to one.");
    else if (joined.length) words = gettext("From %(at)s a move leads to another shaded square.", { at: joined[0] });
    else if (!open && losing.includes(this.puzzle.start)) words = gettext("Every square is settled, and the piece stands on a losing one.");
    else if (!open) words = gettext("Every square is settled, and the piece has a move to a losing one.");
    return { words, marks: { shades: onEach(losing, LOSING), labels: { ...onEach(leading, "✓"), ...onEach(joined, "!") } } };
  }

  /** @param {string} square */
  tap(square) {
    const work = this.#sides.work ?? [];
    if (this.#sides.side === "losing") this.#sides.change(toggled(work, square));
    else if (this.#game(this.#path).targets.includes(square)) this.#sides.change([...work, square]);
  }

  /** @param {{path: string[], losing: string[]}} replay */
  frames({ path, losing }) {
    return growing(path).map((some) => this.#game(some, losing));
  }
}
