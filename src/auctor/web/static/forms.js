// Makes form fields from the server's OpenAPI schemas, so that names, defaults and limits are stated once.

import { choice, el } from "./dom.js";
import { state } from "./server.js";

export function bodySchema(path, method = "post") {
  const { paths, components } = state.specification;
  const reference = paths[path][method].requestBody?.content["application/json"]?.schema.$ref;
  return reference && components.schemas[reference.split("/").pop()];
}

/** A message's advice about `--options`, in the words of the form that `schema` makes. */
export function inFormWords(message, schema) {
  return message.replace(/(give )?--([a-z]+(?:-[a-z]+)*)/g, (whole, give, flag) => {
    const title = schema.properties[flag.replaceAll("-", "_")]?.title;
    return title ? `${give ? "choose " : ""}“${title}”` : whole;
  });
}

/** An optional value's schema is a choice between its own and null. */
export const flattened = (property) => ({ ...property.anyOf?.[0], ...property, isOptional: Boolean(property.anyOf) });

/**
 * A labelled control for each of `names`, which shows `values[name]` and writes changes to it. Defaults are left out.
 * `choices[name]` lists values, or pairs of a value and a label, for a string that the schema leaves open.
 */
export function fields(schema, names, values, { prefix, choices = {}, blank = {}, onchange }) {
  return names.map((name) => {
    const property = flattened(schema.properties[name]);
    const id = `${prefix}-${name}`;
    const value = values[name] ?? property.default;
    const set = (given) => {
      if (given === "" || given === property.default || given.length === 0) delete values[name];
      else values[name] = given;
      onchange?.();
    };
    const { title } = property;
    const hint = property.description && el("span", { class: "hint", id: `${id}-hint` }, property.description);
    const listed = choices[name] ?? property.enum ?? property.items?.enum;

    if (property.type === "boolean" || property.const) {
      const read = ({ target }) => set(property.const ? (target.checked ? property.const : "") : target.checked);
      return tick(id, Boolean(value), read, title, hint);
    }
    if (property.type === "array") {
      const controls = property.prefixItems ? pair(id, listed, value, set) : several(id, listed, value, set);
      return el("fieldset", {}, el("legend", {}, title), el("div", { class: "row" }, controls), hint);
    }
    const attributes = { id, "aria-describedby": hint && hint.id };
    const control = listed
      ? menu(attributes, listed, value, property.isOptional && (blank[name] ?? "—"), set)
      : box(attributes, property, value, set);
    return el("div", { class: "field" }, el("label", { for: id }, title), control, hint);
  });
}

function tick(id, checked, onchange, ...label) {
  return el(
    "label",
    { class: "tick" },
    el("input", { id, type: "checkbox", checked, onchange }),
    el("span", {}, label),
  );
}

function menu(attributes, listed, value, blank, set) {
  const options = listed.map((one) => (Array.isArray(one) ? choice(...one, value) : choice(one, one, value)));
  const onchange = ({ target }) => set(target.value);
  return el("select", { ...attributes, onchange }, blank && choice("", blank, value), options);
}

function box(attributes, property, value, set) {
  const isText = property.type === "string";
  const limits = isText
    ? { pattern: property.pattern?.startsWith("^") && property.pattern, maxlength: property.maxLength }
    : { type: "number", min: property.minimum, max: property.maximum, step: property.type === "number" && "any" };
  const onchange = ({ target }) => {
    if (target.reportValidity()) set(isText || !target.value ? target.value.trim() : target.valueAsNumber);
  };
  return el("input", { ...attributes, ...limits, value, onchange, autocomplete: "off" });
}

function several(id, listed, value, set) {
  const read = () => set(listed.filter((_, place) => ticks[place].control.checked));
  const ticks = listed.map((one) => tick(`${id}-${one}`, value.includes(one), read, one));
  return ticks;
}

function pair(id, listed, value, set) {
  const read = () => set(menus.every((one) => one.value) ? menus.map((one) => one.value) : "");
  const menus = ["First author", "Second author"].map((label, place) =>
    menu({ id: `${id}-${place}`, "aria-label": label }, listed, value?.[place], "—", read),
  );
  return menus.map((one) => el("div", { class: "grow" }, one));
}
