/** Sharing loads the page again, and whoever shared still wants the link. */
class SheetShare extends HTMLElement {
  connectedCallback() {
    const address = new URL(location.href);
    if (!address.searchParams.has("share")) return;
    address.searchParams.delete("share");
    history.replaceState(null, "", address);
    /** @type {HTMLElement | null} */ (this.closest("[popover]"))?.showPopover();
  }
}

customElements.define("sheets-share", SheetShare);
