// The line that the player types, with the commands that are possible now as suggestions.

import { byId, fill, html, onSubmit } from "./dom.js";
import { on, store, tell } from "./store.js";

const MOST_SUGGESTIONS = 300;
const [line, list, send] = ["line", "suggestions", "send"].map(byId);
const typed = [];
let recalled = 0;
let offered = [];
let active = -1;

function offer(commands) {
  offered = commands.slice(0, MOST_SUGGESTIONS);
  const option = (command, place) =>
    html("li", { role: "option", id: `suggestion-${place}`, onclick: () => accept(command) }, command);
  fill(list, offered.map(option));
  list.hidden = !offered.length;
  line.ariaExpanded = offered.length > 0;
  activate(-1);
}

function activate(place) {
  active = place;
  [...list.children].forEach((option, at) => (option.ariaSelected = at === place));
  list.children[place]?.scrollIntoView({ block: "nearest" });
  if (place < 0) line.removeAttribute("aria-activedescendant");
  else line.setAttribute("aria-activedescendant", `suggestion-${place}`);
}

function suggest() {
  const begun = line.value.trimStart().toLowerCase();
  const fits = (command) => ` ${command.toLowerCase()}`.includes(` ${begun}`) && command.toLowerCase() !== begun;
  offer(begun.length > 1 ? (store.world?.commands ?? []).filter(fits) : []);
}

function draft(text) {
  line.value = text;
  offer([]);
  line.focus();
}

function accept(command) {
  draft(command);
  if (!command.endsWith(": ")) submit();
}

function submit() {
  const command = line.value.trim();
  if (!command || store.isPlaying || !store.world) return;
  recalled = typed.push(command);
  draft("");
  tell("play", command);
}

function step(by) {
  if (offered.length) return activate(active + by < 0 ? offered.length - 1 : (active + by) % offered.length);
  if (!line.value && by > 0) return offer(store.world?.commands ?? []);
  if (line.value && line.value !== typed[recalled]) return;
  recalled = Math.max(0, Math.min(typed.length, recalled + by));
  line.value = typed[recalled] ?? "";
}

function drawButtons() {
  send.textContent = store.isPlaying ? "Stop" : "Send";
  send.classList.toggle("primary", !store.isPlaying);
  for (const id of ["undo", "retry"]) byId(id).ariaDisabled = store.isPlaying || !store.world?.head;
}

line.addEventListener("input", suggest);
line.addEventListener("blur", () => offer([]));
line.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") step(event.key === "ArrowDown" ? 1 : -1);
  else if (event.key === "Enter") active < 0 ? submit() : accept(offered[active]);
  else if (event.key === "Tab" && !event.shiftKey && offered.length && line.value) draft(offered[Math.max(active, 0)]);
  else if (event.key === "Escape") offered.length ? offer([]) : tell("stop");
  else return;
  event.preventDefault();
});
// The line keeps the focus, so that the list stays until the click lands.
list.addEventListener("mousedown", (event) => event.preventDefault());
onSubmit("composer", () => (store.isPlaying ? tell("stop") : submit()));
byId("actions").addEventListener("click", () => (line.focus(), offer(store.world?.commands ?? [])));
for (const id of ["undo", "retry"]) {
  byId(id).addEventListener("click", ({ target }) => target.ariaDisabled === "true" || tell("play", id));
}
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.closest("input, select, dialog") || !line.offsetParent) return;
  event.preventDefault();
  line.focus();
});

on("draft", draft);
on("unplayed", (command) => (line.value ||= command));
on("world playing played", drawButtons);
if (matchMedia("(pointer: fine)").matches) line.focus();
