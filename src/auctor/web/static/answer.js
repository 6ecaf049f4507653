// Step 4: a job's progress, then its report or the cause of its failure.

import { announce, button, byId, el, fill, sentence } from "./dom.js";
import { bodySchema, inFormWords } from "./forms.js";
import { progressOf } from "./progress.js";
import { ask, titleOf } from "./question.js";
import { events, isOver, state } from "./server.js";

const LABELS = {
  "model.auctor": "Download the model",
  "report.html": "Download the report",
  "results.csv": "Table (CSV)",
  "results.json": "Data (JSON)",
};

let shown = "";

const address = (job, name) => `api/jobs/${job.number}/${name}`;
const link = (href, label, attributes) => el("a", { href, class: "button", ...attributes }, label);

/** The frame grows with its report, so that the page has one scroll bar. No script runs inside it. */
function reportFrame(job) {
  const onload = () => {
    const page = frame.contentDocument?.documentElement;
    if (page) new ResizeObserver(() => (frame.style.height = `${page.offsetHeight + 2}px`)).observe(page);
  };
  const frame = el("iframe", {
    title: "Report",
    src: address(job, "report.html"),
    sandbox: "allow-same-origin allow-downloads",
    onload,
  });
  return frame;
}

function finished(job) {
  const [results, texts] = [true, false].map((wanted) => job.files.filter((name) => name in LABELS === wanted));
  const download = (name, place) =>
    link(address(job, name), LABELS[name], {
      download: `auctor-${job.verb}.${name.split(".").pop()}`,
      class: place ? "button" : "button primary",
    });
  return [
    !job.sample &&
      job.revision < state.workspace.revision &&
      el(
        "p",
        { class: "note" },
        "You have changed the texts since this answer. ",
        button("Ask again", () => ask(job.verb, job.options), { class: "quiet" }),
      ),
    el(
      "div",
      { class: "row downloads" },
      results.map(download),
      link(address(job, "report.html"), "Open to print", { target: "_blank" }),
      link("#question", "Ask another question"),
    ),
    reportFrame(job),
    el(
      "p",
      { class: "hint" },
      "The report’s command reads these files, which hold the texts as they were used:",
      texts.map((name) => [" ", el("a", { href: address(job, name) }, name)]),
    ),
  ];
}

function stopped(job) {
  const cause = job.error
    ? el(
        "p",
        { class: "note bad" },
        el("strong", {}, "No answer. "),
        sentence(inFormWords(job.error, bodySchema(`/api/jobs/${job.verb}`))),
      )
    : el("p", { class: "note" }, "Cancelled.");
  const again = button("Try again", () => ask(job.verb, job.options, job.sample));
  const actions = el(
    "div",
    { class: "row" },
    link("#question", "Change the question", { class: "button primary" }),
    link("#check", "Check the texts"),
    again,
  );
  return el("div", { class: "card" }, cause, el("p", {}, "Your texts and corrections are as you left them."), actions);
}

function earlier(jobs, current) {
  return jobs.toReversed().map((job) => {
    const time = new Date(job.started * 1000).toLocaleTimeString([], { timeStyle: "short" });
    const facts = [
      time,
      job.sample && "sample texts",
      job.options.author,
      job.options.method?.toString(),
      job.state !== "done" && job.state,
    ];
    const title =
      job === current
        ? el("strong", {}, titleOf(job.verb))
        : el("a", { href: `#answer/${job.number}`, id: `job-${job.number}` }, titleOf(job.verb));
    return el("li", {}, title, el("span", { class: "hint" }, ` · ${facts.filter(Boolean).join(" · ")}`));
  });
}

export function show() {
  const jobs = state.workspace.jobs.filter((job) => job.verb !== "check");
  const job = jobs.find((one) => location.hash === `#answer/${one.number}`) ?? jobs.at(-1);
  byId("answer-title").textContent = job ? titleOf(job.verb) : "Answer";
  byId("earlier").hidden = jobs.length < 2;
  fill(byId("answers"), earlier(jobs, job));
  const running = job && !isOver(job) && progressOf(job);
  const showing = JSON.stringify([job?.started, Boolean(running), state.workspace.revision]);
  if (showing === shown) return;
  shown = showing;
  if (!job)
    return fill(
      byId("answer"),
      el(
        "p",
        { class: "lead" },
        "There is no answer yet. ",
        el("a", { href: "#question" }, "Choose a question"),
        " first.",
      ),
    );
  const sample =
    job.sample &&
    el(
      "p",
      { class: "lead" },
      "On the sample texts. They are model-written, and their voices differ more than real writers’ do. ",
      el("a", { href: "#texts" }, "Add your own"),
      ".",
    );
  fill(
    byId("answer"),
    sample,
    running ? el("div", { class: "card" }, running) : job.state === "done" ? finished(job) : stopped(job),
  );
}

export function setUp() {
  events.addEventListener("job", ({ detail: job }) => {
    if (job.verb === "check") return;
    if (!byId("page-answer").hidden) show();
    if (isOver(job))
      announce({ done: "The answer is ready.", failed: `No answer. ${job.error}`, cancelled: "Cancelled." }[job.state]);
  });
}
