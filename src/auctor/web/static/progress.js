// A job's progress, with a button that cancels it.

import { announce, button, el, number } from "./dom.js";
import { cancelJob } from "./server.js";

const STATES = { waiting: "Waiting for another job to finish", cancelling: "Stopping after the present step" };
const views = new Map();

/** The same job always gets the same element, so that the focus can rest on its button. */
export function progressOf(job) {
  if (!views.has(job.number)) {
    const [stage, detail, bar] = [
      el("strong"),
      el("span", { class: "hint" }),
      el("progress", { "aria-label": "Progress" }),
    ];
    const whole = el(
      "div",
      {},
      stage,
      " ",
      detail,
      bar,
      button("Cancel", () => cancelJob(job)),
    );
    views.set(job.number, { whole, stage, detail, bar });
  }
  const { whole, stage, detail, bar } = views.get(job.number);
  const label = `${STATES[job.state] ?? job.stage}…`;
  if (stage.textContent !== label && job.verb !== "check") announce(label);
  stage.textContent = label;
  detail.textContent = `${job.total > 1 ? `${number(job.done)} of ${number(job.total)} · ` : ""}${Math.round(job.seconds)} s`;
  if (job.total > 1) bar.value = job.done / job.total;
  else bar.removeAttribute("value");
  return whole;
}
