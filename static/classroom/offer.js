/** On "My assignments": offers the lesson that is being led, as soon as it begins. */
import { find, readJson } from "../lib/dom.js";
import { poll } from "./polling.js";

const POLL_MS = 4000;

class ClassroomOffer extends HTMLElement {
  #shown = "";

  connectedCallback() {
    const offer = readJson(this);
    this.#show(offer);
    poll(offer.url, POLL_MS, (reply) => this.#show(reply));
  }

  /** @param {{lessons: {title: string, url: string}[]}} offer */
  #show({ lessons }) {
    if (JSON.stringify(lessons) === this.#shown) return;
    this.#shown = JSON.stringify(lessons);
    const cards = lessons.map(({ title, url }) => {
      const card = document.importNode(find(this, "template", HTMLTemplateElement).content, true);
      Object.assign(find(card, "a", HTMLAnchorElement), { href: url, textContent: title });
      return card;
    });
    find(this, ".stack", HTMLElement).replaceChildren(...cards);
  }
}

customElements.define("classroom-offer", ClassroomOffer);
