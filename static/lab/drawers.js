/** A lab's drawers. One at a time is open beside the board, which stays in use. */
import { OPEN_PANEL } from "../lib/popover.js";

/** The width from which lab.css stands a drawer beside the board. */
export const WIDE = "(min-width: 62rem)";

const openOne = () => document.querySelector(".lab-drawer[data-open]");

/** @param {Element} drawer */
const buttonsOf = (drawer) => document.querySelectorAll(`[data-drawer="${drawer.id}"]`);

/** @param {Element} drawer @param {boolean} open */
function show(drawer, open) {
  drawer.toggleAttribute("data-open", open);
  for (const button of buttonsOf(drawer)) button.ariaExpanded = String(open);
  drawer.dispatchEvent(new CustomEvent("lab:drawer", { bubbles: true, detail: { open } }));
}

/** @param {string} id */
export function openDrawer(id) {
  const drawer = document.getElementById(id);
  if (!drawer || drawer === openOne()) return;
  closeDrawer();
  show(drawer, true);
}

export function closeDrawer() {
  const drawer = openOne();
  if (!drawer) return;
  const hadFocus = drawer.contains(document.activeElement);
  show(drawer, false);
  const button = buttonsOf(drawer)[0];
  if (hadFocus && button instanceof HTMLElement) button.focus();
}

/** @param {MouseEvent} event */
function toggle({ target, detail }) {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-close-drawer]")) return closeDrawer();
  const button = target.closest("[data-drawer]");
  const id = button?.getAttribute("data-drawer");
  if (!button || !id) return;
  const menu = button.closest(OPEN_PANEL);
  if (menu instanceof HTMLElement) menu.hidePopover();
  else if (openOne()?.id === id && button.ariaPressed !== "false") return closeDrawer();
  openDrawer(id);
  const isFromKeyboard = detail === 0;
  if (isFromKeyboard && !button.hasAttribute("data-does")) document.getElementById(id)?.focus();
}

function openFirst() {
  const drawers = [...document.querySelectorAll(".lab-drawer[data-start]")];
  const starting = (/** @type {string} */ how) =>
    drawers.find((drawer) => drawer.getAttribute("data-start") === how);
  const first = starting("open") ?? (matchMedia(WIDE).matches ? starting("wide") : undefined);
  for (const drawer of drawers) drawer.removeAttribute("data-start");
  if (first) openDrawer(first.id);
}

// In the capture phase, a tool's button is seen before the lab marks it as pressed.
addEventListener("click", toggle, true);
addEventListener("keydown", ({ key, target }) => {
  const isInDrawer = target instanceof Element && target.closest(".lab-drawer, [data-drawer]");
  if (key === "Escape" && isInDrawer && !document.querySelector(OPEN_PANEL)) closeDrawer();
});
openFirst();
