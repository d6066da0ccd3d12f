/** Buttons that type formulas, for someone who has never seen TeX. */
import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/** What a new formula takes in from just before it, as a power does its base. */
const OPERAND = /(\([^()$]*\)|[a-zA-Z\d]+)$/;
/** From the end of one part of a formula to the next place to type. */
// Those of formulas, and not of a price that words follow.
const DOLLARS = /(?<!\\)\$+(?!\d[\d.,]*\s+\p{L}{2})/gu;
const WAY_ON = /^(\}\{|\}?\$|\})/;

/** A key's face and name, and for a formula its TeX: `@` is the operand, `|` the caret. @returns {string[][]} */
const keys = () => [
  ["$x$", gettext("Formula"), "@|"],
  ["a/b", gettext("Fraction"), "\\frac{@}{|}"],
  ["x²", gettext("Power"), "@^{|}"],
  ["x₁", gettext("Subscript"), "@_{|}"],
  ["√", gettext("Square root"), "@\\sqrt{|}"],
  ["·", gettext("Multiplied by")],
  ["≤", gettext("At most")],
  ["≥", gettext("At least")],
  ["≠", gettext("Not equal")],
  ["⇒", gettext("Implies")],
  ["⋮", gettext("Is divisible by")],
];

/** @param {HTMLTextAreaElement} field */
export function palette(field) {
  const key = (/** @type {string} */ face, /** @type {string} */ name, /** @type {() => void} */ act) => {
    const onclick = () => {
      field.focus();
      if (!field.readOnly) act();
    };
    return html("button", { type: "button", title: name, "aria-label": name, onclick }, face);
  };
  const buttons = keys().map(([face, name, tex]) => key(face, name, () => (tex ? typeFormula(field, tex) : insert(face))));
  buttons.splice(5, 0, key("⇥", gettext("Next part of the formula (Tab)"), () => goOn(field)));
  // The field keeps the focus, so a phone's keyboard stays open.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return html("div", { class: "formula-keys", role: "group", "aria-label": gettext("Formulas"), onmousedown }, ...buttons);
}

/** Moves the caret past the end of a formula's part. Gives whether it was at one. @param {HTMLTextAreaElement} field */
export function goOn(field) {
  const [passed] = (isInFormula(field) && field.value.slice(field.selectionEnd).match(WAY_ON)) || [];
  if (passed) field.selectionStart = field.selectionEnd += passed.length;
  return Boolean(passed);
}

/** @param {HTMLTextAreaElement} field */
function isInFormula({ value, selectionStart }) {
  return (value.slice(0, selectionStart).match(DOLLARS)?.length ?? 0) % 2 === 1;
}

/** Unlike setRangeText, this can be undone. @param {string} text */
function insert(text) {
  document.execCommand("insertText", false, text);
}

/** @param {HTMLTextAreaElement} field @param {string} tex */
function typeFormula(field, tex) {
  const { value, selectionStart, selectionEnd } = field;
  const selected = value.slice(selectionStart, selectionEnd);
  const operand = selected || (value.slice(0, selectionStart).match(OPERAND)?.[0] ?? "");
  const start = selectionEnd - operand.length;
  if (selected && tex.includes("sqrt")) tex = "\\sqrt{@|}";
  if (!operand && tex.includes("frac")) tex = "\\frac{|}{}";
  if (!isInFormula(field)) tex = `$${tex}$`;
  const [before, after] = tex.split("|").map((part) => part.replace("@", () => operand));
  field.setSelectionRange(start, selectionEnd);
  insert(before + after);
  field.setSelectionRange(start + before.length, start + before.length);
}
