/** Talking to the site. Every function rejects with an Error whose message is fit to show. */
import { html } from "./dom.js";
import { NO_REPLY, explainFailure, isTemporary } from "./failures.js";
import { gettext } from "./i18n.js";

/**
 * A puzzle as a lab's views take it: its text, or the revision that it was opened from.
 * @typedef {{source?: string | null, settings?: object, puzzle?: string, revision?: number}} About
 * @typedef {{id: string, url: string, state: string, progress: number, partial: any, result: any, error: string | null}} Job
 * @typedef {{signal?: AbortSignal, onProgress?: (fraction: number) => void, onPartial?: (partial: any) => unknown}} Watching
 */

/** The `cause` of an Error. */
export const TEMPORARY = Symbol("a fault that should soon be over");
const FIRST_POLL_MS = 60;
const SLOWEST_POLL_MS = 700;

/**
 * POSTs `fields` as a form, objects as JSON; without them, GETs.
 * @param {string} url @param {Record<string, unknown>} [fields] @param {AbortSignal} [signal]
 */
export async function request(url, fields, signal) {
  const token = document.querySelector('meta[name="csrf-token"]')?.getAttribute("content") ?? "";
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  const post = fields && { method: "POST", body: toForm(fields) };
  const response = await fetch(url, { headers, signal, ...post }).catch((error) => {
    throw signal?.aborted ? error : new Error(explainFailure(NO_REPLY), { cause: TEMPORARY });
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const { status } = response;
  // A 500 is a fault that asking again would only repeat.
  const cause = isTemporary(status) && status !== 500 ? TEMPORARY : status;
  throw new Error(detail ?? explainFailure(status), { cause });
}

/**
 * @param {string} url @param {Record<string, unknown>} [fields] @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function requestJson(url, fields, signal) {
  return (await request(url, fields, signal)).json();
}

/**
 * An analysis's result. An instant one leaves no trace; any other runs as a job.
 * @param {string} analysis @param {About} about @param {object} [params] @param {Watching} [watching]
 * @returns {Promise<any>}
 */
export async function ask(analysis, about, params = {}, watching = {}) {
  const url = `/lab/${analysis.split(".")[0]}/answer/`;
  const { result } = await requestJson(url, { analysis, params, ...about }, watching.signal);
  return result ?? (await runJob(analysis, about, params, watching)).result;
}

/**
 * A finished job, with its permalink. Aborting the signal cancels it.
 * `onPartial` gets the running job whenever its partial result has changed.
 * @param {string} analysis @param {About} about @param {object} [params] @param {Watching} [watching]
 * @returns {Promise<Job>}
 */
export async function runJob(analysis, about, params = {}, { signal, onProgress, onPartial } = {}) {
  if (!document.querySelector('meta[name="csrf-token"]')) {
    throw new Error(gettext("An embedded figure cannot work this out. Press “Open in the lab” below."));
  }
  /** @type {Job} */
  let job = await requestJson(`/lab/${analysis.split(".")[0]}/ask/`, { analysis, params, ...about });
  let partial = "null";
  for (let wait = FIRST_POLL_MS; ["queued", "running"].includes(job.state); wait *= 1.3) {
    onProgress?.(job.progress);
    if (job.partial && partial !== JSON.stringify(job.partial)) await onPartial?.(job);
    partial = JSON.stringify(job.partial);
    await new Promise((resolve) => setTimeout(resolve, Math.min(wait, SLOWEST_POLL_MS)));
    if (signal?.aborted) break;
    job = await requestJson(`${job.url}status/`).catch((error) => {
      if (error.cause === TEMPORARY) return job; // the job runs on, so ask again
      throw error;
    });
  }
  if (signal?.aborted) await request(`${job.url}cancel/`, {});
  signal?.throwIfAborted();
  if (job.state !== "done") throw new Error(job.error ?? gettext("The job was cancelled."));
  return job;
}

/**
 * Saves what the site sends as a file, under the name that it gives.
 * @param {string} url @param {Record<string, unknown>} fields
 */
export async function downloadFrom(url, fields) {
  const response = await request(url, fields);
  const header = response.headers.get("Content-Disposition") ?? "";
  const [, encoded, plain] = header.match(/filename\*=utf-8''(\S+)|filename="(.+)"/) ?? [];
  download(await response.blob(), encoded ? decodeURIComponent(encoded) : plain);
}

/** @param {Blob} file @param {string} name */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Record<string, unknown>} fields */
function toForm(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value == null) continue;
    if (value instanceof Blob) form.set(name, value);
    else form.set(name, typeof value === "object" ? JSON.stringify(value) : String(value));
  }
  return form;
}
