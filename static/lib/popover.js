/**
 * Stands in for the `popover` attribute in Safari 16, as far as the site uses it: one popover is open
 * at a time, and has the class `popover-open`. controls.css has the styles.
 */

const isNative = "popover" in HTMLElement.prototype;

/** Use it for `:popover-open`, which throws where it is not known. */
export const OPEN_PANEL = isNative ? ":popover-open" : ".popover-open";

/** Where the focus goes back to. @type {Element | null} */
let opener = null;

const openPanel = () => /** @type {HTMLElement | null} */ (document.querySelector(OPEN_PANEL));

/** The popover that a button opens or closes. @param {HTMLButtonElement} button */
export const targetOf = (button) => document.getElementById(button.getAttribute("popovertarget") ?? "");

/** @param {EventTarget | null} target */
const buttonAt = (target) => (target instanceof Element ? target.closest("button") : null);

/** @param {HTMLElement} panel @param {boolean} show */
function toggle(panel, show = !panel.matches(OPEN_PANEL)) {
  if (show === panel.matches(OPEN_PANEL)) return show;
  panel.dispatchEvent(Object.assign(new Event("beforetoggle"), { newState: show ? "open" : "closed" }));
  if (show) openPanel()?.hidePopover();
  const hadFocus = panel.contains(document.activeElement);
  panel.classList.toggle("popover-open", show);
  for (const button of document.querySelectorAll("button")) {
    if (targetOf(button) === panel && !panel.contains(button)) button.ariaExpanded = String(show);
  }
  const next = show ? panel.querySelector("[autofocus]") : hadFocus && opener;
  if (show) opener = document.activeElement;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  return show;
}

if (!isNative) {
  /** @type {ThisType<HTMLElement>} */
  const methods = {
    showPopover() { toggle(this, true); },
    hidePopover() { toggle(this, false); },
    togglePopover(/** @type {boolean | undefined} */ show) { return toggle(this, show); },
  };
  Object.assign(HTMLElement.prototype, methods);

  // On the window, so that the page's listeners have had their say.
  addEventListener("click", ({ target, defaultPrevented }) => {
    const button = buttonAt(target);
    const panel = button && targetOf(button);
    if (!panel || defaultPrevented) return;
    toggle(panel, button.getAttribute("popovertargetaction") === "hide" ? false : undefined);
  });
  // An iPad sends no click for a tap on plain text.
  addEventListener("pointerup", ({ target }) => {
    const panel = openPanel();
    if (panel && !isPressWithin && !isPartOf(panel, target)) toggle(panel, false);
  }, true);
  let isPressWithin = false;
  addEventListener("pointerdown", ({ target }) => {
    const panel = openPanel();
    isPressWithin = !panel || isPartOf(panel, target);
  }, true);
  addEventListener("keydown", ({ key }) => {
    // Later, so that the key does not also close the drawer behind the panel.
    const panel = key === "Escape" && openPanel();
    if (panel) setTimeout(() => toggle(panel, false));
  });
}

/** @param {HTMLElement} panel @param {EventTarget | null} target */
function isPartOf(panel, target) {
  const button = buttonAt(target);
  return (target instanceof Node && panel.contains(target)) || (button !== null && targetOf(button) === panel);
}
