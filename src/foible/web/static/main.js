// Starts the page, shows the view in the address, and keeps up with the world.

import { UNREACHABLE, address, get, inTurn } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { prefer, preferred } from "./preferences.js";
import { on, store, tell } from "./store.js";
import { asSentence } from "./words.js";
import "./branches.js";
import "./cast.js";
import "./composer.js";
import "./map.js";
import "./mind.js";
import "./model.js";
import "./playing.js";
import "./room.js";
import "./workshop.js";

const links = [...document.querySelectorAll(".masthead nav a")];
const darkSystem = matchMedia("(prefers-color-scheme: dark)");
let changes = null;

function route() {
  const wanted = links.find((link) => link.hash === location.hash && link.offsetParent) ?? links[0];
  for (const link of links) link.ariaCurrent = link === wanted ? "page" : null;
  const view = (store.view = document.documentElement.dataset.view = wanted.hash.slice(1));
  const shown = byId(`${view}-view`) ?? byId("play");
  if (!shown.hidden && shown.id !== "play") return;
  for (const part of document.querySelector("main").children) part.hidden = part !== shown;
  tell("view");
}

function showTrouble(message) {
  byId("trouble").hidden = !message;
  const again = html("button", { onclick: () => (watch(), refresh()) }, "Try again");
  fill(byId("trouble"), message && [html("span", asSentence(message)), again]);
}

const refresh = inTurn(async () => {
  try {
    const before = store.world;
    store.world = await get("api/state");
    byId("title").textContent = store.world.title;
    document.title = `${store.world.title} · foible`;
    await tell("world", before);
    showTrouble("");
  } catch (error) {
    showTrouble(error.message);
  }
});

// A browser allows six connections to a server, so a tab that is out of sight gives its own back.
function watch() {
  changes?.close();
  if (document.hidden) return;
  changes = new EventSource(address("api/changes"));
  changes.addEventListener("state", ({ data }) => {
    const { head, branch, cause } = JSON.parse(data);
    const isKnown = cause === "story" && head === store.world?.head && branch === store.world?.branch;
    if (!isKnown && !store.isPlaying) refresh();
  });
  changes.addEventListener("error", () => showTrouble(UNREACHABLE));
}

const isDark = () => (preferred("theme") ? preferred("theme") === "dark" : darkSystem.matches);

byId("theme").ariaPressed = isDark();
byId("theme").addEventListener("click", () => {
  prefer("theme", isDark() ? "light" : "dark");
  byId("theme").ariaPressed = isDark();
});

store.showsMinds = byId("show-minds").checked = preferred("minds") !== "hidden";
byId("show-minds").addEventListener("change", ({ target }) => {
  store.showsMinds = target.checked;
  prefer("minds", target.checked ? "shown" : "hidden");
  route();
  tell("minds");
});

byId("dialog").addEventListener("close", ({ target }) => target.open || fill(target));
on("route", route);
on("refresh", refresh);
addEventListener("hashchange", route);
addEventListener("resize", route);
document.addEventListener("visibilitychange", watch);
route();
watch();
if (document.hidden) refresh();
