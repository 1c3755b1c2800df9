// The author's tools: composing, cards, the next prompt, and the problems in the files.

import { get, inTurn, post, request, upload } from "./api.js";
import { byId, failure, fill, html, onSubmit, showOutcome, waiting } from "./dom.js";
import { facts } from "./mind.js";
import { promptElement } from "./prompt.js";
import { choose, company, goTo, on, store } from "./store.js";
import { count } from "./words.js";

const talkTo = (id, name) => html("button", { onclick: () => choose(`talk to ${id}: `) }, `Talk to ${name}`);

onSubmit("compose-form", (button) => {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = true;
  showOutcome(byId("composed"), "Thinking someone up", async () => {
    const { id, name, roles, look, act, want, flaw } = await post("page/compose", { text: byId("requirement").value });
    byId("requirement").value = "";
    const about = facts({ Role: roles.join(", "), Look: look, Act: act, Wants: want, Flaw: flaw });
    return html("div.card", html("h3", name), about, talkTo(id, name));
  }).then(() => (button.ariaDisabled = false));
});

async function importCard(file) {
  const { id, name, kind, remarks } = await upload("page/cards", file);
  return html(
    "div.card",
    html("p", `Added the ${kind} `, html("b", name), "."),
    remarks.map((remark) => html("p.hint", remark)),
    kind === "character" && talkTo(id, name),
  );
}

const importCards = (files) =>
  showOutcome(byId("imported"), "Reading", async () => {
    const outcomes = [];
    for (const file of files) outcomes.push(await importCard(file).catch(failure));
    return outcomes;
  });

byId("cards").addEventListener("change", ({ target }) => {
  importCards([...target.files]);
  target.value = "";
});
// A card may be dropped anywhere. Left to itself, the browser would leave the page to show it.
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("over", name === "dragover");
    if (name !== "drop" || !store.showsMinds) return;
    goTo("workshop");
    importCards([...event.dataTransfer.files]);
  });
}

onSubmit("export-form", ({ value: format }) =>
  showOutcome(byId("exported"), "Writing the card", async () => {
    const id = byId("export-id").value.trim();
    const href = URL.createObjectURL(await (await request("page/card", { id, format })).blob());
    html("a", { href, download: `${id}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return html("p.hint", "The card has no secrets, thoughts, memories or relationships in it.");
  }),
);

onSubmit("prompt-form", () =>
  showOutcome(byId("next-prompt"), "Writing the prompt", async () => {
    const prompt = await post("page/prompt", { text: byId("prompt-words").value }, { id: byId("prompt-id").value });
    return [html("p.hint", `About ${count(prompt.tokens, "token")}.`), promptElement(prompt)];
  }),
);

const problem = ({ file, line, severity, message }) =>
  html(`li.problem.${severity}`, html("span.label", severity), " ", html("code", `${file}:${line}`), html("p", message));

function report({ characters, rooms, total, problems }) {
  const notes = problems.filter(({ severity }) => severity === "note");
  const faults = problems.filter(({ severity }) => severity !== "note");
  const size = `${count(characters, "character")} and ${count(rooms, "room")}`;
  const cut = total > problems.length && ` These are the first ${problems.length} findings of ${total}.`;
  return [
    html("p.hint", `Checked ${size}. Save a file, and it is checked again.`, cut),
    faults.length ? html("ul", faults.map(problem)) : html("p.empty", "Nothing is wrong."),
    notes.length > 0 && html(
      "details",
      { "data-key": "notes" },
      html("summary", { "data-key": "notes summary" }, `${count(notes.length, "note")}, which change nothing in play`),
      html("ul", notes.map(problem)),
    ),
  ];
}

const check = inTurn(async () => {
  if (!byId("problems").hasChildNodes()) fill(byId("problems"), waiting("Checking"));
  fill(byId("problems"), await get("page/problems").then(report, failure));
});

const option = ({ id, name }) => html("option", { value: id }, name);

// The list only suggests names, so the field works without it.
const listEveryone = inTurn(() =>
  get("api/characters", { limit: 200 }).then(({ characters }) => fill(byId("everyone"), characters.map(option)), () => {}),
);

on("world", () => fill(byId("next-prompt")));
on("world view", () => {
  if (store.view !== "workshop" || !store.world) return;
  const select = byId("prompt-id");
  const kept = [select.value, store.followed].find((id) => company().some((one) => one.id === id));
  fill(select, company().length ? company().map(option) : option({ id: "", name: "Nobody is here" }));
  if (kept) select.value = kept;
  listEveryone();
  check();
});
