// Lists the branches of the story, and starts one.

import { get } from "./api.js";
import { byId, html, openDialog, showOutcome } from "./dom.js";
import { choose, on, store } from "./store.js";

function switchTo(name) {
  byId("dialog").close();
  choose(`branch ${name}`);
}

const entry = ({ name, tip, current }) =>
  html(
    "button.entry",
    { onclick: () => switchTo(name) },
    html(current ? "b" : "span", name),
    html("span.hint", current ? "you are here" : tip ? `turn ${tip}` : "the beginning"),
  );

function open() {
  const list = html("div.branches");
  const name = html("input", { "aria-label": "Name of a new branch", placeholder: "what-if", required: "", maxlength: 80 });
  const start = (event) => {
    event.preventDefault();
    // Any other character would make the command into speech.
    switchTo(name.value.trim().replace(/[^\p{L}\p{N}_./-]+/gu, "-"));
  };
  openDialog(
    "Branches",
    html("p.hint", "Try something from this moment, and come back when you like."),
    list,
    html("form.row", { onsubmit: start }, name, html("button.primary", "Start here")),
  );
  showOutcome(list, "Reading the history", async () => (await get("api/branches")).map(entry));
}

byId("branches").addEventListener("click", open);
on("world", () => (byId("branches").textContent = `Branch: ${store.world.branch}`));
