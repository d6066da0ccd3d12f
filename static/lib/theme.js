/** The palette, for canvases, which do not follow CSS by themselves. */

/**
 * @param {string} name a colour of tokens.css, such as "ink"
 * @param {Element} within the element whose subject and theme count
 * @returns {string} such as "#171b2b"
 */
export function colour(name, within = document.body) {
  // A property gives the colour in one form, however the variable spells it.
  const probe = within.appendChild(document.createElement("span"));
  probe.style.color = `var(--${name})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  const digits = channels.slice(0, 3).map((each) => Number(each).toString(16).padStart(2, "0"));
  return `#${digits.join("")}`;
}
