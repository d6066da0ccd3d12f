// A rule, from the description that the server gives (`Rule.to_json`) or that an editor makes.

import { marked } from "./marks.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** From `root`, each input's state picks the next node; the last pick is the new state.
 * @typedef {{inputs: number[][], root: number, nodes: number[] | Int32Array, marks?: import("./marks.js").Marks}} Tree */
/**
 * @typedef {object} Description
 * @property {string} name
 * @property {string} family
 * @property {number} states
 * @property {string[]} colours
 * @property {Grid | null} grid
 * @property {Tree | null} [tree]
 * @property {string} [table] For two states: 512 digits, by the bits of a 3×3 block.
 * @property {number[] | null} [birth]
 * @property {number[] | null} [survival]
 * @property {string} [neighbourhood]
 * @property {number[][][]} [births]
 * @property {number[][][]} [survivals]
 * @property {string} [tie]
 * @property {string} [background] Under B0: "alive", "strobing" or "rows".
 * @property {import("./larger.js").Larger} [larger]
 */

/** Of live neighbours. */
export const COUNTS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const BLOCKS = 512;
/** A larger tree would take longer to search than the search saves. */
const MAX_SEARCHED_NODES = 20_000;
/** A wider neighbourhood can fill a browser's memory in a few generations, so the server runs it. */
const MAX_PLAYED_RADIUS = 25;
const FADING = ["life-like", "map", "larger"];
const VON_NEUMANN = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
];
export const MOORE = [[-1, -1], [1, -1], [-1, 1], [1, 1], ...VON_NEUMANN];
/** @type {Record<string, number[][]>} */
export const NEIGHBOURHOODS = {
  "": MOORE,
  V: VON_NEUMANN,
  H: MOORE.filter(([dx, dy]) => dx * dy >= 0),
};

export class Rule {
  #nodes;
  #root;

  /** @param {Description} json
   * @param {number} parity Of x + y at the grid's corner, from which Golly counts triangles. */
  constructor(json, parity = json.grid ? (json.grid.left + json.grid.top) & 1 : 0) {
    if (json.tree?.marks) json = { ...json, tree: marked(json.tree, json.tree.marks, json.states) };
    this.parity = parity;
    /** How far a cell's neighbours reach. */
    this.radius = json.larger?.radius ?? 1;
    /** Those that one can draw in and write: the background chooses between a strobing rule's two. */
    this.drawnStates = json.background === "strobing" ? 2 : json.states;
    this.json = json;
    this.name = json.name;
    this.states = json.states;
    this.colours = json.colours;
    this.grid = json.grid;
    /** The cells of the grid; null on the endless plane. */
    this.bounds = json.grid && boundsOf(json.grid);
    this.neighbours =
      json.neighbourhood === undefined
        ? (json.tree?.inputs.slice(0, -1) ?? MOORE)
        : NEIGHBOURHOODS[json.neighbourhood];
    /** False for a table or a range so large that only the server runs it. */
    this.playable = json.larger ? this.radius <= MAX_PLAYED_RADIUS : Boolean(json.table || json.tree);
    /** @type {Rule} */
    this.onPlane = json.grid
      ? new Rule({ ...json, name: json.name.split(":")[0], grid: null }, parity)
      : this;
    /** For two states: the outcome of each 3×3 block, whose cells are bits in reading order. */
    this.table = json.table ? Uint8Array.from(json.table, Number) : null;
    /** By which cells of such a block live: whether its middle one can live next. */
    this.mayLive = this.table ?? mayLiveBy(json.tree, json.states);
    const nodes = json.tree?.nodes ?? [];
    this.#nodes = nodes instanceof Int32Array ? nodes : Int32Array.from(nodes);
    this.#root = json.tree?.root ?? 0;
  }

  /** @param {Uint8Array} cells Rows of states, each `stride` long.
   * @param {number} at @param {number} stride */
  nextState(cells, at, stride) {
    if (this.table) {
      const bits = [...MOORE, [0, 0]].map(
        ([dx, dy]) => cells[at + dy * stride + dx] << (3 * dy + dx + 4),
      );
      return this.table[bits.reduce((block, bit) => block | bit)];
    }
    return this.decide(cells, at, this.inputsAt(stride));
  }

  /** Where the tree's inputs lie from a cell, in rows of this length. @param {number} stride */
  inputsAt(stride) {
    return Int32Array.from(this.json.tree?.inputs ?? [], ([dx, dy]) => dy * stride + dx);
  }

  /** By the tree. @param {Uint8Array} cells @param {number} at @param {Int32Array} inputs */
  decide(cells, at, inputs) {
    const nodes = this.#nodes;
    let node = this.#root;
    for (let input = 0; input < inputs.length; input++) node = nodes[node + cells[at + inputs[input]]];
    return node;
  }

  /** The same law on a grid, centred as Golly centres it; or on the endless plane.
   * @param {Partial<Grid> & {wraps: boolean, width: number, height: number} | null} grid */
  on(grid) {
    const law = this.onPlane.name;
    if (!grid) return this.parity ? new Rule(this.onPlane.json) : this.onPlane;
    const { wraps, width, height, left = 0 - (width >> 1), top = 0 - (height >> 1) } = grid;
    const { name = `${wraps ? "T" : "P"}${width},${height}` } = grid;
    return new Rule({ ...this.json, name: `${law}:${name}`, grid: { ...grid, left, top, name } });
  }

  /** Whether its higher states are what cells turn into, and not kinds of cell. */
  get startsInOneState() {
    return [...FADING, "history"].includes(this.json.family) || Boolean(this.json.background);
  }

  /** Whether a neighbour in this state is counted as alive. @param {number} state */
  counts(state) {
    if (this.json.family === "history") return state % 2 === 1;
    if (this.json.larger) return Boolean(this.json.larger.values[state]);
    return [...FADING, "wireworld"].includes(this.json.family) ? state === 1 : state > 0;
  }
}

/** @param {Tree | null | undefined} tree @param {number} states */
function mayLiveBy(tree, states) {
  const blocks = new Uint8Array(BLOCKS).fill(1);
  if (!tree || tree.nodes.length > MAX_SEARCHED_NODES) return blocks;
  const { inputs, nodes, root } = tree;
  const bits = inputs.map(([dx, dy]) => 1 << (3 * dy + dx + 4));
  const read = bits.reduce((all, bit) => all | bit);
  /** @param {number[]} reached @param {number} input @param {number} block */
  const visit = (reached, input, block) => {
    if (input === bits.length) return void (blocks[block] = Number(reached.some(Boolean)));
    const dead = reached.map((node) => nodes[node]);
    const live = reached.flatMap((node) => [...nodes.slice(node + 1, node + states)]);
    visit([...new Set(dead)], input + 1, block);
    visit([...new Set(live)], input + 1, block | bits[input]);
  };
  visit([root], 0, 0);
  return blocks.map((_, block) => blocks[block & read]);
}

/** @param {Grid} grid */
function boundsOf({ left, top, width, height }) {
  const far = 2 ** 30;
  return {
    x: width ? left : -far,
    y: height ? top : -far,
    width: width || 2 * far,
    height: height || 2 * far,
  };
}

/** @param {{birth: number[], survival: number[], neighbourhood?: string}} law "", "V" or "H". */
export function lifeLike({ birth, survival, neighbourhood = "" }) {
  const around = NEIGHBOURHOODS[neighbourhood];
  /** @param {number[]} counts */
  const possible = (counts) =>
    [...new Set(counts)].filter((count) => count <= around.length).sort();
  [birth, survival] = [possible(birth), possible(survival)];
  const table = Array.from({ length: BLOCKS }, (_, block) => {
    const live = around.filter(([dx, dy]) => (block >> (3 * dy + dx + 4)) & 1).length;
    return Number(((block >> 4) & 1 ? survival : birth).includes(live));
  });
  return new Rule({
    name: `B${birth.join("")}/S${survival.join("")}${neighbourhood}`,
    family: "life-like",
    states: 2,
    colours: ["#FBF8F1", "#1F2430"],
    grid: null,
    table: table.join(""),
    birth,
    survival,
    neighbourhood,
  });
}

/** Such a rule has a turquoise state, which mint would be mistaken for.
 * @param {{colours: string[]}} rule */
export const hasManyColours = ({ colours }) => colours.includes("#3FB8A0");

export const LIFE = lifeLike({ birth: [3], survival: [2, 3] });

/** As Golly runs it: live cells stay, and each row is born from the one above.
 * @param {number} number An even one, below 256. */
export function wolfram(number) {
  const table = Array.from({ length: BLOCKS }, (_, block) => {
    const triple = ((block & 1) << 2) | (block & 2) | ((block >> 2) & 1);
    return ((block >> 4) | (number >> triple)) & 1;
  });
  const { states, colours } = LIFE;
  return new Rule({ name: `W${number}`, family: "wolfram", states, colours, grid: null, table: table.join("") });
}
