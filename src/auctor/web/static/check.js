// Step 2: the corpus check, which runs again whenever the texts or their preparation change.

import { announce, button, byId, capital, counted, el, fill, number, onSubmit, sentence } from "./dom.js";
import { bodySchema, fields, inFormWords } from "./forms.js";
import * as list from "./list.js";
import { progressOf } from "./progress.js";
import { call, drafts, events, isOver, startJob, state } from "./server.js";

const [MOST_OPEN, MOST_FINDINGS, MOST_NAMES] = [3, 100, 3];

export const preparation = drafts.get("preparation", {});

let checked = null; // the latest finished check: its job's number, and its result
let isStarting = false;

const latest = () => state.workspace.jobs.findLast((job) => job.verb === "check");
const sorted = (options) => JSON.stringify(Object.entries(options).sort());

async function run() {
  if (isStarting) return;
  isStarting = true;
  await startJob("check", preparation).finally(() => (isStarting = false));
}

export function summary() {
  const { texts, authors } = state.workspace;
  const others = [
    ["questioned", "questioned text"],
    ["reference", "reference text"],
    ["unused", "unused text"],
  ];
  const rest = others.filter(([role]) => texts[role]).map(([role, noun]) => counted(texts[role], noun));
  const known = `${counted(texts.known ?? 0, "known text")} by ${counted(authors.length, "author")}`;
  return `${[known, ...rest].join("; ")}.`;
}

function findingItem(finding) {
  const ids = [...finding.questioned, ...finding.files];
  const names =
    ids.slice(0, MOST_NAMES).join(", ") +
    (ids.length > MOST_NAMES ? ` and ${number(ids.length - MOST_NAMES)} more` : "");
  const reveal = button(ids.length > 1 ? "Show them" : "Show it", () => list.reveal({ ids }), { class: "quiet" });
  return el("li", {}, finding.message, ids.length > 0 && [el("span", { class: "hint" }, `: ${names} `), reveal]);
}

function remedy(advice) {
  const schema = bodySchema("/api/jobs/check");
  const tick = byId(`text-${advice.match(/--([a-z-]+)/)?.[1].replaceAll("-", "_")}`);
  const follow = tick?.checked === false && button("Choose it", () => tick.click(), { class: "quiet" });
  return el("p", { class: "hint" }, el("strong", {}, "Remedy: "), sentence(inFormWords(advice, schema)), " ", follow);
}

function findings(result, job) {
  const groups = [...Map.groupBy(result.findings, (finding) => `${finding.kind}\n${finding.remedy}`).values()];
  const blocks = groups.map((group) => {
    const [first, rest] = [group.slice(0, MOST_OPEN), group.slice(MOST_OPEN, MOST_FINDINGS)];
    return el(
      "div",
      { class: "finding" },
      el("h3", {}, capital(group[0].kind)),
      el("ul", {}, first.map(findingItem)),
      rest.length > 0 &&
        el(
          "details",
          {},
          el("summary", {}, `${number(group.length - MOST_OPEN)} more like these`),
          el("ul", {}, rest.map(findingItem)),
        ),
      remedy(group[0].remedy),
    );
  });
  const report = el(
    "a",
    { href: `api/jobs/${job.number}/report.html`, download: "auctor-check.html" },
    "Download the check’s report",
  );
  return [
    blocks.length ? blocks : el("p", { class: "note good" }, "No problems found."),
    el("p", { class: "hint" }, `Language: ${languageName(result.language)}. `, report),
  ];
}

const languageName = (code) =>
  code === "und" ? "not recognised" : new Intl.DisplayNames("en", { type: "language" }).of(code);

function showAuthors(result) {
  const holdings = new Map(result?.authors.map((holding) => [holding.author, holding]));
  const rows = state.workspace.authors.map(([author, texts], place) => {
    const name = button(author, () => list.reveal({ role: "known", author }, true), {
      class: "quiet",
      id: `author-${place}`,
    });
    const counts = [texts, holdings.get(author)?.works, holdings.get(author)?.words];
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      counts.map((count) => el("td", {}, count == null ? "…" : number(count))),
    );
  });
  const header = el(
    "tr",
    {},
    ["Author", "Texts", "Works", "Words"].map((title) => el("th", { scope: "col" }, title)),
  );
  const table = el(
    "div",
    { class: "scrolling" },
    el("table", { class: "figures" }, el("thead", {}, header), el("tbody", {}, rows)),
  );
  fill(
    byId("authors"),
    el(
      "p",
      { class: "hint" },
      rows.length ? `${number(rows.length)} in all. Choose a name to see its texts, or to change it.` : "None yet.",
    ),
    rows.length > 0 && table,
  );
}

async function showCheck() {
  const [job, place] = [latest(), byId("findings")];
  if (!state.workspace.authors.length)
    return fill(place, el("p", { class: "hint" }, "The check runs once a known text has an author."));
  if (!job || job.revision < state.workspace.revision || sorted(job.options) !== sorted(preparation)) return run();
  if (!isOver(job)) return place.contains(progressOf(job)) || fill(place, progressOf(job));
  if (job.state !== "done") {
    const cause = el("p", { class: job.error ? "note bad" : "hint" }, sentence(job.error ?? "the check was cancelled"));
    announce(cause.textContent);
    return fill(place, cause, button("Check again", run));
  }
  if (checked?.job !== job) checked = { job, result: await call("GET", `api/jobs/${job.number}/results.json`) };
  if (latest().number !== job.number) return;
  fill(place, findings(checked.result, job));
  showAuthors(checked.result);
  announce(`The check is done: ${counted(checked.result.findings.length, "finding")}.`);
}

export function setUp() {
  const schema = bodySchema("/api/jobs/check");
  const onchange = () => {
    drafts.set("preparation", preparation);
    showCheck();
  };
  fill(byId("preparation"), fields(schema, Object.keys(schema.properties), preparation, { prefix: "text", onchange }));
  onSubmit(byId("preparation"), () => {});
  // After a pause, so that the job that `run` started is not heard of before `run` has ended.
  events.addEventListener(
    "job",
    ({ detail }) => detail.verb === "check" && !byId("page-check").hidden && setTimeout(showCheck),
  );
  list.setUp();
}

export function show() {
  const { texts, without_author: nameless } = state.workspace;
  const isEmpty = !Object.keys(texts).length;
  byId("check-body").hidden = isEmpty;
  fill(
    byId("check-summary"),
    isEmpty ? ["There is nothing to check yet. ", el("a", { href: "#texts" }, "Add some texts"), " first."] : summary(),
  );
  if (isEmpty) return;
  const name = button("Give authors", () => list.reveal({ role: "known", author: "" }), { class: "quiet" });
  const lack = `${counted(nameless, "known text")} without an author will be skipped. `;
  fill(byId("check-nameless"), nameless > 0 && el("p", { class: "note" }, lack, name));
  showAuthors();
  showCheck();
  list.show();
}
