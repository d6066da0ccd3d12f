/**
 * Fails if scripts, styles or templates use what a supported browser lacks, unless accepted.mjs says
 * why that does no harm. `node .ci/compat/lint.mjs [FOLDER...]`, from the project's root.
 */
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ACCEPTED } from "./accepted.mjs";
import { markupFeatures } from "./markup.mjs";
import { scriptFeatures } from "./scripts.mjs";
import { styleFeatures } from "./styles.mjs";
import { lacking } from "./support.mjs";

const given = process.argv.slice(2);
const folders = given.length ? given : ["static", "templates"];
const paths = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));

function* uses() {
  yield* scriptFeatures(paths.filter((path) => /\.(js|d\.ts)$/.test(path)));
  for (const path of paths) {
    const read = { css: styleFeatures, html: markupFeatures, svg: markupFeatures }[path.split(".").at(-1)];
    for (const use of read?.(readFileSync(path, "utf8")) ?? []) yield [path, ...use];
  }
}

const faults = new Set();
const unused = new Set(given.length ? [] : ACCEPTED);
for (const [path, name, line, prefix] of uses()) {
  const browsers = lacking(name, prefix);
  if (name.startsWith("unreadable")) faults.add(`${path}:${line}: ${name}`);
  if (!browsers.length) continue;
  const place = `${path}: ${readFileSync(path, "utf8").split("\n")[line - 1]}`;
  const excuse = ACCEPTED.find(({ features, where }) => features.test(name) && (where?.test(place) ?? true));
  if (excuse) unused.delete(excuse);
  else faults.add(`${path}:${line}: ${name} is not in ${browsers.join(", ")}`);
}
for (const { features } of unused) faults.add(`.ci/compat/accepted.mjs: nothing uses ${features}`);
for (const fault of faults) console.log(fault);
process.exitCode = faults.size ? 1 : 0;
