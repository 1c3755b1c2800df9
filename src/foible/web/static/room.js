// Where the player is: who and what is here, the ways out, and what can be done with each.

import { byId, fill, html } from "./dom.js";
import { choose, follow, on, store } from "./store.js";
import { capital, count, duration, unwrapped } from "./words.js";

const MOST_LISTED = 60;

/** The possible commands whose object is `name`, each labelled by its other words. */
function actionsOn(name, owns) {
  return store.world.commands.flatMap((command) => {
    const at = command.indexOf(` ${name}`);
    const [verb, rest] = [command.slice(0, at), command.slice(at + name.length + 1)];
    if (at < 0 || !owns(verb, rest)) return [];
    const label = rest === ": " ? `${verb.replace(/ to$/, "")}…` : (verb.replace(/ (at|to)$/, "") + rest);
    return html("button", { "data-key": command, title: command, onclick: () => choose(command) }, capital(label));
  });
}

const isDirect = (verb, rest) => ["", ": "].includes(rest) && !/^(go|ask|give)\b/.test(verb);
const ofPerson = (verb, rest) =>
  isDirect(verb, rest) || (verb === "ask" && rest.startsWith(" for ")) || (verb === "give 1 gold to" && !rest);
const ofItem = (verb, rest) => isDirect(verb, rest) || (verb === "give" && rest.startsWith(" to "));

function entry(key, summary, actions, onclick) {
  return html(
    "details",
    { "data-key": key },
    html("summary.entry", { "data-key": `${key} summary`, onclick }, summary),
    html("div.chips", actions),
  );
}

const person = ({ id, name, role, mood, emotion }) =>
  entry(
    `person ${id}`,
    [html("span", name, html("small", role)), html("span.mood.private", { "data-emotion": emotion }, mood)],
    actionsOn(id, ofPerson),
    () => follow(id),
  );

function thing({ name, path }) {
  // A pad is torn by the name of its sheets.
  const tear = (command) => html("button", { onclick: () => choose(command) }, capital(command));
  const torn = store.world.commands.filter((command) => command.startsWith("tear off "));
  const actions = actionsOn(name, isDirect);
  const canBeTaken = store.world.commands.includes(`take ${name}`);
  const sheets = canBeTaken ? [] : torn.filter((command) => name.includes(command.split(" ").at(-1)));
  return entry(`thing ${path}`, html("span", capital(name)), [actions, sheets.map(tear)]);
}

const item = ({ name }) => entry(`item ${name}`, html("span", capital(name)), actionsOn(name, ofItem));

const exit = ({ name, room, locked }) =>
  html(
    "button.entry",
    { "data-key": `exit ${name}`, onclick: () => choose(`go ${name}`) },
    html("span", room ?? capital(name.toLowerCase())),
    html("span.hint", room ? name.toLowerCase() : "leads nowhere", locked && ", locked"),
  );

function section(title, entries, draw, whenEmpty) {
  const more = entries.length - MOST_LISTED;
  return html(
    "section",
    html("h3.label", title),
    entries.length ? entries.slice(0, MOST_LISTED).map(draw) : html("p.empty", whenEmpty),
    more > 0 && html("p.hint", `and ${count(more, "other")}`),
  );
}

function draw() {
  const { room, player, clock } = store.world;
  fill(
    byId("room-pane"),
    html("span.label", clock ? `${duration(clock)} in` : "The beginning"),
    html("h2", room?.name ?? "Nowhere yet"),
    html("p.scenery", { dir: "auto" }, room ? unwrapped(room.description) : "A folder with a ROOM.yml makes a room."),
    room && [
      section("With you", room.characters, person, "You are alone."),
      section("Ways out", room.exits, exit, "None that you can see."),
      room.things.length > 0 && section("Things", room.things, thing),
    ],
    section(`You carry · ${player.gold} gold`, player.inventory, item, "Nothing else."),
  );
}

on("world", draw);
