/** Tells the platform that it can close its registration window. */
class Registered extends HTMLElement {
  connectedCallback() {
    (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
  }
}

customElements.define("schools-registered", Registered);
