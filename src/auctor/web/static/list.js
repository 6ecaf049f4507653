// The list of texts, in which authors and roles are corrected one by one or in bulk.

import { announce, button, byId, choice, counted, el, fill, number, onSubmit } from "./dom.js";
import { call, change, state } from "./server.js";

const ROLES = { known: "Known", questioned: "Questioned", reference: "Other writers", unused: "Not used" };
const roleChoices = (chosen) => Object.entries(ROLES).map(([role, label]) => choice(role, label, chosen));

let filter = {};
let found = { total: 0, start: 0, texts: [] };
let ticked = new Set();
let isAllTicked = false;
let lastRequest = 0;
const rows = new Map();

const selection = () => ({ ...filter, search: byId("search").value });

function untick(all = false) {
  [ticked, isAllTicked] = [new Set(), all];
}

function showTicks() {
  const count = isAllTicked ? found.total : ticked.size;
  byId("ticked").textContent = count ? `${counted(count, "text")} ticked` : "Tick texts below to change them together.";
  for (const control of byId("bulk").querySelectorAll("button")) control.disabled = !count;
  Object.assign(byId("tick-all"), { checked: isAllTicked, indeterminate: ticked.size > 0 });
  for (const text of found.texts) byId(`tick-${text.key}`).checked = isAllTicked || ticked.has(text.key);
}

function toggle(key, isOn) {
  if (isAllTicked) [ticked, isAllTicked] = [new Set(found.texts.map((text) => text.key)), false];
  ticked[isOn ? "add" : "delete"](key);
  showTicks();
}

function row(text) {
  const correct = (correction) => change("PATCH", "api/texts", { selection: { keys: [text.key] }, ...correction });
  const tick = { type: "checkbox", id: `tick-${text.key}`, onchange: ({ target }) => toggle(text.key, target.checked) };
  const author = { id: `author-of-${text.key}`, list: "author-names", maxlength: 500, autocomplete: "off" };
  const role = { id: `role-of-${text.key}`, onchange: ({ target }) => correct({ role: target.value }) };
  return el(
    "tr",
    {},
    el("td", {}, el("input", { ...tick, "aria-label": `Tick ${text.id}` })),
    el("th", { scope: "row" }, text.id, el("span", { class: "hint", dir: "auto" }, text.opening)),
    el(
      "td",
      {},
      el("input", {
        ...author,
        "aria-label": `Author of ${text.id}`,
        onchange: ({ target }) => correct({ author: target.value }),
      }),
    ),
    el("td", {}, el("select", { ...role, "aria-label": `Use of ${text.id}` }, roleChoices(text.role))),
  );
}

/** Rows that are still listed stay where they are: the user may be typing in the next one already. */
function showRows() {
  const body = byId("list").tBodies[0];
  const names = found.texts.map(({ key, id, opening }) => JSON.stringify([key, id, opening]));
  const hadFocus = body.contains(document.activeElement);
  for (const [name, one] of rows) if (!names.includes(name) && rows.delete(name)) one.remove();
  names.forEach((name, place) => {
    if (!rows.has(name)) rows.set(name, body.insertBefore(row(found.texts[place]), body.rows[place] ?? null));
  });
  if (hadFocus && !body.contains(document.activeElement)) (body.querySelector("[list]") ?? byId("list-title")).focus();
  for (const text of found.texts) {
    const author = byId(`author-of-${text.key}`);
    if (author !== document.activeElement) author.value = text.author ?? "";
    author.classList.toggle("lacking", text.role === "known" && !text.author);
    author.placeholder = text.role === "known" ? "No author" : "";
    byId(`role-of-${text.key}`).value = text.role;
  }
}

async function load(start = found.start) {
  const request = ++lastRequest;
  const answer = await call("POST", `api/texts/search?start=${start}`, selection());
  if (request !== lastRequest) return;
  found = answer;
  showRows();
  showTicks();
  const end = found.start + found.texts.length;
  const turn = (label, to, disabled) => button(label, () => load(to), { id: `page-${label}`, disabled });
  fill(
    byId("pager"),
    el(
      "span",
      { class: "hint" },
      found.total ? `${number(found.start + 1)} to ${number(end)} of ${number(found.total)}` : "No text fits.",
    ),
    found.total > found.page && [
      turn("Previous", found.start - found.page, !found.start),
      turn("Next", end, end >= found.total),
    ],
  );
}

function showFilters() {
  const option = (value, label) => choice(JSON.stringify(value), label, JSON.stringify(filter));
  const names = state.workspace.authors.map(([author]) => author);
  if (filter.author && !names.includes(filter.author)) filter = {};
  fill(
    byId("show"),
    option({}, "All texts"),
    filter.ids && option(filter, "The texts of one finding"),
    option({ role: "known", author: "" }, "Known texts without an author"),
    el(
      "optgroup",
      { label: "Used as" },
      Object.entries(ROLES).map(([role, label]) => option({ role }, label)),
    ),
    el(
      "optgroup",
      { label: "By" },
      names.map((author) => option({ role: "known", author }, author)),
    ),
  );
  fill(
    byId("author-names"),
    names.map((author) => el("option", { value: author })),
  );
}

async function refilter(tickAll = false) {
  untick(tickAll);
  await load(0);
  announce(`${counted(found.total, "text")} found.`);
}

export async function reveal(wanted, tickAll = false) {
  [filter, byId("search").value] = [wanted, ""];
  showFilters();
  await refilter(tickAll);
  byId("list-title").focus();
  byId("list-title").scrollIntoView();
}

async function correctTicked(correction) {
  const [chosen, count] = isAllTicked ? [selection(), found.total] : [{ keys: [...ticked] }, ticked.size];
  if (!count) return;
  if (isAllTicked && filter.author && correction.author) filter = { ...filter, author: correction.author.trim() };
  await change("PATCH", "api/texts", { selection: chosen, ...correction });
  untick();
  byId("bulk-author").value = "";
  byId("tick-all").focus();
  announce(`Changed ${counted(count, "text")}.`);
}

export function setUp() {
  fill(byId("bulk-role"), roleChoices("unused"));
  onSubmit(byId("filters"), refilter);
  onSubmit(byId("bulk-author-form"), () => correctTicked({ author: byId("bulk-author").value }));
  onSubmit(byId("bulk-role-form"), () => correctTicked({ role: byId("bulk-role").value }));
  byId("search").addEventListener("input", () => refilter());
  byId("show").addEventListener("change", ({ target }) => {
    filter = JSON.parse(target.value);
    refilter();
  });
  byId("tick-all").addEventListener("change", ({ target }) => {
    untick(target.checked);
    showTicks();
  });
}

export function show() {
  showFilters();
  load();
}
