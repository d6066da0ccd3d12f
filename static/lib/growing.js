/** Where `field-sizing` is missing, a text area that its styles mark with `--grows` is fitted to its text. */

/** @param {EventTarget | null} field */
function fit(field) {
  if (!(field instanceof HTMLTextAreaElement && getComputedStyle(field).getPropertyValue("--grows"))) return;
  // It never shrinks, which would make the page jump under the caret.
  const overflow = field.scrollHeight - field.clientHeight;
  if (overflow > 0) field.style.height = `${field.offsetHeight + overflow}px`;
}

if (!CSS.supports("field-sizing", "content")) {
  const fields = document.getElementsByTagName("textarea");
  const shown = new ResizeObserver((changes) => requestAnimationFrame(() => changes.forEach(({ target }) => fit(target))));
  const watched = new WeakSet();
  const watch = () => {
    for (const field of fields) if (!watched.has(field) && watched.add(field)) shown.observe(field);
  };
  watch();
  new MutationObserver(watch).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("input", ({ target }) => fit(target));
}
