// The API's own page, drawn from its OpenAPI description.

import { byId, el, fill } from "./dom.js";
import { bodySchema, flattened } from "./forms.js";
import { state } from "./server.js";

/** Descriptions mark code with backticks. */
const prose = (text = "") => text.split("`").map((part, place) => (place % 2 ? el("code", {}, part) : part));

function fieldRow(name, given, isRequired) {
  const property = flattened(given);
  const values = (property.enum ?? property.items?.enum)?.join(", ") ?? property.const ?? property.type ?? "object";
  const usual = isRequired ? "required" : `default ${JSON.stringify(property.default ?? null)}`;
  return el(
    "tr",
    {},
    el("td", {}, el("code", {}, name)),
    el(
      "td",
      {},
      prose(property.description ?? property.title),
      " ",
      el("span", { class: "hint" }, `(${values}; ${usual})`),
    ),
  );
}

function example(path, schema) {
  const examples = Object.entries(schema?.properties ?? {}).filter(([, property]) => property.examples);
  const body = JSON.stringify(Object.fromEntries(examples.map(([name, property]) => [name, property.examples[0]])));
  return (
    examples.length > 0 &&
    el("pre", {}, `curl ${new URL(path.slice(1), location)} -H 'Content-Type: application/json' -d '${body}'`)
  );
}

function operationBlock({ path, method, operation }) {
  const schema = bodySchema(path, method);
  const query = (operation.parameters ?? []).filter((parameter) => parameter.in === "query");
  const rows = [
    ...query.map((parameter) => fieldRow(`?${parameter.name}`, parameter.schema, parameter.required)),
    ...Object.entries(schema?.properties ?? {}).map(([name, property]) =>
      fieldRow(name, property, schema.required?.includes(name)),
    ),
  ];
  const call = example(path, schema);
  return el(
    "details",
    { class: "card", open: Boolean(call) },
    el("summary", {}, el("code", {}, `${method.toUpperCase()} ${path}`), " ", operation.summary),
    el("p", {}, prose(operation.description)),
    rows.length > 0 && el("table", {}, el("tbody", {}, rows)),
    call,
  );
}

export function setUp() {
  const operations = Object.entries(state.specification.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  const groups = [...Map.groupBy(operations, ({ operation }) => operation.tags[0])];
  fill(
    byId("operations"),
    groups.map(([tag, group]) => [el("h2", {}, tag), group.map(operationBlock)]),
  );
}

export function show() {}
