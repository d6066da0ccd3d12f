/** A panel dims the page like a dialog, so the keyboard must never be left working behind one. */
import { OPEN_PANEL, targetOf } from "./popover.js";

document.addEventListener("keyup", ({ key }) => {
  if (key !== "Tab") return;
  const panel = document.querySelector(OPEN_PANEL);
  if (panel instanceof HTMLElement && !panel.contains(document.activeElement)) panel.hidePopover();
});

// Opening a panel closes the last. Stacked, they would show through each other and lose the focus.
document.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  const next = button && targetOf(button);
  const panel = next && button.closest(OPEN_PANEL);
  if (!(next instanceof HTMLElement && panel instanceof HTMLElement) || next === panel) return;
  event.preventDefault();
  panel.hidePopover();
  next.showPopover();
});
