/** The features that scripts use. TypeScript says whose member a name is: `size` is old in a Map, and new in a query. */
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { elementFeatures } from "./markup.mjs";
import { selectorFeatures } from "./styles.mjs";
import { childrenOf, feature, tool, unlessAnyWorks } from "./support.mjs";

const load = (name) => import(pathToFileURL(tool.resolve(name)));
const { API } = await load("typescript/sync");
const { ScriptTarget, SyntaxKind: Kind } = await load("typescript/ast");

const OPTIONS = { allowJs: true, checkJs: true, strict: true, noEmit: true, target: ScriptTarget.ESNext, types: [] };
const REGEX = "javascript.regular_expressions";
const EVENT_TARGETS = ["Window", "Document", "Element", "HTMLElement", "HTMLDialogElement", "HTMLMediaElement"];
/** What a value whose type is not known may be. */
const UNKNOWN = [...EVENT_TARGETS, ...childrenOf("javascript.builtins")];
const TAKES_SELECTOR = /^(closest|matches|querySelector(All)?|find(All)?)$/;

const member = (owner, name) => {
  const builtin = owner.replace(/^Readonly|Constructor$/, "").replace(/^(Ui|I|Float|Big)\w*\d+\w*Array$/, "TypedArray").replace("IteratorObject", "Iterator");
  const spellings = [name, `${name}_static`, ...(name.startsWith("on") ? [`${name.slice(2)}_event`] : [])];
  return [...spellings.map((each) => `api.${owner}.${each}`), `javascript.builtins.${builtin}.${name}`];
};

/** TypeScript declares `popoverTargetElement` in a mixin, and MDN in each interface that has the mixin. */
function heirsOf(library) {
  const heirs = new Map();
  for (const [, heir, bases] of library.matchAll(/^interface (\w+)\S* extends (.*) \{/gm)) {
    for (const base of bases.split(", ")) heirs.set(base, [...(heirs.get(base) ?? []), heir]);
  }
  return (owner) => (feature(`api.${owner}`) ? [owner] : [owner, ...(heirs.get(owner) ?? [])]);
}

function* regexFeatures(pattern, flags) {
  if (flags.includes("v")) yield "javascript.builtins.RegExp.unicodeSets";
  if (/\(\?[ims-]+:/.test(pattern)) yield `${REGEX}.modifier`;
  if (/\(\?<[=!]/.test(pattern)) yield `${REGEX}.lookbehind_assertion`;
  const groups = pattern.match(/\(\?<\w+>/g) ?? [];
  if (new Set(groups).size < groups.length) yield `${REGEX}.named_capturing_group.duplicate_named_capturing_groups`;
}

const propertiesOf = (node) =>
  node?.kind === Kind.ObjectLiteralExpression ? [...node.properties].filter((each) => each.name?.text).map((each) => [each.name.text, each.initializer?.text]) : [];

const isAtTopLevel = ({ parent }) => !parent || (!parent.parameters && isAtTopLevel(parent));

function* syntaxFeatures(node) {
  if (node.kind === Kind.RegularExpressionLiteral) yield* regexFeatures(...node.text.match(/^\/(.*)\/(\w*)$/s).slice(1));
  if (node.kind === Kind.AwaitExpression && isAtTopLevel(node)) yield "javascript.operators.await.top_level";
  if (node.kind === Kind.ImportAttributes) yield "javascript.statements.import.import_attributes";
  if (node.kind === Kind.VariableDeclarationList && /^(await )?using /.test(node.getText())) yield "javascript.statements.using";
  if (node.kind === Kind.StringLiteral && /^:[a-z]/.test(node.text)) yield* selectorFeatures(node.text);
  if (node.kind !== Kind.CallExpression && node.kind !== Kind.NewExpression) return;
  const called = (node.expression.name ?? node.expression).text ?? "";
  const [first, second] = node.arguments ?? [];
  if (TAKES_SELECTOR.test(called)) for (const each of [first, second]) if (each?.kind === Kind.StringLiteral) yield* selectorFeatures(each.text);
  if (called === "RegExp") yield* regexFeatures(first?.text ?? "", second?.text ?? "");
  if (first?.kind !== Kind.StringLiteral) return;
  if (called === "addEventListener") yield* unlessAnyWorks(EVENT_TARGETS.map((each) => `api.${each}.${first.text}_event`));
  if (["html", "svg", "createElement"].includes(called)) yield* elementFeatures(first.text, propertiesOf(second));
}

/** MDN names an option in several ways, such as `options_preventScroll_parameter` and `signal_option`. */
function* optionFeatures(name, node) {
  const call = node.parent.name === node ? node.parent.parent : node.parent;
  const called = call.kind === Kind.NewExpression ? `${name}.${node.text}` : name;
  for (const [option] of [...(call.arguments ?? [])].flatMap(propertiesOf)) {
    const spelling = new RegExp(`^(options?_|init_)?${option}(_parameter|_option)?$`);
    for (const child of childrenOf(called)) if (spelling.test(child)) yield `${called}.${child}`;
  }
}

/** Yields [path, feature, line]. */
export function* scriptFeatures(paths) {
  const api = new API({ cwd: process.cwd() });
  const program = api.createProgram(paths, OPTIONS);
  const { checker } = program.getProject();
  const owners = heirsOf(readFileSync(program.getSourceFileNames().find((name) => name.endsWith("lib.dom.d.ts")), "utf8"));

  function meanings(node, symbol) {
    const isMember = node.parent.kind === Kind.PropertyAccessExpression && node.parent.name === node;
    if (!symbol) return isMember ? UNKNOWN.flatMap((owner) => member(owner, node.text)) : [];
    if (!symbol.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return [];
    // The statics of `URL` belong to a type without a name.
    const parent = symbol.getParent()?.name;
    const receiver = isMember && node.parent.expression.text;
    if (parent && !parent.startsWith("__")) return owners(parent).flatMap((owner) => member(owner, node.text));
    if (receiver && !["window", "globalThis"].includes(receiver)) return member(receiver, node.text);
    return [`api.${node.text}`, `javascript.builtins.${node.text}`, ...member("Window", node.text)];
  }

  for (const path of paths.filter((each) => each.endsWith(".js"))) {
    const file = program.getSourceFile(path);
    const nodes = [];
    const visit = (node) => void (nodes.push(node), node.forEachChild(visit));
    visit(file);
    const lineOf = (node) => file.text.slice(0, node.getStart()).split("\n").length;
    for (const node of nodes) for (const name of syntaxFeatures(node)) yield [path, name, lineOf(node)];
    const names = nodes.filter(({ kind }) => kind === Kind.Identifier);
    for (const [index, found] of checker.getSymbolAtLocation(names).entries()) {
      const node = names[index];
      const { parent } = node;
      // In `const { size } = query` the name is also a member.
      const isUnpacked = parent.kind === Kind.BindingElement && parent.parent.kind === Kind.ObjectBindingPattern && (parent.propertyName ?? parent.name) === node;
      const symbol = isUnpacked ? checker.getPropertyOfType(checker.getTypeAtLocation(parent.parent), node.text) : found;
      const known = meanings(node, symbol).filter(feature);
      const options = symbol && known.length ? optionFeatures(known[0], node) : [];
      for (const name of [...unlessAnyWorks(known), ...options]) yield [path, name, lineOf(node)];
    }
  }
  api.close();
}
