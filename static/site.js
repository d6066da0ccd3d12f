/** What every page runs: it loads the custom elements that the page uses, and shared habits. */
import { showError } from "./lib/announce.js";
import "./lib/copying.js";
import "./lib/growing.js";
import { gettext } from "./lib/i18n.js";
import "./lib/panels.js";
import "./lib/refusals.js";
import "./lib/session.js";
import "./lib/terms.js";

/**
 * `<KIND-lab>` is KIND/lab.js, `<KIND-figure-NAME>` KIND/figures/NAME.js,
 * and `<KIND-exercise-NAME>` KIND/exercises/NAME.js.
 * @param {string} tag
 */
function moduleOf(tag) {
  return `./${tag.replace("-", "/").replace(/\/(figure|exercise)-/, "/$1s/")}.js`;
}

/** @type {Set<string>} */
const requested = new Set();

function loadElements() {
  for (const { localName } of document.querySelectorAll(":not(:defined)")) {
    if (requested.has(localName)) continue;
    requested.add(localName);
    import(moduleOf(localName)).catch((error) => {
      showError(gettext("Part of this page did not load. Reload it to try again."));
      throw error;
    });
  }
}

loadElements();
document.addEventListener("htmx:load", loadElements);

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-print]")) window.print();
});

// On a phone, the links that will stop working are listed below the edge of the screen.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.name === "visibility")) return;
  target.form?.querySelector(".when-private")?.scrollIntoView({ block: "nearest" });
});

// The other language opens on the view that is in the address now.
document.addEventListener("submit", ({ target }) => {
  const next = target instanceof Element && target.querySelector("[data-keeps-view]");
  if (next instanceof HTMLInputElement) next.value = next.value.split("?")[0] + location.search;
});
