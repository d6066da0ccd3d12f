/** The teacher's list of who waits to explain aloud. It says so when it may be out of date. */
import { find } from "../lib/dom.js";
import { poll } from "./polling.js";

const EVERY_MS = 2000;
const STALE_MS = 10_000;

class Queue extends HTMLElement {
  connectedCallback() {
    const list = find(this, "[data-list]", HTMLElement);
    const warning = find(this, "[data-stale]", HTMLElement);
    let shown = "";
    let timer = 0;
    const watch = () => {
      clearTimeout(timer);
      warning.hidden = true;
      timer = setTimeout(() => (warning.hidden = document.hidden), STALE_MS);
    };
    watch();
    document.addEventListener("visibilitychange", watch);
    poll(this.dataset.url ?? "", EVERY_MS, ({ queue }) => {
      watch();
      if (queue === shown) return;
      const focused = list.contains(document.activeElement) && document.activeElement?.id;
      list.innerHTML = shown = queue;
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    });
  }
}

customElements.define("classroom-queue", Queue);
