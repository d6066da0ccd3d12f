/** Asking the site the same question again and again, while the page is in view. */

const TIMEOUT_MS = 5000;
/** After a refusal: the pupil is signed out, or the assignment is gone. */
const REFUSED_MS = 10_000;

/**
 * One request at a time. A failure is passed over, since the next request follows soon.
 * Gives a function that asks now. Its `putOff` is for when the reply has just come another way.
 * @param {string} url @param {number | (() => number)} everyMs @param {(reply: any) => void} onReply
 */
export function poll(url, everyMs, onReply, { atOnce = false } = {}) {
  let timer = 0;
  let isAsking = false;
  const pause = () => (typeof everyMs === "number" ? everyMs : everyMs());

  async function ask() {
    clearTimeout(timer);
    if (document.hidden || isAsking) return;
    isAsking = true;
    const began = performance.now();
    const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await fetch(url, { ...options, redirect: "manual" }).catch(() => null);
    const reply = response?.ok ? await response.json().catch(() => null) : null;
    const isRefused = response?.status === 403 || response?.type === "opaqueredirect";
    isAsking = false;
    timer = setTimeout(ask, (isRefused ? REFUSED_MS : pause()) - (performance.now() - began));
    if (reply) onReply(reply);
  }

  document.addEventListener("visibilitychange", ask);
  addEventListener("online", ask);
  addEventListener("pageshow", ({ persisted }) => persisted && ask());
  // A class that was moved at one moment should not go on asking at one moment.
  timer = setTimeout(ask, atOnce ? 0 : pause() * Math.random());
  function putOff() {
    if (isAsking) return;
    clearTimeout(timer);
    timer = setTimeout(ask, pause());
  }
  return Object.assign(ask, { putOff });
}
