// Step 3: the questions in plain words, and their options.

import { preparation, summary } from "./check.js";
import { alarm, button, byId, el, fill, onSubmit } from "./dom.js";
import { bodySchema, fields } from "./forms.js";
import { drafts, startJob, state } from "./server.js";

// `authors` is the fewest known authors that a question needs, and `main` the options that are shown at once.
const QUESTIONS = {
  attribute: {
    about: "For each questioned text, names a known author or answers “inconclusive” or “none of these”.",
    short: "Who wrote it?",
    sample: {},
    authors: 2,
    questioned: true,
    main: ["closed", "rolling", "false_attribution_rate"],
  },
  verify: {
    about: "Weighs the evidence for and against one author.",
    short: "Did this one write it?",
    sample: { author: "gardener" },
    authors: 0,
    questioned: true,
    main: ["author", "pool"],
  },
  link: {
    about: "Takes each known author as an account, and finds the pairs that write alike.",
    short: "Which accounts share a writer?",
    sample: { against: "known" },
    authors: 1,
    main: ["against"],
  },
  explore: {
    about: "Draws trees and maps of the known and questioned texts, by their most frequent words.",
    short: "How do texts group?",
    sample: {},
    authors: 0,
    main: ["words", "distance", "join", "colour"],
  },
  evaluate: {
    about: "Hides some known texts in turn, and counts how often their author is found.",
    short: "How far can I trust it?",
    sample: {},
    authors: 2,
    main: ["method"],
  },
  train: {
    about: "Gives you a model file, with which auctor or a forum can answer at once.",
    sample: {},
    authors: 2,
    main: ["method"],
  },
};

const chosen = drafts.get("question", { verb: "attribute", options: {} });
const save = () => drafts.set("question", chosen);

export const titleOf = (verb) => state.specification.paths[`/api/jobs/${verb}`].post.summary;

export async function ask(verb, options, sample) {
  alarm();
  location.hash = `answer/${(await startJob(verb, options, sample)).number}`;
}

const trySample = (verb) => ask(verb, QUESTIONS[verb].sample, true);

function showLack() {
  const [{ texts, authors }, question] = [state.workspace, QUESTIONS[chosen.verb]];
  const needsQuestioned = question.questioned || chosen.options[chosen.verb].against;
  const [lack, page, remedy] =
    (!texts.known && !(chosen.verb === "explore" && texts.questioned) && ["known texts", "texts", "Add some"]) ||
    (authors.length < question.authors && [
      `known texts by ${question.authors > 1 ? "two or more authors" : "a named author"}`,
      "check",
      "Name the authors",
    ]) ||
    (needsQuestioned && !texts.questioned && ["a questioned text", "texts", "Add or paste one"]) ||
    [];
  byId("ask").disabled = Boolean(lack);
  fill(
    byId("question-lack"),
    lack && el("p", { class: "note" }, `This question needs ${lack}. `, el("a", { href: `#${page}` }, remedy), "."),
  );
}

function showOptions() {
  const { verb } = chosen;
  const [schema, values] = [bodySchema(`/api/jobs/${verb}`), (chosen.options[verb] ??= {})];
  const authors = state.workspace.authors.map(([author]) => author);
  const choices = { author: authors, zeta: authors, colour: ["work", ...state.workspace.columns] };
  for (const [name, listed] of Object.entries(choices)) {
    if (name in values && ![values[name]].flat().every((one) => listed.includes(one))) delete values[name];
  }
  const onchange = () => {
    save();
    showLack();
  };
  const blank = {
    author: authors.length > 1 ? "Choose one" : (authors[0] ?? "The writer of the known texts"),
    colour: "author",
    join: "Keep the texts apart",
  };
  const made = (names) =>
    el("div", { class: "fields" }, fields(schema, names, values, { prefix: verb, choices, blank, onchange }));
  const { main } = QUESTIONS[verb];
  const more = Object.keys(schema.properties).filter(
    (name) => !main.includes(name) && !(name in bodySchema("/api/jobs/check").properties),
  );
  const isChanged = more.some((name) => name in values);
  fill(
    byId("question-options"),
    made(main),
    el("details", { open: isChanged }, el("summary", {}, "More options"), made(more)),
  );
  if (verb === "verify") byId("verify-author").required = authors.length > 1;
  showLack();
}

export function setUp() {
  const questions = Object.entries(QUESTIONS);
  fill(
    byId("sample-questions"),
    questions.map(([verb, { short }]) => short && button(short, () => trySample(verb))),
  );
  const cards = questions.map(([verb, { about }]) => {
    const onchange = () => {
      chosen.verb = verb;
      save();
      showOptions();
    };
    const radio = el("input", { type: "radio", name: "verb", value: verb, checked: verb === chosen.verb, onchange });
    return el(
      "label",
      { class: "card tick" },
      radio,
      el("span", {}, el("strong", {}, titleOf(verb)), el("span", { class: "hint" }, about)),
    );
  });
  fill(byId("questions"), cards);
  onSubmit(byId("question-form"), () => ask(chosen.verb, { ...preparation, ...chosen.options[chosen.verb] }));
  byId("ask-sample").addEventListener("click", () => trySample(chosen.verb));
}

export function show() {
  byId("question-summary").textContent = Object.keys(state.workspace.texts).length
    ? summary()
    : "You have added no texts yet.";
  showOptions();
}
