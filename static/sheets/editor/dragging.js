// Reordering rows by dragging their handles, with a mouse or a finger.

const SCROLL_EDGE = 90;
const SCROLL_STEP = 12;
const SLACK = 5;

/** @param {HTMLElement} list @param {(from: number, to: number) => void} moved places among the rows that have handles */
export function reorderByDragging(list, moved) {
  list.addEventListener("pointerdown", (down) => {
    const handle = down.target instanceof Element && down.target.closest(".editor-handle");
    if (!(handle instanceof HTMLElement) || down.button) return;
    const rows = [...list.querySelectorAll(":scope > :has(.editor-handle)")];
    const from = rows.findIndex((row) => row.contains(handle));
    const row = /** @type {HTMLElement} */ (rows[from]);
    const others = rows.filter((other) => other !== row);
    const listening = new AbortController();
    const { signal } = listening;
    let [y, to] = [down.clientY, from];
    let hasBegun = false;

    function show() {
      row.style.translate = `0 ${y + scrollY - down.pageY}px`;
      to = others.map((other) => other.getBoundingClientRect()).filter(({ top, height }) => top + height / 2 < y).length;
      for (const [index, other] of others.entries()) {
        other.classList.toggle("drop-above", to < from && index === to);
        other.classList.toggle("drop-below", to > from && index === to - 1);
      }
    }
    function scrollAtEdges() {
      if (signal.aborted) return;
      scrollBy(0, y < SCROLL_EDGE ? -SCROLL_STEP : y > innerHeight - SCROLL_EDGE ? SCROLL_STEP : 0);
      show();
      requestAnimationFrame(scrollAtEdges);
    }
    /** @param {PointerEvent} event */
    function follow(event) {
      y = event.clientY;
      if (hasBegun) return show();
      if (Math.abs(y - down.clientY) < SLACK) return;
      hasBegun = true;
      row.classList.add("dragged");
      scrollAtEdges();
    }
    /** @param {PointerEvent} event */
    function end({ type }) {
      listening.abort();
      row.style.translate = "";
      for (const each of rows) each.classList.remove("dragged", "drop-above", "drop-below");
      if (type === "pointerup" && to !== from) moved(from, to);
    }
    handle.setPointerCapture(down.pointerId);
    handle.addEventListener("pointermove", follow, { signal });
    handle.addEventListener("pointerup", end, { signal });
    handle.addEventListener("pointercancel", end, { signal });
  });
}
