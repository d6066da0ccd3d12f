// Copy and paste as RLE, which Golly and other Life programs also speak.

import { announce, showError } from "../../lib/announce.js";
import { gettext } from "../../lib/i18n.js";
import { requestJson } from "../../lib/server.js";
import { snapshotOf } from "../snapshot.js";
import { readRle, writeRle } from "../rle.js";
import { Rule } from "../rule.js";

/** @typedef {import("./pointer-tool.js").PointerTool} PointerTool */

const REMARK = /^\s*(#(?!CXRLE)|!.)/m;

export class Clipboard {
  /** The last copy, for a browser that keeps its clipboard from us. */
  #kept = "";

  /** @param {PointerTool} pointer @param {(world: import("../world.js").World) => void} insert */
  constructor(pointer, insert) {
    this.pointer = pointer;
    this.insert = insert;
    for (const type of /** @type {const} */ (["copy", "cut", "paste"])) {
      document.addEventListener(type, (event) => {
        const { activeElement, body } = document;
        // Someone who has only just come to the page may paste at once.
        const isOurs = activeElement === body ? type === "paste" : activeElement?.closest("life-lab");
        if (!isOurs) return;
        event.preventDefault();
        if (type === "paste")
          this.#read(event.clipboardData?.getData("text/plain") ?? "").catch(showError);
        else event.clipboardData?.setData("text/plain", this.#write(type === "cut"));
      });
    }
  }

  /** @param {boolean} cutting */
  copy(cutting) {
    const text = this.#write(cutting);
    if (text) navigator.clipboard?.writeText(text).catch(() => {});
  }

  async paste() {
    const text = (await navigator.clipboard?.readText().catch(() => "")) || this.#kept;
    await this.#read(text).catch(showError);
  }

  /** @param {boolean} cutting */
  #write(cutting) {
    const { model, selection } = this.pointer;
    if (model.now.remote) {
      showError(gettext("This pattern is too large to copy. Use Export instead."));
      return "";
    }
    this.#kept = writeRle(selection.world, model.rule, model.now.origin);
    if (cutting) selection.erase();
    announce(gettext("Copied"));
    return this.#kept;
  }

  /** On an empty board, or in place of the demo, a pattern brings its rule and its remarks.
   * @param {string} source */
  async #read(source) {
    const { model } = this.pointer;
    if (!source.trim()) {
      throw new Error(
        gettext("There is nothing to paste. Copy a pattern, click the board and press Ctrl+V."),
      );
    }
    const isEmpty = model.isDemo || (!model.now.remote && !model.now.world.tiles.size);
    const read = readInBrowser(source);
    const keepsRule = read && (!isEmpty || !read.rule || read.rule === model.rule.name);
    let world = read?.world;
    if (!world || !keepsRule || (isEmpty && REMARK.test(source))) {
      const puzzle = await requestJson("/lab/life/read/", { source });
      const snapshot = snapshotOf(puzzle, {});
      if (snapshot.remote) {
        throw new Error(gettext("That pattern is too large to paste. Use Open instead."));
      }
      if (model.isDemo) model.clear();
      if (isEmpty && !keepsRule) model.changeRule(new Rule(puzzle.rule), puzzle.rule_table);
      if (isEmpty) model.remark(puzzle.remarks);
      world = snapshot.world;
    }
    if (world.counts().length > model.rule.states) {
      throw new Error(
        gettext("That pattern has states that the rule on this board does not have."),
      );
    }
    if (model.isDemo) model.clear();
    this.insert(world);
  }
}

/** Null for what only the server reads. @param {string} source */
function readInBrowser(source) {
  try {
    return /^\s*(#Life|#MCell|\[M2\])|@RULE/im.test(source) ? null : readRle(source);
  } catch {
    return null;
  }
}
