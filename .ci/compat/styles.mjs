/** The features that a stylesheet uses. */
import { childrenOf, feature, lacking, tool } from "./support.mjs";

const css = tool("css-tree");

/** MDN files a function under the type that it gives, as `css.types.color.light-dark`. */
const FUNCTIONS = new Map();
for (const type of childrenOf("css.types")) {
  for (const name of childrenOf(`css.types.${type}`)) FUNCTIONS.set(name, `css.types.${type}.${name}`);
}
for (const type of childrenOf("css.types")) FUNCTIONS.set(type, `css.types.${type}`);

const RELATIVE = /^(rgb|hsl|hwb|lab|lch|oklab|oklch|color)$/;

/** Gives [feature, line, prefix]: the prefix if the same block also has that spelling. */
export function styleFeatures(text) {
  const found = [];
  // The parser reads a nested rule only if it starts with `&`.
  const onParseError = ({ message, line }, { value }) => found.push([value?.includes?.("{") ? "css.selectors.nesting" : `unreadable: ${message}`, line]);
  css.walk(css.parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    const add = (name, prefix) => found.push([name, node.loc?.start.line ?? 1, prefix]);
    // These are meant for some browsers alone.
    if (/^-(moz|webkit)-/.test(node.property ?? node.name ?? "")) return;
    if (this.atrule?.name === "supports" && this.atrulePrelude) return;
    switch (node.type) {
      case "Rule":
      case "Atrule":
        if (this.rule) add("css.selectors.nesting");
        if (node.name) add(`css.at-rules.${node.name}`);
        break;
      case "Feature":
        add(`css.at-rules.${this.atrule.name}.${node.name.replace(/^(min|max)-/, "")}`);
        break;
      case "PseudoClassSelector":
      case "PseudoElementSelector":
        add(`css.selectors.${node.name}`);
        break;
      case "Declaration": {
        const hasTwin = this.block?.children.some((each) => each.property === `-webkit-${node.property}`);
        add(`css.properties.${node.property}`, hasTwin ? "-webkit-" : undefined);
        if (node.property === "text-decoration" && node.value.children?.size > 1) add("css.properties.text-decoration.includes_color-and-style");
        break;
      }
      case "Identifier": {
        const property = `css.properties.${this.declaration?.property}`;
        if (!lacking(property).length) add(`${property}.${node.name}`);
        break;
      }
      case "Function":
        if (FUNCTIONS.has(node.name)) add(FUNCTIONS.get(node.name));
        if (RELATIVE.test(node.name) && node.children.first?.name === "from") add(`css.types.color.${node.name}.relative_syntax`);
        break;
      case "Dimension":
        if (feature(`css.types.length.${node.unit}`)) add(`css.types.length.${node.unit}`);
    }
  });
  return found;
}

/** Of a selector that a script holds in a string. */
export function* selectorFeatures(text) {
  for (const [, name] of text.matchAll(/:([a-z-]+)/g)) yield `css.selectors.${name}`;
}
