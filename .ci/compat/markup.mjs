/** The features that a template uses. */
import { feature } from "./support.mjs";

const DJANGO = /\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/g;
const TAG = /<([a-z][\w-]*)((?:"[^"]*"|'[^']*'|[^"'>])*)>/g;
const ATTRIBUTE = /([\w:-]+)(?:=(?:"([^"]*)"|'([^']*)'))?/g;

export function* elementFeatures(tag, attributes) {
  const element = ["html", "svg", "mathml"].map((family) => `${family}.elements.${tag}`).find(feature);
  if (element) yield element;
  for (const [name, value] of attributes) {
    for (const attribute of [`${element}.${name}`, `html.global_attributes.${name}`]) {
      yield attribute;
      for (const word of value?.match(/[\w-]+/g) ?? []) yield* [`${attribute}.${word}`, `${attribute}_${word}`];
    }
  }
}

/** Yields [feature, line]. */
export function* markupFeatures(text) {
  const plain = text.replace(DJANGO, " ");
  for (const { 1: tag, 2: rest, index } of plain.matchAll(TAG)) {
    const attributes = [...rest.matchAll(ATTRIBUTE)].map(([, name, one, other]) => [name, one ?? other]);
    const line = plain.slice(0, index).split("\n").length;
    for (const name of elementFeatures(tag, attributes)) yield [name, line];
  }
}
