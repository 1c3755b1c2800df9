// Builds elements. A string always becomes a text node, never markup.

import { asSentence } from "./words.js";

export const byId = (id) => document.getElementById(id);

const isShown = (child) => child !== undefined && child !== null && child !== false && child !== "";
const nodes = (children) => children.flat(Infinity).filter(isShown);
const isAttributes = (value) => value?.constructor === Object;

function build(element, classes, parts) {
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(isAttributes(parts[0]) ? parts.shift() : {})) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith(".")) element.classList.toggle(name.slice(1), Boolean(value));
    else element.setAttribute(name, value);
  }
  element.append(...nodes(parts));
  return element;
}

/** `html("p.hint", {title, onclick, ".wide": true, "--size": 3}, ...children)`. The attributes are optional. */
export function html(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

/** Replaces what is in `parent`. Focus and open details pass to new elements with the same `data-key`. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const open = new Set([...parent.querySelectorAll("details[open]")].map((one) => one.dataset.key));
  parent.replaceChildren(...nodes(children));
  for (const details of parent.querySelectorAll("details")) details.open = open.has(details.dataset.key);
  if (focused) keyed(parent, focused)?.focus({ preventScroll: true });
}

export const keyed = (parent, key) => parent.querySelector(`[data-key="${CSS.escape(key)}"]`);

export const waiting = (text) => html("p.empty.waiting", text);

export const failure = (error) => html("p.failure", { role: "alert" }, asSentence(error.message));

/** Shows in `place` that `work` is under way, and then what it returns, or why it failed. */
export async function showOutcome(place, doing, work) {
  fill(place, waiting(doing));
  const mine = place.firstChild;
  const outcome = await work().catch(failure);
  if (mine.isConnected) fill(place, outcome);
}

export function onSubmit(id, handle) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle(event.submitter);
  });
}

export function openDialog(title, ...children) {
  const dialog = byId("dialog");
  const close = html("button.plain", { onclick: () => dialog.close() }, "Close");
  fill(dialog, html("header", html("h2", { id: "dialog-title" }, title), close), children);
  dialog.showModal();
}
