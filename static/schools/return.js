/** Takes the teacher's choice back to the platform. */
class Return extends HTMLElement {
  connectedCallback() {
    this.querySelector("form")?.submit();
  }
}

customElements.define("schools-return", Return);
