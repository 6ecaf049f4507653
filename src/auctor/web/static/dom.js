// Builds the page from nodes and strings. Nothing is ever parsed as HTML, so a text stays text.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

export const choice = (value, label, chosen) => el("option", { value, selected: value === chosen }, label);

/** Replaces the children, and leaves the keyboard's focus on the same control, or else on the nearest heading. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...present(children));
  if (!focused || focused === document.activeElement) return;
  const heading = parent.closest("section")?.querySelector("h1, h2");
  if (heading) heading.tabIndex = -1;
  const same = focused.id && byId(focused.id);
  (same && !same.disabled ? same : heading)?.focus({ preventScroll: true });
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  return form;
}

export const number = (count) => count.toLocaleString("en");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The server's messages begin in lower case, or with a name that must keep its own. */
export const sentence = (text) => (/^[a-z]+ /.test(text) ? capital(text) : text) + (/[.?]$/.test(text) ? "" : ".");

export function announce(message) {
  byId("status").textContent = message;
}

export function alarm(message) {
  const dismiss = button("Dismiss", () => alarm(), { class: "quiet" });
  fill(byId("alert"), message && el("p", { class: "note bad" }, el("span", {}, sentence(message)), dismiss));
}
