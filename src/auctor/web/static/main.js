// Opens the workspace, and shows the page that the address names.

import * as answer from "./answer.js";
import * as check from "./check.js";
import { alarm, byId, onSubmit } from "./dom.js";
import * as question from "./question.js";
import * as api from "./reference.js";
import { adopt, call, change, events, followJobs, refresh, state } from "./server.js";
import * as texts from "./texts.js";

const PAGES = new Map(Object.entries({ texts, check, question, answer, api }));

function currentPage() {
  const name = location.hash.slice(1).split("/")[0];
  return !state.workspace ? "token" : PAGES.has(name) ? name : "texts";
}

function show() {
  const name = currentPage();
  for (const page of document.querySelectorAll("main > section")) page.hidden = page.id !== `page-${name}`;
  for (const step of document.querySelectorAll("nav a")) step.ariaCurrent = step.hash === `#${name}` ? "step" : null;
  PAGES.get(name)?.show();
  const heading = byId(`page-${name}`).querySelector("h1");
  document.title = `${heading.textContent} – auctor`;
  return heading;
}

async function open(token) {
  let workspace;
  try {
    workspace = await call(
      "POST",
      "api/workspace",
      undefined,
      token && { Authorization: `Bearer ${token.replace(/[^!-~]/g, " ")}` },
    );
  } catch (fault) {
    if (fault.status !== 401) throw fault;
    if (token) alarm("that is not the token");
    return show();
  }
  state.specification = await call("GET", "openapi.json");
  for (const page of PAGES.values()) page.setUp();
  adopt(workspace);
  followJobs();
  if (token) turnPage();
}

function turnPage() {
  alarm();
  show().focus();
  scrollTo(0, 0);
}

addEventListener("unhandledrejection", (event) => {
  alarm(event.reason.message);
  if (event.reason.name === "Error") event.preventDefault(); // a refusal, and no fault of the page's for the console
});
addEventListener("hashchange", turnPage);
document.addEventListener("visibilitychange", () => document.hidden || (state.workspace && refresh()));
events.addEventListener("workspace", show);
events.addEventListener("lost", () => {
  sessionStorage.setItem("lost", "true");
  location.reload();
});
onSubmit(byId("token-form"), () => open(byId("token").value.trim()));
byId("forget").addEventListener("click", async () => {
  if (
    !state.workspace ||
    !confirm("Delete all your texts, corrections and answers from auctor? Your own files stay as they are.")
  )
    return;
  await change("DELETE", "api/workspace");
  sessionStorage.clear();
  location.hash = "texts";
  location.reload();
});

await open();
if (sessionStorage.getItem("lost"))
  alarm("the earlier uploads were deleted, as they are when auctor stops. Please add them again");
sessionStorage.removeItem("lost");
