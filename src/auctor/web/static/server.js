// Talks to the server, and holds what it last said. The server keeps everything, so a reload loses nothing.

import { alarm } from "./dom.js";

const UNREACHABLE = "auctor does not answer. Is it still running?";
const POLL_MILLISECONDS = 250;

export const state = { workspace: null, specification: null };
/** Fires "workspace" when the texts change, "job" when a job does, and "lost" when the server forgets this browser. */
export const events = new EventTarget();

export async function call(method, path, body, headers = {}) {
  const options = { method, headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(UNREACHABLE)));
  return accepted(response.status, await response.json().catch(() => null));
}

function accepted(status, answer) {
  if (status < 400) return answer;
  if (state.workspace && [401, 410].includes(status)) events.dispatchEvent(new Event("lost"));
  throw Object.assign(new Error(answer?.detail ?? `the server failed (${status})`), { status });
}

export function adopt(workspace) {
  state.workspace = workspace;
  events.dispatchEvent(new Event("workspace"));
}

export async function change(method, path, body) {
  alarm();
  adopt(await call(method, path, body));
}

/** `files` holds pairs of a path and a file. Resolves to false if it is stopped by `signal`. */
export function upload(files, query, onprogress, signal) {
  const form = new FormData();
  for (const [path, file] of files) form.append("files", file, path);
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  request.upload.onprogress = (event) => onprogress(event.loaded / event.total);
  signal.onabort = () => request.abort();
  const askFirst = (event) => event.preventDefault(); // leaving the page would break off the sending
  addEventListener("beforeunload", askFirst);
  request.upload.onloadend = () => removeEventListener("beforeunload", askFirst);
  return new Promise((resolve, reject) => {
    request.onload = () => resolve(true);
    request.onabort = () => resolve(false);
    request.onerror = () => reject(new Error(`The files could not be sent: one cannot be opened, or ${UNREACHABLE}`));
    request.open("POST", `api/uploads?${new URLSearchParams(query)}`);
    request.send(form);
  }).then((isSent) => {
    if (isSent) adopt(accepted(request.status, request.response));
    return isSent;
  });
}

export const isOver = (job) => ["done", "failed", "cancelled"].includes(job.state);

function note(job) {
  const others = state.workspace.jobs.filter((other) => other.number !== job.number);
  state.workspace.jobs = [...others, job].sort((a, b) => a.number - b.number);
  events.dispatchEvent(new CustomEvent("job", { detail: job }));
  return job;
}

export async function startJob(verb, options, sample = false) {
  const job = note(await call("POST", `api/jobs/${verb}?sample=${sample}`, options));
  if (job.revision > state.workspace.revision) await refresh();
  return job;
}

export async function cancelJob(job) {
  note(await call("POST", `api/jobs/${job.number}/cancel`));
}

/** Catches up with another tab, or with an upload that was still being read when the page was reloaded. */
export async function refresh() {
  const { revision, is_busy: wasBusy } = state.workspace;
  const workspace = await call("GET", "api/workspace");
  const isNews = workspace.revision !== revision || workspace.is_busy !== wasBusy;
  if (isNews && state.workspace.revision === revision) adopt(workspace);
}

export async function followJobs() {
  if (state.workspace.is_busy) await refresh().catch((fault) => alarm(fault.message));
  for (const job of state.workspace.jobs.filter((one) => !isOver(one))) {
    await call("GET", `api/jobs/${job.number}`).then(note, (fault) => {
      if (fault.status === 404)
        note({ ...job, state: "cancelled" }); // a later job took its place
      else alarm(fault.message);
    });
  }
  setTimeout(followJobs, POLL_MILLISECONDS);
}

/** What is typed but not yet sent lasts as long as the tab. */
export const drafts = {
  get: (name, otherwise) => JSON.parse(sessionStorage.getItem(name)) ?? otherwise,
  set: (name, value) => sessionStorage.setItem(name, JSON.stringify(value)),
};
