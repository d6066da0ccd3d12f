/** What MDN's browser-compat-data says of a feature, in the oldest browsers that the manual promises. */
import { createRequire } from "node:module";

/** `.ci/install` puts the npm packages there. */
export const tool = createRequire(new URL("../tools/", import.meta.url));
export const data = tool("@mdn/browser-compat-data");

const OLDEST = { safari: "16.4", safari_ios: "16.4", firefox: "140", chrome: "120" };

/** @param {string} name such as "api.Element.checkVisibility" */
export const feature = (name) => name.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);

export const childrenOf = (name) => Object.keys(feature(name) ?? {}).filter((key) => key !== "__compat");

const isBy = (version, oldest) =>
  typeof version === "string" && version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

/** The browsers that lack it, or have only part of it. With `prefix`, those that lack that spelling too. */
export function lacking(name, prefix) {
  const support = feature(name)?.__compat?.support;
  if (!support) return [];
  const works = (browser) => (each) =>
    isBy(each.version_added, OLDEST[browser]) &&
    !each.version_removed &&
    !(each.flags || each.alternative_name || each.partial_implementation) &&
    (!each.prefix || each.prefix === prefix);
  // An entry that a later one has replaced, such as a prefixed or partial one, held until then.
  const held = (browser) => (each) =>
    each.version_removed && !isBy(each.version_removed, OLDEST[browser]) && support[browser][0] !== each
      ? works(browser)({ ...each, version_removed: undefined })
      : works(browser)(each);
  return Object.keys(OLDEST)
    .filter((browser) => ![support[browser]].flat().some(held(browser)))
    .map((browser) => `${data.browsers[browser].name} ${OLDEST[browser]}`);
}

/** Of features that a use may mean, one that is lacking, unless another is there. */
export function unlessAnyWorks(names) {
  const known = names.filter((name) => feature(name)?.__compat);
  return known.every((name) => lacking(name).length) ? known.slice(0, 1) : [];
}
