/** A projected page: the keys of a keyboard or a clicker press its buttons. */
import { announce } from "../lib/announce.js";
import { isTyping } from "../lib/keys.js";

class ClassroomScreen extends HTMLElement {
  connectedCallback() {
    // An iPhone has no full screen.
    this.toggleAttribute("windowed", !document.fullscreenEnabled);
    document.addEventListener("keydown", (event) => this.#press(event));
    this.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("#full-screen")) toggleFullScreen();
    });
    // A step is swapped in, since loading another page would end the full screen.
    this.addEventListener("htmx:afterSettle", () => {
      const address = this.querySelector("[data-address]")?.getAttribute("data-address");
      if (!address || address === location.search) return;
      history.replaceState(null, "", address);
      announce(this.querySelector(".screen-head")?.textContent ?? "");
    });
  }

  /** A board or a field keeps its own keys, but never the clicker's. @param {KeyboardEvent} event */
  #press(event) {
    const { code, target, ctrlKey, metaKey, altKey } = event;
    const isInField = isTyping(event) || (code.startsWith("Arrow") && target instanceof HTMLInputElement);
    const isTaken = !code.startsWith("Page") && (event.defaultPrevented || isInField);
    const button = code && this.querySelector(`[data-keys~="${code}"]`);
    if (ctrlKey || metaKey || altKey || isTaken || !(button instanceof HTMLElement)) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

customElements.define("classroom-screen", ClassroomScreen);
