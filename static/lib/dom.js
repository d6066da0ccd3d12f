/** Making and finding elements. Strings always become text, never markup. */

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * An HTML element. An attribute such as `onclick` is a listener; false and null are left out.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name @param {Attributes} [attributes] @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function html(name, attributes = {}, ...children) {
  return populate(document.createElement(name), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name @param {Attributes} [attributes] @param {Child[]} children
 * @returns {SVGElementTagNameMap[Name]}
 */
export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  return populate(element, attributes, children);
}

/** @param {string} name a symbol of icons.svg */
export function icon(name) {
  const href = new URL(`../icons.svg#${name}`, import.meta.url).href;
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href }));
}

/**
 * The first match, which must exist and be of this class.
 * @template {Element} T
 * @param {ParentNode} root @param {string} selector @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  // In markup that htmx has just inserted, a parent is upgraded before its children.
  if (element) customElements.upgrade(element);
  if (!(element instanceof type)) throw new Error(`No ${type.name} matches ${selector}`);
  return element;
}

/**
 * What `{{ value|json_script }}` left inside an element.
 * @param {ParentNode} root @param {string} [selector]
 * @returns {any}
 */
export function readJson(root, selector = 'script[type="application/json"]') {
  return JSON.parse(find(root, selector, HTMLScriptElement).text);
}

/** Fires a custom event that bubbles. Returns false if a listener has cancelled it.
 * @param {EventTarget} element @param {string} name @param {unknown} detail */
export function emit(element, name, detail) {
  return element.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, cancelable: true }));
}

/** @param {Event} event a custom one @returns {any} */
export const detailOf = (event) => /** @type {CustomEvent} */ (event).detail;

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}
