// <chess-board>: a board of any shape, worked by drag, by tap or by keyboard.
//
// It changes nothing by itself. It reports `move`, `square` and `pick`, and its owner shows what follows.

import { emit, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { ARROWS, isActing, isShortcut } from "../lib/keys.js";
import { BoardView } from "./board-view.js";
import { fileOf, isWhite, nameOf, rankOf } from "./diagram.js";
import { pieceName } from "./notation.js";
import { askPromotion } from "./promotion.js";
import { Position, endsOf } from "./rules.js";

/** @typedef {import("./diagram.js").Diagram} Diagram */
/** @typedef {import("./drawing.js").Marks} Marks */
/** @typedef {import("./drawing.js").Arrow} Arrow */
/**
 * @typedef {object} Scene
 * @property {Position | Diagram} board
 * @property {"view" | "tap" | "play" | "free" | "draw"} [mode] Nothing; `square` events only; legal
 *   moves; any piece to any square; arrows. In `play` and `free`, a tap that moves nothing is a `square`.
 * @property {(square: string) => boolean} [movable] Narrows which pieces can be picked up.
 * @property {boolean} [dragOnly] Pieces move only by drag, and every tap is a `square`.
 * @property {string[]} [targets] Squares that get a dot while no piece is picked up.
 * @property {Marks} [marks]
 * @property {string | null} [last] The move just played, in UCI.
 * @property {boolean} [flipped]
 */

const [MAIN_BUTTON, RIGHT_BUTTON] = [0, 2];

export class ChessBoard extends HTMLElement {
  /** The reader's own arrows; one from a square to itself is a ring. @type {Arrow[]} */
  userArrows = [];
  /** @type {Scene} */
  #scene = { board: new Position() };
  #view = new BoardView();
  #liveRegion = html("span", { class: "visually-hidden", "aria-live": "polite" });
  /** @type {string | null} */
  #selected = null;
  #cursor = "";
  /** @type {{from: string, drawing: boolean, dragging: boolean} | null} */
  #press = null;
  #dropped = false;

  constructor() {
    super();
    const { picture } = this.#view;
    this.addEventListener("keydown", (event) => this.#onKey(event));
    picture.addEventListener("pointerdown", (event) => this.#onDown(event));
    picture.addEventListener("pointermove", (event) => this.#onDrag(event));
    picture.addEventListener("pointerup", (event) => this.#onUp(event));
    picture.addEventListener("pointercancel", () => {
      this.#release();
      this.#redraw();
    });
    picture.addEventListener(
      "contextmenu",
      (event) => this.#mode !== "view" && event.preventDefault(),
    );
    // A click leaves the arrow keys to the list of moves.
    picture.addEventListener("mousedown", (event) => event.preventDefault());
    // A finger on a piece drags it. Anywhere else it scrolls the page.
    picture.addEventListener(
      "touchstart",
      (event) => this.#press?.dragging && event.preventDefault(),
      { passive: false },
    );
  }

  get diagram() {
    const { board } = this.#scene;
    return board instanceof Position ? board.diagram : board;
  }

  get #mode() {
    return this.#scene.mode ?? "view";
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = {
      rows: this.diagram.rows.join(),
      mode: this.#mode,
      flipped: this.#view.painter.flipped,
    };
    const first = !this.contains(this.#liveRegion);
    if (first) this.replaceChildren(this.#view.picture, this.#liveRegion);
    this.#scene = scene;
    const moved = first || before.rows !== this.diagram.rows.join();
    if (moved || before.mode !== this.#mode) this.#selected = this.#press = null;
    if (scene.dragOnly) this.#selected = null;
    if (moved || before.flipped !== Boolean(scene.flipped)) {
      this.#view.showPieces(this.diagram, Boolean(scene.flipped), !first && !this.#dropped);
    }
    if (!this.diagram.places.includes(this.#cursor)) {
      this.#cursor = this.diagram.places.find((square) => this.#canPickUp(square)) ?? "a1";
    }
    this.dataset.mode = this.#mode;
    this.role = this.#mode === "view" ? "img" : "application";
    this.tabIndex = this.#mode === "view" ? -1 : 0;
    this.ariaLabel = this.#description();
    this.#redraw();
  }

  /** @param {string} words For a screen reader. */
  say(words) {
    this.#liveRegion.textContent = words;
  }

  #description() {
    const pieces = this.diagram.pieces.slice(0, 32);
    const list = pieces.map((square) => `${pieceName(this.diagram.at(square))} ${square}`).join(", ");
    const help = this.#mode === "view" ? "" : gettext("Arrows move, Space picks and puts down.");
    return `${gettext("Chessboard")}: ${list}. ${help}`;
  }

  /** @param {Arrow[]} pending */
  #redraw(pending = []) {
    const { board, marks = {}, last, targets = [] } = this.#scene;
    /** @type {Required<Marks>["shades"]} */
    const shades = {};
    for (const square of last ? endsOf(last) : [])
      shades[square] = { tone: "halo", strength: 0.5 };
    if (board instanceof Position && board.check)
      shades[board.check] = { tone: "wrong", strength: 0.55 };
    this.#view.showMarks({ shades }, marks, userMarks([...this.userArrows, ...pending]));
    this.#view.showHints([this.#selected], this.#selected ? this.#targetsOf(this.#selected) : targets);
    this.#view.showCursor(this.#cursor);
  }

  /** @param {string} square */
  #targetsOf(square) {
    return [...new Set(this.#movesFrom(square).map((uci) => endsOf(uci)[1]))];
  }

  /** @param {string} square */
  #movesFrom(square) {
    const { board } = this.#scene;
    if (this.#mode !== "play" || !(board instanceof Position)) return [];
    return board.moves.filter((uci) => uci.startsWith(square));
  }

  /** @param {string} square */
  #canPickUp(square) {
    const { board, movable = () => true } = this.#scene;
    const piece = this.diagram.piece(square);
    if (!piece || !movable(square)) return false;
    if (this.#mode === "free") return true;
    return this.#mode === "play" && board instanceof Position && isWhite(piece) === board.white;
  }

  /** A tap, or Space. @param {string} square */
  #act(square) {
    const from = this.#selected;
    this.#selected = null;
    if (this.#mode === "draw") {
      if (from) this.#toggleArrow(from, square);
      else this.#selected = square;
    } else if (from !== square && !(from && this.#tryMove(from, square))) {
      if (this.#canPickUp(square) && !this.#scene.dragOnly) {
        this.#selected = square;
        this.say(`${pieceName(this.diagram.at(square))} ${square} → ${this.#targetsOf(square).join(", ")}`);
        emit(this, "pick", { square });
      } else {
        emit(this, "square", { square });
      }
    }
    this.#redraw();
  }

  /** @param {string} from @param {string} to */
  #tryMove(from, to) {
    if (this.#mode === "free")
      return this.diagram.at(to) !== "#" && emit(this, "move", { from, to });
    const moves = this.#movesFrom(from);
    // As on other sites, a king put on its rook castles.
    const ontoRook = this.diagram.at(from) + this.diagram.at(to);
    const landing =
      ["KR", "kr"].includes(ontoRook) && /^e..[18]$/.test(from + to) && "ah".includes(to[0]);
    if (landing) to = (to[0] === "h" ? "g" : "c") + to[1];
    const [uci, ...others] = moves.filter((move) => endsOf(move)[1] === to);
    if (!uci) return false;
    if (!others.length) return emit(this, "move", { from, to, uci });
    const scene = this.#scene.board;
    askPromotion(this, isWhite(this.diagram.at(from))).then((piece) => {
      if (piece && scene === this.#scene.board)
        emit(this, "move", { from, to, uci: from + to + piece });
    });
    return true;
  }

  /** @param {string} from @param {string} to */
  #toggleArrow(from, to) {
    const others = this.userArrows.filter(({ squares }) => squares.join() !== `${from},${to}`);
    this.userArrows =
      others.length < this.userArrows.length
        ? others
        : [...others, { squares: [from, to], tone: "right" }];
    emit(this, "arrows", this.userArrows);
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    const from = this.#view.squareOf(event);
    if (!from || this.#mode === "view" || ![MAIN_BUTTON, RIGHT_BUTTON].includes(event.button))
      return;
    this.#release();
    const drawing =
      event.button === RIGHT_BUTTON || (this.#mode === "draw" && event.pointerType === "mouse");
    this.#press = { from, drawing, dragging: !drawing && this.#canPickUp(from) };
    if (drawing || this.#press.dragging) this.#view.picture.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #onDrag(event) {
    const over = this.#view.squareOf(event);
    this.classList.toggle("chess-grab", Boolean(over && this.#canPickUp(over)));
    if (!this.#press) return;
    const { from, drawing, dragging } = this.#press;
    if (drawing && over)
      this.#redraw(over === from ? [] : [{ squares: [from, over], tone: "right" }]);
    if (!dragging) return;
    const targets = this.#targetsOf(from);
    this.#view.showHints([from, over && (this.#mode === "free" || targets.includes(over)) ? over : null], targets);
    this.#view.dragTo(from, this.#view.pointOf(event));
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    const [press, to] = [this.#press, this.#view.squareOf(event)];
    this.#release();
    if (!press) return;
    if (to === press.from && event.button === MAIN_BUTTON) return this.#act((this.#cursor = to));
    if (press.drawing && to) this.#toggleArrow(press.from, to);
    if (press.dragging) {
      this.#selected = null;
      this.#dropped = true;
      if (to) this.#tryMove(press.from, to);
      else if (this.#mode === "free") emit(this, "move", { from: press.from, to: null });
      this.#dropped = false;
    }
    this.#redraw();
  }

  #release() {
    if (this.#press?.dragging) this.#view.dragTo(this.#press.from, null);
    this.#press = null;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (this.#mode === "view" || !isShortcut(event)) return;
    const step = ARROWS[event.key]?.map((way) => (this.#scene.flipped ? -way : way));
    if (step) {
      const next = nameOf(fileOf(this.#cursor) + step[0], rankOf(this.#cursor) - step[1]);
      if (this.diagram.places.includes(next)) this.#cursor = next;
      const [letter, label] = [
        this.diagram.at(this.#cursor),
        this.#scene.marks?.labels?.[this.#cursor],
      ];
      const what = letter === "#" ? gettext("hole") : letter !== "." && pieceName(letter);
      this.say([this.#cursor, what, label].filter(Boolean).join(", "));
    } else if (isActing(event)) {
      this.#act(this.#cursor);
    } else if (event.key === "Escape" && this.#selected) {
      this.#selected = null;
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    this.#redraw();
    this.querySelector(".chess-cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/** @param {Arrow[]} userArrows @returns {Marks} */
function userMarks(userArrows) {
  const isRing = (/** @type {Arrow} */ { squares }) => squares[0] === squares[1];
  return {
    arrows: userArrows.filter((arrow) => !isRing(arrow)),
    rings: Object.fromEntries(userArrows.filter(isRing).map(({ squares }) => [squares[0], "right"])),
  };
}

customElements.define("chess-board", ChessBoard);
