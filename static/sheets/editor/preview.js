// The pupil's view of one step. It is a frame, so that the step is laid out as on a screen of that size.

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

export class Preview {
  #place;
  #url;
  #index = -1;
  #wanted = "";

  /** @param {HTMLElement} place @param {string} url */
  constructor(place, url) {
    this.#place = place;
    this.#url = url;
  }

  /** The next frame loads behind the last, so that typing does not make it blink. @param {number} index @param {string} digest */
  show(index, digest) {
    const src = `${this.#url}${index}/?${new URLSearchParams({ digest })}`;
    if (src === this.#wanted || !this.#place.getClientRects().length) return;
    this.#wanted = src;
    this.#place.querySelector("[inert]")?.remove();
    this.#place.ariaBusy = `${index !== this.#index}`;
    const last = this.#place.querySelector("iframe");
    const frame = html("iframe", { src, title: gettext("As a pupil sees it"), inert: true });
    const reveal = () => {
      // An error page is the browser's own, and hides its document.
      if (!frame.contentDocument) {
        this.#wanted = "";
        return frame.remove();
      }
      if (index === this.#index) frame.contentWindow?.scrollTo(0, last?.contentWindow?.scrollY ?? 0);
      last?.remove();
      frame.inert = false;
      this.#index = index;
      this.#place.ariaBusy = "false";
    };
    frame.addEventListener("load", reveal, { once: true });
    this.#place.append(frame);
  }
}
