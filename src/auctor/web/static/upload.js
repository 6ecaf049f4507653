// One upload in its list: what was read from it, and how to read it otherwise.

import { announce, button, counted, el, number, onSubmit, sentence } from "./dom.js";
import { bodySchema, fields } from "./forms.js";
import { change, state } from "./server.js";

const needsColumns = (upload) => upload.columns.length > 0 && /no column called/.test(upload.error);
const needsAuthors = (upload) => !upload.error && upload.role === "known" && !upload.author_count;

function contents(upload) {
  if (needsColumns(upload)) return "Choose the table’s columns.";
  if (upload.error) return sentence(upload.error);
  const texts = counted(upload.texts, "text");
  if (needsAuthors(upload)) return `${texts}, but no author. Name one here, or text by text in the next step.`;
  if (upload.role !== "known") return texts;
  const more = upload.author_count - upload.authors.length;
  return `${texts} by ${upload.authors.join("; ")}${more ? ` and ${number(more)} more` : ""}`;
}

export const describeUpload = (upload) => `${upload.name}: ${contents(upload)}`;

/** Suggestions, which count only once the user has accepted them. */
function suggested(upload) {
  const named = (pattern) => upload.columns.find((column) => pattern.test(column.name))?.name;
  const longest = upload.columns.toSorted((a, b) => b.length - a.length)[0]?.name;
  if (!needsColumns(upload) && !needsAuthors(upload)) return {};
  if (!longest) return /\.\w+( \(\d+\))?$| more$/.test(upload.name) ? {} : { author: upload.name };
  return { text_column: named(/^text$/i) ?? longest, author_column: named(/auth?or|writer|user|account|speaker/i) };
}

function readingForm(upload) {
  const given = Object.entries(upload.reading).filter(([, value]) => value !== null);
  const reading = { ...suggested(upload), ...Object.fromEntries(given) };
  const columns = upload.columns.map(({ name, example }) => [name, example ? `${name} (${example})` : name]);
  const roles = columns.length ? ["text_column", "author_column", "work_column", "id_column"] : [];
  const usual = (name) => upload.columns.find((column) => column.name.toLowerCase() === name)?.name ?? "None";
  const controls = fields(bodySchema("/api/uploads/{number}", "put"), [...roles, "author", "encoding"], reading, {
    prefix: `upload-${upload.number}`,
    choices: Object.fromEntries(roles.map((role) => [role, columns])),
    blank: {
      text_column: usual("text"),
      author_column: usual("author"),
      work_column: usual("work"),
      id_column: usual("id"),
      encoding: "Detect it",
    },
  });
  const warning = upload.author_count > 0 && el("span", { class: "hint" }, "This undoes any corrections to its texts.");
  const submit = el("div", { class: "whole" }, el("button", { class: "primary" }, "Read it this way"), " ", warning);
  return onSubmit(el("form", { class: "fields" }, controls, submit), async () => {
    await change("PUT", `api/uploads/${upload.number}`, reading);
    announce(describeUpload(state.workspace.uploads.find((one) => one.number === upload.number)));
  });
}

export function uploadItem(upload) {
  const remove = async () => {
    await change("DELETE", `api/uploads/${upload.number}`);
    announce(`Removed ${upload.name}.`);
  };
  const needsHelp = needsColumns(upload) || needsAuthors(upload);
  const unlisted = upload.warning_count - upload.warnings.length;
  const warnings = [...upload.warnings, ...(unlisted ? [`and ${number(unlisted)} more`] : [])];
  return el(
    "li",
    {},
    el(
      "div",
      { class: "heading" },
      el("h3", {}, upload.name),
      button("Remove", remove, { class: "quiet", "aria-label": `Remove ${upload.name}` }),
    ),
    el("p", { class: needsHelp ? "note" : upload.error ? "note bad" : "hint" }, contents(upload)),
    warnings.length > 0 &&
      el(
        "details",
        { open: warnings.length < 4 },
        el("summary", {}, counted(upload.warning_count, "warning")),
        el(
          "ul",
          {},
          warnings.map((line) => el("li", {}, line)),
        ),
      ),
    el(
      "details",
      { open: needsHelp },
      el("summary", {}, upload.columns.length ? "Columns, author and encoding" : "Author and encoding"),
      readingForm(upload),
    ),
  );
}
