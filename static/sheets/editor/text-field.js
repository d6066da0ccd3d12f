// A field for Markdown, with buttons for those who have never seen any.

import { goOn, palette } from "../../exercises/explain/palette.js";
import { announce, showError } from "../../lib/announce.js";
import { html, icon } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/i18n.js";

const BULLET = /^[-*] /;

let count = 0;
export const newId = () => `sheet-field-${++count}`;

/**
 * @param {string} label @param {string} value @param {(value: string) => void} change
 * @param {{upload: (file: File) => Promise<string>, hint?: string, hasLists?: boolean}} options
 */
export function textField(label, value, change, { upload, hint, hasLists = true }) {
  const field = html("textarea", { id: newId(), rows: 2, placeholder: hint }, value);
  field.addEventListener("input", () => change(field.value));
  const bold = () => wrap(field, "**", gettext("bold words"));
  const italic = () => wrap(field, "*", gettext("italic words"));
  const file = html("input", { type: "file", accept: "image/*", multiple: true, hidden: true });
  const keys = Object.assign(palette(field), { hidden: true });
  const formulas = tool(gettext("Formulas"), icon("formula"), () => (formulas.ariaExpanded = `${!keys.toggleAttribute("hidden")}`));
  formulas.ariaExpanded = "false";
  const tools = html(
    "div",
    { class: "editor-marks" },
    html("label", { for: field.id }, label),
    tool(gettext("Bold"), html("b", {}, pgettext("bold", "B")), bold),
    tool(gettext("Italic"), html("i", {}, pgettext("italic", "I")), italic),
    hasLists && tool(gettext("List"), icon("contents"), () => toggleList(field)),
    formulas,
    tool(gettext("Picture"), icon("picture"), () => file.click()),
  );
  field.addEventListener("keydown", (event) => {
    const shortcut = { KeyB: bold, KeyI: italic }[event.code];
    if (event.shiftKey || event.altKey || event.isComposing) return;
    if (shortcut && (event.ctrlKey || event.metaKey)) shortcut();
    else if (!((event.key === "Enter" && continueList(field)) || (event.key === "Tab" && goOn(field)))) return;
    event.preventDefault();
  });
  const addPictures = acceptPictures(field, upload);
  file.addEventListener("change", () => addPictures([...(file.files ?? [])]).then(() => (file.value = "")));
  return html("div", { class: "editor-text" }, tools, keys, field, file);
}

/** Pictures can be pasted into it and dropped on it. @param {HTMLTextAreaElement} field @param {(file: File) => Promise<string>} upload */
export function acceptPictures(field, upload) {
  /** @param {File[]} files */
  async function add(files) {
    field.ariaBusy = "true";
    for (const file of files) {
      try {
        const key = await upload(file);
        const words = gettext("what the picture shows");
        leaveLine(field);
        type(field, `${gapBefore(field)}![‹${words}›](${key})\n\n`);
        announce(gettext("The picture is added. Type what it shows."));
      } catch (error) {
        showError(error);
      }
    }
    field.ariaBusy = null;
  }
  /** @param {Event} event @param {DataTransfer | null} data */
  function receive(event, data) {
    // A word processor puts a picture of the copied text beside the text itself.
    if (!data?.files.length || (event.type === "paste" && data.types.includes("text/html") && data.getData("text/plain"))) return;
    event.preventDefault();
    add([...data.files]);
  }
  field.addEventListener("paste", (event) => receive(event, event.clipboardData));
  field.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  field.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  return add;
}

/** @param {string} name @param {Node | string} sign @param {() => unknown} onclick */
function tool(name, sign, onclick) {
  // The field keeps the focus, and a phone its keyboard.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return html("button", { type: "button", class: "quiet icon-only", title: name, "aria-label": name, onclick, onmousedown }, sign);
}

/** Replaces the selection, and selects the part marked ‹…›. @param {HTMLTextAreaElement} field @param {string} marked */
function type(field, marked) {
  const [, before, chosen, after] = marked.match(/^(.*?)‹(.*)›(.*)$/s) ?? ["", marked, "", ""];
  const text = before + chosen + after;
  const start = field.selectionStart + before.length;
  field.focus();
  // Only this command leaves the change to the field's own undo.
  if (!(document.activeElement === field && document.execCommand(text ? "insertText" : "delete", false, text))) {
    field.setRangeText(text);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  field.setSelectionRange(start, start + chosen.length);
}

/** What makes the next words a paragraph of their own. @param {HTMLTextAreaElement} field */
function gapBefore({ value, selectionStart }) {
  const before = value.slice(0, selectionStart);
  return !before || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
}

/** A picture in the middle of a line could split a formula. @param {HTMLTextAreaElement} field */
function leaveLine(field) {
  const { value, selectionEnd } = field;
  const isAtStart = !selectionEnd || value[selectionEnd - 1] === "\n";
  const place = isAtStart ? selectionEnd : `${value}\n`.indexOf("\n", selectionEnd);
  field.setSelectionRange(place, place);
}

/** Markdown's marks must touch their words. @param {HTMLTextAreaElement} field */
function trimSelection(field) {
  const selected = field.value.slice(field.selectionStart, field.selectionEnd);
  const words = selected.trim();
  const start = words ? field.selectionStart + selected.indexOf(words) : field.selectionEnd;
  field.setSelectionRange(start, start + words.length);
  return words;
}

/** Puts the marks round the selection, or takes them away. @param {HTMLTextAreaElement} field @param {string} mark @param {string} sample */
function wrap(field, mark, sample) {
  const words = trimSelection(field);
  const { value, selectionStart: start, selectionEnd: end } = field;
  const stars = Math.min(...[value.slice(0, start).match(/\**$/), value.slice(end).match(/^\**/)].map((run) => run?.[0].length ?? 0));
  if (mark === "*" ? stars % 2 : stars >= 2) {
    field.setSelectionRange(start - mark.length, end + mark.length);
    type(field, `‹${words}›`);
  } else {
    type(field, `${mark}‹${words || sample}›${mark}`);
  }
}

/** @param {HTMLTextAreaElement} field */
const lineStart = ({ value, selectionStart }) => value.slice(0, selectionStart).lastIndexOf("\n") + 1;

/** @param {HTMLTextAreaElement} field */
function toggleList(field) {
  const { value, selectionEnd } = field;
  const [start, end] = [lineStart(field), `${value}\n`.indexOf("\n", selectionEnd)];
  const lines = value.slice(start, end).split("\n");
  const isList = lines.every((line) => BULLET.test(line));
  field.setSelectionRange(start, end);
  type(field, lines.map((line) => (isList ? "" : "- ") + line.replace(BULLET, "")).join("\n"));
}

/** Enter begins the next item, or on an empty one ends the list. @param {HTMLTextAreaElement} field */
function continueList(field) {
  const start = lineStart(field);
  const line = field.value.slice(start, field.selectionStart);
  if (!BULLET.test(line)) return false;
  const isEmpty = !line.slice(2).trim();
  if (isEmpty) field.setSelectionRange(start, field.selectionEnd);
  type(field, isEmpty ? "\n" : `\n${line.slice(0, 2)}`);
  return true;
}
