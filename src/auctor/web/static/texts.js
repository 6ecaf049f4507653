// Step 1: places to drop, choose or paste texts.

import { alarm, announce, button, byId, counted, el, fill, number, onSubmit } from "./dom.js";
import { chosenFiles, droppedFiles } from "./files.js";
import { change, drafts, events, state, upload } from "./server.js";
import { describeUpload, uploadItem } from "./upload.js";

const megabytes = (bytes) => `${number(Math.ceil(bytes / 2 ** 20))} MB`;

async function send(role, files, status, reading = {}) {
  const size = files.reduce((sum, [, file]) => sum + file.size, 0);
  const { limit, size: held } = state.workspace;
  if (!files.length) throw new Error("there are no files in that");
  if (size + held > limit) {
    const remedy = "Remove some, or start auctor with a larger --max-upload";
    throw new Error(`that makes ${megabytes(size + held)} in all, and the limit is ${megabytes(limit)}. ${remedy}`);
  }
  const stop = new AbortController();
  const [label, bar] = [
    el("span", {}, `Adding ${counted(files.length, "file")}… `),
    el("progress", { "aria-label": "Upload" }),
  ];
  const cancel = button("Cancel", () => stop.abort(), { class: "quiet" });
  const line = status.appendChild(el("div", {}, label, cancel, bar));
  const onprogress = (share) => {
    bar.value = share;
    if (share < 1) return;
    bar.removeAttribute("value");
    cancel.remove();
    label.textContent = `Reading ${counted(files.length, "file")}…`;
  };
  alarm();
  announce(label.textContent);
  const isSent = await upload(files, { role, ...reading }, onprogress, stop.signal).finally(() => line.remove());
  announce(isSent ? describeUpload(state.workspace.uploads.at(-1)) : "Cancelled.");
  return isSent;
}

function picker(role, status, label, attributes) {
  const onchange = () => {
    send(role, chosenFiles(input), status);
    input.value = "";
  };
  const input = el("input", { type: "file", multiple: true, hidden: true, onchange, ...attributes });
  return [button(label, () => input.click()), input];
}

function pasteForm(role, status) {
  const field = (name, label, tag, attributes) => {
    const id = `${role}-pasted-${name}`;
    const control = el(tag, { id, oninput: () => drafts.set(id, control.value), ...attributes });
    control.value = drafts.get(id, "");
    return [
      control,
      el("div", { class: `field ${tag === "textarea" ? "whole" : ""}` }, el("label", { for: id }, label), control),
    ];
  };
  const [text, textField] = field("text", "Text", "textarea", { rows: 7, required: true, dir: "auto" });
  const [title, titleField] = field("title", "Title (optional)", "input", { maxlength: 60 });
  const [author, authorField] = field("author", "Author", "input", { required: true, maxlength: 500 });
  const close = () => {
    for (const control of [text, title, author]) drafts.set(control.id, (control.value = ""));
    form.hidden = true;
    byId(`${role}-paste`).focus();
  };
  const actions = el(
    "div",
    { class: "row whole" },
    el("button", { class: "primary" }, "Add this text"),
    button("Discard", close),
  );
  const form = el(
    "form",
    { class: "fields", hidden: !text.value },
    textField,
    role === "known" && authorField,
    titleField,
    actions,
  );
  return onSubmit(form, async () => {
    const names = new Set(state.workspace.uploads.map((one) => one.name));
    let count = 1;
    while (names.has(`Pasted text ${count}.txt`)) count += 1;
    // An underscore would make the start of the title an author, and a leading point would hide the file.
    const name = title.value.replace(/[_/\\]|^\.+/g, " ").trim() || `Pasted text ${count}`;
    const reading = author.value.trim() ? { author: author.value } : {};
    if (await send(role, [[`${name}.txt`, new Blob([text.value])]], status, reading)) close();
  });
}

function buildPanel(panel) {
  const { role } = panel.dataset;
  const [status, list] = [el("div", { class: "sending" }), el("ul", { class: "uploads" })];
  const form = pasteForm(role, status);
  const paste = () => {
    form.hidden = false;
    form.querySelector("textarea").focus();
  };
  const zone = el(
    "div",
    { class: "drop", role: "group", "aria-label": `Add ${role} texts` },
    el("p", {}, "Drop folders or files here"),
    el(
      "div",
      { class: "row" },
      picker(role, status, "Choose files", { id: `${role}-files` }),
      picker(role, status, "Choose a folder", { id: `${role}-folder`, webkitdirectory: true }),
      button("Paste a text", paste, { id: `${role}-paste` }),
    ),
  );
  const card = panel.closest(".card");
  card.addEventListener("dragover", ({ dataTransfer }) =>
    zone.classList.toggle("over", dataTransfer.types.includes("Files")),
  );
  card.addEventListener("dragleave", () => zone.classList.remove("over"));
  card.addEventListener("drop", async ({ dataTransfer }) => {
    zone.classList.remove("over");
    if (dataTransfer.types.includes("Files")) await send(role, await droppedFiles(dataTransfer), status);
  });
  panel.append(zone, form, status, list);

  let items = new Map(); // an upload that has not changed keeps its item, with whatever is being typed in it
  events.addEventListener("workspace", () => {
    const uploads = state.workspace.uploads.filter((one) => one.role === role).map((one) => [JSON.stringify(one), one]);
    items = new Map(uploads.map(([key, one]) => [key, items.get(key) ?? uploadItem(one)]));
    fill(list, [...items.values()]);
    if (uploads.length && card.matches("details")) card.open = true;
  });
}

export function setUp() {
  document.querySelectorAll("[data-role]").forEach(buildPanel);
  // A file dropped beside its target would otherwise replace the page.
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  }
  byId("add-sample").addEventListener("click", async () => {
    await change("POST", "api/uploads/sample");
    location.hash = "check";
  });
}

export function show() {
  byId("limit").textContent = megabytes(state.workspace.limit);
  byId("busy").hidden = !state.workspace.is_busy;
  byId("add-sample").hidden = state.workspace.uploads.length > 0;
}
