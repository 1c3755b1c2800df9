// The story so far. Only its latest turns are in the page, however long it is.

import { get, inTurn } from "./api.js";
import { byId, failure, fill, html } from "./dom.js";
import { choose, follow, on, store } from "./store.js";
import { turnElement } from "./turn.js";
import { unwrapped } from "./words.js";

const MOST_TURNS_KEPT = 200;
const [scroll, turns, earlier] = ["scroll", "turns", "earlier"].map(byId);
/** Each saved turn's element, with that turn. Other elements tell of commands that changed nothing. */
const saved = new WeakMap();
let isAtEnd = false;
let openingShown = "";

const savedElements = () => [...turns.children].filter((element) => saved.has(element));

function elementOf(turn) {
  const element = turnElement(turn);
  saved.set(element, turn);
  return element;
}

export function keepAtEnd(always = false) {
  isAtEnd ||= always;
  if (isAtEnd) scroll.scrollTop = scroll.scrollHeight;
}

export function append(element) {
  turns.append(element);
  keepAtEnd(true);
}

function drawOpening() {
  const { title, intro, player, room } = store.world;
  const hasEarlier = Boolean(saved.get(savedElements()[0])?.parent);
  earlier.hidden = !hasEarlier;
  byId("opening").hidden = hasEarlier;
  const text = intro || (store.world.head ? openingShown : (room?.description ?? ""));
  if (openingShown === text && byId("opening").querySelector("h2")?.textContent === title) return;
  openingShown = text;
  const parts = text.split(/^(?=(?:Try|Then): )|\n\s*\n/m).filter((part) => part.trim());
  const hint = `You are ${player.name}. Type what you say or do, or choose among the actions.`;
  fill(byId("opening"), html("h2", title), parts.map(openingPart), !intro && html("p.hint", hint));
}

function openingPart(text) {
  const [, label, command] = /^(Try|Then): (.+)$/.exec(text.trim()) ?? [];
  if (!command) return html("p", { dir: "auto" }, unwrapped(text));
  return html("div.try", html("span.label", label), html("button", { onclick: () => choose(command) }, command));
}

/** Keeps the turns that are still part of the story, and puts the latest after them. */
const catchUp = inTurn(async () => {
  const latest = await get("page/talk");
  const places = new Map(latest.map((turn, place) => [`${turn.id} ${turn.command}`, place]));
  const placeOf = (element) => places.get(`${saved.get(element).id} ${saved.get(element).command}`);
  const shown = savedElements();
  const last = shown.findLastIndex((element) => placeOf(element) !== undefined);
  const undone = shown[last + 1];
  while (undone?.nextSibling && !undone.nextSibling.matches(".news")) undone.nextSibling.remove();
  undone?.remove();
  for (const element of turns.querySelectorAll(".superseded")) element.remove();

  const fresh = latest.slice(last < 0 ? 0 : placeOf(shown[last]) + 1);
  turns.append(...fresh.map(elementOf));
  for (const news of turns.querySelectorAll(".news:not(.live)")) {
    news.classList.remove("news");
    turns.append(news);
  }
  while (isAtEnd && turns.childElementCount > MOST_TURNS_KEPT) turns.firstChild.remove();
  drawOpening();
  keepAtEnd(!shown.length && fresh.length > 0);
  const speaker = fresh.flatMap((turn) => turn.passages).findLast((passage) => passage.speaker)?.speaker;
  if (store.world.room?.characters.some(({ id }) => id === speaker)) follow(speaker);
});

const showEarlier = inTurn(async () => {
  const first = savedElements()[0];
  const older = await get("page/talk", { before: saved.get(first).id });
  if (!first.isConnected) return;
  const top = first.getBoundingClientRect().top;
  turns.prepend(...older.map(elementOf));
  drawOpening();
  scroll.scrollTop += first.getBoundingClientRect().top - top;
  if (earlier.hidden) scroll.focus();
});

earlier.addEventListener("click", () => showEarlier().catch((error) => turns.prepend(failure(error))));
scroll.addEventListener("scroll", () => {
  if (scroll.clientHeight) isAtEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
});
new ResizeObserver(() => keepAtEnd()).observe(scroll);
on("world", catchUp);
on("minds", () => keepAtEnd());
