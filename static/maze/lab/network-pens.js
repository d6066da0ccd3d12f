// What each pen does to a network. `state.held` is the node or branch of a first tap.

import { gettext } from "../../lib/i18n.js";
import { toggled } from "../../lib/lists.js";
import { NetworkPicture } from "../drawing/network.js";
import * as edits from "../edits.js";
import { endPens } from "./grid-pens.js";

/** @typedef {import("../model.js").Network} Network */
/** @typedef {import("../model.js").Point} Point */
/** @typedef {import("../board.js").Target} Target */
/** @typedef {import("./editor.js").Pen<Network>} Pen */

const USUAL_LATTICE = 50;

/** The spacing of the dots to which nodes snap, in the picture. @param {Network} network */
export const latticeOf = ({ scale }) => scale * 2 ** Math.round(Math.log2(USUAL_LATTICE / scale));

/** @param {Network} network @param {Point} point @returns {Point} */
function snapped(network, [x, y]) {
  const step = latticeOf(network);
  return [Math.round(x / step) * step, Math.round(y / step) * step];
}

/** The node at a target, made if need be. @param {Network} network @param {Point} at @returns {[Network, number]} */
function withNodeNear(network, at) {
  const picture = new NetworkPicture(network);
  const place = (picture.targetAt(at, false) ?? picture.targetAt(snapped(network, at), false))
    ?.place;
  return place === undefined
    ? [edits.withNode(network, snapped(network, at)), network.nodes.length]
    : [network, place];
}

/** @param {Network} network @param {Target} target @param {Point} to */
function shifted(network, { place, branch }, to) {
  if (place === undefined) {
    return branch === undefined ? network : edits.withBend(network, branch, snapped(network, to));
  }
  const occupant = new NetworkPicture(network).targetAt(snapped(network, to), false);
  return occupant ? network : edits.withNodeAt(network, place, snapped(network, to));
}

/** @param {string} hint @param {(network: Network, branch: number) => Network} change @returns {Pen} */
const branchPen = (hint, change) => ({
  hint,
  passages: true,
  tap: (network, { branch }) => (branch === undefined ? network : change(network, branch)),
});

/** @returns {Record<string, Pen>} */
export const networkPens = () => ({
  branch: {
    hint: gettext(
      "Tap the ground for a node, two nodes for a branch, one node twice for a loop, or a branch to paint it.",
    ),
    passages: true,
    tap(network, { place, branch, at }, state) {
      const held = state.held?.place;
      state.held = null;
      if (branch !== undefined) return edits.withChanged(network, branch, { colour: state.colour });
      if (place !== undefined && held === undefined) {
        state.held = { place, at };
        return network;
      }
      const [grown, head] = place === undefined ? withNodeNear(network, at) : [network, place];
      return held === undefined ? grown : edits.withBranch(grown, held, head, state.colour);
    },
    drag: (start, { place }, { colour }) =>
      place === undefined
        ? null
        : (_, __, to) => {
            const [grown, head] = withNodeNear(start, to);
            return head === place ? start : edits.withBranch(grown, place, head, colour);
          },
  },
  move: {
    hint: gettext(
      "Drag a node to move it, or a branch to bend it; or tap it, then tap where it should go.",
    ),
    passages: true,
    tap(network, target, state) {
      const { held } = state;
      state.held = held || (target.place ?? target.branch) === undefined ? null : target;
      return held ? shifted(network, held, target.at) : network;
    },
    drag: (_, target) =>
      (target.place ?? target.branch) === undefined
        ? null
        : (network, __, to) => shifted(network, target, to),
  },
  erase: {
    hint: gettext("Tap a node or a branch to remove it."),
    passages: true,
    tap(network, { place, branch }) {
      if (place !== undefined) return edits.withoutNode(network, place);
      return branch === undefined
        ? network
        : { ...network, branches: network.branches.toSpliced(branch, 1) };
    },
  },
  checkpoint: {
    hint: gettext(
      "Tap nodes in the order in which they must be visited. Tap one again to release it.",
    ),
    tap(network, { place }) {
      if (place === undefined) return network;
      return {
        ...network,
        rules: { ...network.rules, checkpoints: toggled(network.rules.checkpoints, place) },
      };
    },
  },
  arrow: branchPen(
    gettext("Tap a branch to give it an arrow, to turn the arrow, and to take it off."),
    edits.withArrowTurned,
  ),
  bridge: branchPen(
    gettext("Tap a branch to carry it over the others on a bridge."),
    (network, branch) =>
      edits.withChanged(network, branch, { bridge: !network.branches[branch].bridge }),
  ),
  split: branchPen(
    gettext("Tap a branch or a loop to put a new node in its middle."),
    edits.withSplit,
  ),
  ...endPens((/** @type {Network} */ _) => true),
});
