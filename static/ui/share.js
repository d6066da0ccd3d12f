/** Keeps the link, its QR code and the embedding code in step with the view. */
import { showError } from "../lib/announce.js";
import { find, html } from "../lib/dom.js";
import { getView, setView } from "../lib/lab.js";

class Share extends HTMLElement {
  connectedCallback() {
    const panel = this.closest("[popover]");
    panel?.addEventListener("beforetoggle", () => this.#update());
    this.addEventListener("input", () => this.#update());
    // A QR code must be seen whole.
    for (const part of this.querySelectorAll("details")) {
      part.addEventListener("toggle", () => part.scrollIntoView({ block: "nearest" }));
    }
    const send = find(this, "[data-send]", HTMLButtonElement);
    send.hidden = !("share" in navigator);
    send.addEventListener("click", () => {
      const url = find(this, "#share-link", HTMLInputElement).value;
      navigator.share({ title: this.dataset.title, url }).catch(showError);
    });
    this.#update();
    // Sharing loads the page again, and whoever shared still wants the link.
    if (panel instanceof HTMLElement && new URLSearchParams(location.search).has("share")) {
      setView({ share: null });
      panel.showPopover();
    }
  }

  #update() {
    const { site, path, embed, title } = this.dataset;
    const withView = find(this, "[name=with-view]", HTMLInputElement);
    withView.parentElement?.toggleAttribute("hidden", !String(getView()));
    const query = withView.checked ? getView() : new URLSearchParams();
    const view = String(query) ? `?${query}` : "";
    // For a chat's link preview. People get their own language.
    const { lang } = document.documentElement;
    if (lang !== "en") query.set("lang", lang);
    const link = `${site}${path}${String(query) ? "?" : ""}${query}`;
    find(this, "#share-link", HTMLInputElement).value = link;
    find(this, ".qr", HTMLImageElement).src = `/qr.svg?path=${encodeURIComponent(path + view)}`;
    const code = this.querySelector("textarea");
    const options = new URLSearchParams(view);
    for (const input of this.querySelector("[data-embed-options]")?.querySelectorAll("input") ?? []) {
      const isSet = input.type === "checkbox" ? input.checked : input.value && input.validity.valid;
      if (isSet) options.set(input.name, input.value);
    }
    const frame = { src: `${site}${embed}${String(options) && `?${options}`}`, title, width: "100%", height: 560 };
    if (code) code.value = html("iframe", frame).outerHTML;
  }
}

customElements.define("ui-share", Share);
