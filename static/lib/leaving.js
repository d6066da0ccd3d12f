/** Leaving a page. An iPad sends no `beforeunload`, and may close a hidden page without any event. */
import { gettext } from "./i18n.js";

/** Called at each moment that may be the page's last. @param {() => void} listener */
export function onLastChance(listener) {
  addEventListener("pagehide", listener);
  document.addEventListener("visibilitychange", () => document.hidden && listener());
}

/** Asks before the page is left while it alone holds some work. @param {() => boolean} wouldLoseWork */
export function askBeforeLeaving(wouldLoseWork) {
  /** @param {Event} event */
  const ask = (event) => {
    if (event.defaultPrevented || !wouldLoseWork()) return;
    isAgreed = confirm(gettext("Some of your work is not saved yet. Leave this page and lose it?"));
    if (!isAgreed) event.preventDefault();
  };
  let isAgreed = false;
  addEventListener("submit", ask);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]:not([href^='#'], [target], [download])");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) ask(event);
  });
  addEventListener("beforeunload", (event) => {
    if (!isAgreed && wouldLoseWork()) event.preventDefault();
    isAgreed = false;
  });
}
