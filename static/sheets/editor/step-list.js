// The steps as a list of rows. The chosen one is open, with the fields of its blocks.

import { announce } from "../../lib/announce.js";
import { find, html, icon } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { fieldsOf, iconButton } from "./block-fields.js";
import { reorderByDragging } from "./dragging.js";
import { KINDS, QUESTIONS, headline, inPoints, isShared, labelKeys, mainBlock, move, pointsOf, questionOf } from "./outline.js";

/** @typedef {import("./outline.js").Block} Block */
/** @typedef {import("./outline.js").Step} Step */
/** @typedef {{block?: Block, selector?: string}} Focus Within the open step, or one of its blocks. */
/**
 * @typedef {object} Editor
 * @property {Step[]} steps
 * @property {number} chosen
 * @property {Record<string, import("./outline.js").Label>} labels
 * @property {{levels: number[], points: number, choices: number, title: number}} limits
 * @property {import("./picker.js").Picker} picker
 * @property {(file: File) => Promise<string>} upload
 * @property {(step: Step) => import("./outline.js").Fault | null | undefined} faultOf
 * @property {(index: number) => void} choose
 * @property {(change: () => unknown) => void} type A change that the fields already show.
 * @property {(change: () => unknown, focus?: Focus) => void} edit Any other.
 * @property {(words: string) => void} offerUndo
 */

const NEW_STEPS = ["text", "exercise", "puzzle", "figure", "challenge", "answer", "poll", "explain"];
const FIELD = "textarea";

export class StepList {
  #list;
  #editor;
  /** @type {Map<Block, HTMLElement>} */
  #forms = new Map();

  /** @param {HTMLElement} root @param {Editor} editor */
  constructor(root, editor) {
    this.#list = find(root, ".editor-steps", HTMLOListElement);
    this.#editor = editor;
    find(root, ".editor-add", HTMLElement).append(...this.#kindButtons(NEW_STEPS, (block) => this.#addStep(editor.steps.length, block)));
    reorderByDragging(this.#list, (from, to) => this.#move(from + 1, to + 1, ".editor-row"));
  }

  /** @param {Focus} [focus] */
  draw(focus) {
    const { steps, chosen } = this.#editor;
    const top = scrollY;
    this.#forms.clear();
    this.#list.replaceChildren(...steps.map((step, index) => this.#item(step, index, index === chosen)));
    this.refresh();
    scrollTo(0, top);
    if (!focus) return;
    const place = (focus.block && this.#forms.get(focus.block)) ?? this.#list.children[chosen];
    const target = place.querySelector(focus.selector ?? (focus.block ? FIELD : ".editor-row"));
    if (!(target instanceof HTMLElement)) return;
    target.focus({ preventScroll: true });
    place.scrollIntoView({ block: "nearest" });
    target.scrollIntoView({ block: "nearest" });
  }

  /** Brings the rows up to date, and leaves the fields alone. */
  refresh() {
    const { steps, labels, faultOf } = this.#editor;
    for (const [index, step] of steps.entries()) {
      const item = this.#list.children[index];
      const block = mainBlock(step);
      const named = block ? labelKeys(block).flatMap((key) => labels[key] ?? []) : [];
      const [fault, picture] = [faultOf(step), named.at(-1)?.picture];
      const title = headline(step) || named[0]?.title || "";
      const details = [...named.map((label) => label.title).filter((name) => name !== title), ...detailsOf(step)];
      const image = find(item, ".editor-row img", HTMLImageElement);
      image.hidden = !picture;
      if (picture && image.getAttribute("src") !== picture) image.src = picture;
      if (named[0]) item.setAttribute("data-subject", named[0].kind);
      item.classList.toggle("unfinished", Boolean(fault));
      find(item, ".editor-row .chip", HTMLElement).textContent = index ? KINDS[block?.kind ?? "text"].name : gettext("Introduction");
      find(item, ".editor-row b", HTMLElement).textContent = title;
      // What every new step lacks is said in its row, so that the fields do not jump as one types.
      const missing = fault ? whatIsMissing(fault, step) : "";
      const optional = !index && !title && gettext("Optional");
      const state = fault && (missing || gettext("Unfinished: left out for now"));
      find(item, ".editor-row small", HTMLElement).textContent = state || optional || details.join(" · ");
      const note = item.querySelector(".editor-fault");
      const words = fault && !missing ? fault.message : "";
      if (note && note.textContent !== words) note.textContent = words;
    }
  }

  /** @param {Step} step @param {number} index @param {boolean} isOpen */
  #item(step, index, isOpen) {
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!way) return;
      event.preventDefault();
      if (event.altKey) this.#move(index, index + way, ".editor-row");
      else if (this.#editor.steps[index + way]) this.#editor.choose(index + way);
    };
    const row = html(
      "button",
      { type: "button", class: "editor-row", "aria-expanded": isOpen, onclick: () => this.#editor.choose(index), onkeydown },
      index > 0 && html("span", { class: "editor-number" }, `${index}`),
      html("img", { loading: "lazy", alt: "", hidden: true }),
      html("span", {}, html("span", {}, html("span", { class: "chip" }), " ", html("b")), html("small")),
    );
    const handle = index > 0 && html("span", { class: "editor-handle", title: gettext("Drag to move") }, icon("grip"));
    return html("li", { class: isOpen ? "open" : null }, html("div", { class: "editor-head" }, handle, row), isOpen && this.#form(step, index));
  }

  /** @param {Step} step @param {number} index */
  #form(step, index) {
    const editor = this.#editor;
    const { steps } = editor;
    const mayAsk = index > 0 && !questionOf(step);
    const parts = Object.keys(KINDS).filter((kind) => kind !== "teacher" && (mayAsk || !QUESTIONS.includes(kind)));
    /** Notes stay last. @param {Block} block */
    const addPart = (block) => {
      const place = block.kind === "teacher" ? step.blocks.length : step.blocks.findLastIndex(({ kind }) => kind !== "teacher") + 1;
      editor.edit(() => step.blocks.splice(place, 0, block), { block });
    };
    const title = html("input", {
      value: step.title,
      maxlength: editor.limits.title,
      placeholder: gettext("The step's title"),
      "aria-label": gettext("The step's title"),
      oninput: ({ target }) => editor.type(() => (step.title = target.value)),
    });
    /** @param {string} symbol @param {string} label @param {number} to */
    const mover = (symbol, label, to) =>
      iconButton(symbol, label, to > 0 && to < steps.length && (() => this.#move(index, to, `.editor-title [data-symbol=${symbol}]`)));
    /** @param {string} words @param {HTMLElement[]} buttons */
    const menu = (words, buttons) =>
      html("details", { name: "editor-menu" }, html("summary", {}, words), html("div", { class: "editor-kinds" }, ...buttons));
    return html(
      "div",
      { class: "editor-form" },
      index > 0 &&
        html(
          "div",
          { class: "editor-title" },
          title,
          mover("arrow-up", gettext("Move the step up"), index - 1),
          mover("arrow-down", gettext("Move the step down"), index + 1),
          iconButton("copy", gettext("Duplicate the step"), () => this.#insert(index + 1, { ...structuredClone(step), continues: false }, {})),
          iconButton("trash", gettext("Delete the step"), () => this.#delete(index)),
        ),
      ...step.blocks.map((block) => this.#blockForm(step, block)),
      html("p", { class: "editor-fault", role: "status" }),
      html(
        "div",
        { class: "editor-more" },
        ...(step.blocks.some(({ kind }) => kind === "teacher") ? [] : this.#kindButtons(["teacher"], addPart)),
        menu(gettext("Add to this step"), this.#kindButtons(parts, addPart, mayAsk)),
        index + 1 < steps.length && menu(gettext("New step below"), this.#kindButtons(NEW_STEPS, (block) => this.#addStep(index + 1, block))),
      ),
    );
  }

  /** @param {Step} step @param {Block} block */
  #blockForm({ blocks }, block) {
    const editor = this.#editor;
    const index = blocks.indexOf(block);
    const { name, icon: symbol } = KINDS[block.kind];
    /** @param {string} arrow @param {string} label @param {number} to */
    const mover = (arrow, label, to) =>
      iconButton(arrow, label, to in blocks && (() => editor.edit(() => move(blocks, index, to), { block, selector: `[data-symbol=${arrow}]` })));
    const remove = () => {
      editor.edit(() => blocks.splice(index, 1), {});
      editor.offerUndo(gettext("Removed: %(name)s.", { name }));
    };
    const head =
      blocks.length > 1 &&
      html(
        "header",
        {},
        icon(symbol),
        html("b", {}, name),
        mover("arrow-up", gettext("Move this part up"), index - 1),
        mover("arrow-down", gettext("Move this part down"), index + 1),
        iconButton("wrong", gettext("Remove this part"), remove),
      );
    const form = html("div", { class: "editor-block", role: "group", "aria-label": name, "data-kind": block.kind }, head, ...fieldsOf(block, editor));
    this.#forms.set(block, form);
    return form;
  }

  /** @param {string[]} kinds @param {(block: Block) => void} add @param {boolean} mayAsk whether a puzzle may become a question */
  #kindButtons(kinds, add, mayAsk = true) {
    return kinds.map((kind) => {
      const onclick = async () => {
        const block = await this.#editor.picker.choose(kind, { mayAsk });
        if (block) add(block);
      };
      return html("button", { type: "button", class: "quiet", onclick }, icon(KINDS[kind].icon), KINDS[kind].name);
    });
  }

  /** @param {number} index @param {Block} block */
  #addStep(index, block) {
    this.#insert(index, { title: "", continues: false, blocks: [block] }, block.names.length ? {} : { block });
  }

  /** @param {number} index @param {Step} step @param {Focus} focus */
  #insert(index, step, focus) {
    const editor = this.#editor;
    editor.edit(() => {
      editor.steps.splice(index, 0, step);
      editor.chosen = index;
    }, focus);
    announce(gettext("Step %(number)s is added.", { number: index }));
  }

  /** @param {number} index */
  #delete(index) {
    const editor = this.#editor;
    editor.edit(() => {
      editor.steps.splice(index, 1);
      editor.chosen = Math.min(index, editor.steps.length - 1);
    }, {});
    editor.offerUndo(gettext("Step %(number)s is deleted.", { number: index }));
  }

  /** @param {number} from @param {number} to @param {string} selector what gets the focus */
  #move(from, to, selector) {
    const editor = this.#editor;
    if (!from || !to || to >= editor.steps.length) return;
    const change = () => {
      move(editor.steps, from, to);
      editor.chosen = to;
    };
    editor.edit(change, { selector });
    announce(gettext("It is now step %(number)s.", { number: to }));
  }
}

/** @param {Step} step @returns {string[]} */
function detailsOf(step) {
  const question = questionOf(step);
  const hasNotes = step.blocks.some(({ kind, wording }) => kind === "teacher" && wording);
  const details = [
    question?.options.level && gettext("level %(level)s", { level: question.options.level }),
    question && isShared(question) && gettext("the same for all"),
    question?.options.topic,
    question && Number(pointsOf(question)) > 0 && inPoints(pointsOf(question)),
    hasNotes && gettext("with notes"),
  ];
  return details.flatMap((words) => words || []);
}

/** Without the site's talk of Markdown. @param {import("./outline.js").Fault} fault @param {Step} step */
function whatIsMissing({ code, message }, step) {
  if (code === "question") return gettext("Write the question.");
  if (code === "choices") return gettext("Give at least two choices, and leave none empty.");
  if (code === "answer" && !questionOf(step)?.accepted.join("").trim()) return gettext("Give the right answer.");
  return code === "empty" ? message : "";
}
