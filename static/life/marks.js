// The tree of a History or Super rule, as the product of its two factors (see `rules/marks.py`).

/** `following[seen, state]` collects the neighbours' states; then comes `outcomes[seen, lives, cell]`.
 * @typedef {{following: number[], outcomes: number[]}} Marks */

/** @param {import("./rule.js").Tree} plain A two-state law's. @param {Marks} marks
 * @param {number} states @returns {import("./rule.js").Tree} */
export function marked({ inputs, root, nodes }, { following, outcomes }, states) {
  const size = following.length;
  const product = new Int32Array((nodes.length / 2) * size);
  let level = [root];
  for (let input = 1; input <= inputs.length; input++) {
    for (const node of level) {
      for (let at = 0; at < size; at++) {
        const state = at % states;
        const child = nodes[node + (state & 1)];
        product[(node / 2) * size + at] =
          input < inputs.length
            ? (child / 2) * size + following[at] * states
            : outcomes[2 * (at - state) + child * states + state];
      }
    }
    level = [...new Set(level.flatMap((node) => [nodes[node], nodes[node + 1]]))];
  }
  return { inputs, root: (root / 2) * size, nodes: product };
}
