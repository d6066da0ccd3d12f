// The fields of each kind of block.

import { html, icon } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { QUESTIONS, isShared, labelKeys, pointsOf } from "./outline.js";
import { newId, textField } from "./text-field.js";

/** @typedef {import("./outline.js").Block} Block */
/** @typedef {import("./step-list.js").Editor} Editor */
/** @typedef {import("../../lib/dom.js").Child} Child */

/** @param {Block} block @param {Editor} editor @returns {Child[]} */
export function fieldsOf(block, editor) {
  const { limits, upload } = editor;
  /** @param {"wording" | "why"} name @param {string} label */
  const text = (name, label, hint = "") => {
    const hasLists = name === "why" || !["poll", "predict", "figure", "puzzle"].includes(block.kind);
    return textField(label, block[name], (value) => editor.type(() => (block[name] = value)), { upload, hint, hasLists });
  };
  /** @param {string} label */
  const optionalWhy = (label, hint = "") =>
    html("details", { open: Boolean(block.why) }, html("summary", {}, label), text("why", label, hint));
  /** An empty value leaves the option out. @param {string} name @param {string} value */
  const set = (name, value) =>
    editor.type(() => {
      if (value) block.options[name] = value;
      else delete block.options[name];
    });
  /** @param {string} name @param {import("../../lib/dom.js").Attributes} attributes */
  const input = (name, attributes) =>
    html("input", { value: block.options[name], oninput: ({ target }) => set(name, target.value), ...attributes });
  const question = gettext("Question");
  const ownWords = () => text("wording", gettext("Your own wording"), gettext("Optional: the task is stated anyway"));

  /** @type {Record<string, () => Child[]>} */
  const fields = {
    text: () => [text("wording", gettext("Text"))],
    teacher: () => [text("wording", gettext("Notes"), gettext("Pupils never see these"))],
    figure: () => [named(block, editor), text("wording", gettext("Caption")), optionalWhy(gettext("The answer to its question"))],
    puzzle: () => [named(block, editor), text("wording", gettext("Caption"))],
    reading: () => [named(block, editor), text("wording", gettext("Text"))],
    challenge: () => [named(block, editor), ownWords()],
    exercise: () => [named(block, editor), ownWords()],
    answer: () => [
      text("wording", question),
      acceptedField(block, editor),
      optionalWhy(gettext("Why it is so"), gettext("Shown after a right answer")),
    ],
    poll: () => [text("wording", question), choicesField(block, editor), block.why && optionalWhy(gettext("Notes"))],
    predict: () => [text("wording", question), choicesField(block, editor), text("why", gettext("What is then revealed"))],
    explain: () => [text("wording", question), optionalWhy(gettext("A model answer"), gettext("Only for teachers and the key"))],
  };
  const isUnmarked = block.kind === "poll" && !(block.options.points || block.options.topic);
  if (!QUESTIONS.includes(block.kind) || isUnmarked) return fields[block.kind]();

  const isExercise = block.kind === "exercise";
  const levels = ["", ...limits.levels.map(String)].map((value) =>
    html("option", { value, selected: value === (block.options.level ?? "") }, value || gettext("As assigned")),
  );
  const same = html("input", { type: "checkbox", checked: isShared(block), oninput: ({ target }) => set("same", target.checked ? "yes" : "") });
  const settings = html(
    "div",
    { class: "editor-settings" },
    html("label", {}, gettext("Points"), input("points", { type: "number", min: 0, max: limits.points, value: pointsOf(block) })),
    isExercise && html("label", {}, gettext("Level"), html("select", { oninput: ({ target }) => set("level", target.value) }, ...levels)),
    html("label", { class: "editor-topic" }, gettext("Topic, for an abaca"), input("topic", { list: "sheet-topics", maxlength: limits.title })),
    isExercise && html("label", {}, same, gettext("The same for all")),
  );
  return [...fields[block.kind](), settings];
}

/** What the block names, with the buttons that choose another. @param {Block} block @param {Editor} editor */
function named(block, editor) {
  const keys = labelKeys(block);
  const labels = keys.map((key) => editor.labels[key] ?? { title: key.split(":")[1], kind: "" });
  /** @param {string} words @param {string} kind */
  const choose = (words, kind) => {
    const onclick = async () => {
      const picked = await editor.picker.choose(kind, { replacing: block });
      if (!picked) return;
      const { puzzle, revision, ...kept } = QUESTIONS.includes(block.kind) ? block.options : /** @type {Block["options"]} */ ({});
      editor.edit(() => {
        Object.assign(block, { names: picked.names, options: { ...kept, ...picked.options } });
        // A figure's caption speaks of that figure.
        if (block.kind === "figure") Object.assign(block, { wording: picked.wording, why: picked.why });
      });
    };
    return html("button", { type: "button", class: "quiet", onclick }, words);
  };
  const picture = labels.at(-1)?.picture;
  return html(
    "div",
    { class: "editor-named", "data-subject": labels[0]?.kind || null },
    picture && html("img", { src: picture, alt: "" }),
    html(
      "div",
      {},
      html("b", {}, labels.map(({ title }) => title).join(" · ")),
      labels[0]?.badge && html("span", { class: "badge" }, labels[0].badge),
      html(
        "div",
        { class: "row" },
        choose(gettext("Choose another"), block.kind),
        block.kind === "exercise" && choose(gettext("On my own puzzle"), "puzzle"),
      ),
    ),
  );
}

/** @param {Block} block @param {Editor} editor */
function acceptedField(block, editor) {
  const oninput = () => editor.type(() => (block.accepted = field.value.split("\n")));
  /** @type {HTMLTextAreaElement} */
  const field = html("textarea", { id: newId(), rows: 1, oninput, placeholder: gettext("A number or a word") }, block.accepted.join("\n"));
  return html("div", {}, html("label", { for: field.id }, gettext("Right answers, one a line")), field);
}

/** @param {Block} block @param {Editor} editor */
function choicesField(block, editor) {
  const { choices, options } = block;
  const group = newId();
  const hasRoom = choices.length < editor.limits.choices;
  const add = () => editor.edit(() => choices.push(""), { block, selector: ".editor-choice:last-of-type textarea" });
  const rows = choices.map((choice, index) => {
    const number = index + 1;
    const remove = () => {
      choices.splice(index, 1);
      if (Number(options.answer) >= Math.max(number, 2)) options.answer = `${Number(options.answer) - 1}`;
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (rows[number]) rows[number].querySelector("textarea")?.focus();
      else if (hasRoom) add();
    };
    const label = gettext("Choice %(number)s", { number });
    return html(
      "div",
      { class: "editor-choice" },
      block.kind === "predict" &&
        html("input", {
          type: "radio",
          name: group,
          "aria-label": gettext("Choice %(number)s is right", { number }),
          checked: Number(options.answer) === number,
          oninput: () => editor.type(() => (options.answer = `${number}`)),
        }),
      html("textarea", { rows: 1, "aria-label": label, placeholder: label, onkeydown, oninput: ({ target }) => editor.type(() => (choices[index] = target.value)) }, choice),
      choices.length > 2 && iconButton("wrong", gettext("Remove choice %(number)s", { number }), () => editor.edit(remove, { block })),
    );
  });
  const more = hasRoom && html("button", { type: "button", class: "quiet", onclick: add }, icon("plus"), gettext("Add a choice"));
  return html("fieldset", {}, html("legend", {}, gettext("Choices")), ...rows, more);
}

/** @param {string} symbol @param {string} label @param {(() => unknown) | false} onclick false disables it, and keeps its focus */
export function iconButton(symbol, label, onclick) {
  const attributes = { type: "button", class: "quiet icon-only", title: label, "aria-label": label, "data-symbol": symbol };
  return html("button", { ...attributes, onclick, "aria-disabled": onclick ? null : true }, icon(symbol));
}
