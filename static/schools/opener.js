/** A platform's launch can be used once, so the link to it goes when it has been followed. */
class Opener extends HTMLElement {
  connectedCallback() {
    this.querySelector("a")?.addEventListener("click", () => {
      for (const line of this.querySelectorAll("p")) line.hidden = !line.hidden;
    });
  }
}

customElements.define("schools-opener", Opener);
