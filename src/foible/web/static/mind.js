// One character's mind, beside the talk.

import { get, inTurn } from "./api.js";
import { chart } from "./chart.js";
import { byId, failure, fill, html, waiting } from "./dom.js";
import { diamonds, ladder, traits } from "./gauges.js";
import { company, follow, on, store } from "./store.js";
import { ago, capital, spaced } from "./words.js";

const pane = byId("mind-pane");
const LONGEST_MOOD_WORD = 22;
/** The answer of /page/mind. */
let arc = null;
/** Feelings of the turn under way, which are not saved yet. */
let unsaved = [];
/** The place of the chosen event in the chart. Null follows the latest. */
let chosen = null;
let wantedTurn;
let isWhole = false;

const section = (title, ...children) => html("section", html("h3.label", title), children);

export const facts = (entries) =>
  html("dl.facts", Object.entries(entries).map(([name, text]) => text && [html("dt.label", name), html("dd", text)]));

function heading({ mood, emotion, emotion_intensity: intensity }, isSaved) {
  const others = company().filter(({ id }) => id !== arc.id);
  const option = ({ id, name }) => html("option", { value: id }, name);
  const change = { "aria-label": "Whose mind", "data-key": "whose", onchange: ({ target }) => follow(target.value) };
  const select = html("select", change, option({ id: "", name: "Another mind" }), others.slice(0, 200).map(option));
  select.firstChild.hidden = true;
  const bias = arc.mind.cognitive_bias;
  return html(
    "header",
    { "data-emotion": emotion },
    html("div.caption", html("h2", arc.name), others.length > 0 && select),
    html(
      "p.feeling",
      html("span.mood", { ".wordy": mood.length > LONGEST_MOOD_WORD }, mood), " ",
      emotion !== "neutral" && html("span.hint", mood !== emotion && `${emotion} `, `${Math.round(intensity)} of 100`),
    ),
    html("p.body", isSaved ? arc.signs.join(", ") || "at ease" : "taking it in…"),
    isSaved && arc.thought && html(
      "p.voice", { title: "Inner voice", dir: "auto" },
      arc.thought, bias && [" ", html("span.hint", spaced(bias))],
    ),
  );
}

function changeOf({ field, before, after }) {
  if (before === "none") return after.length > LONGEST_MOOD_WORD ? "" : after;
  const subject = ["reading", "feeling"].includes(field) ? "" : `${field} `;
  const [emotion, strength] = after.split(" ");
  return `${subject}${before} → ${strength && before.startsWith(`${emotion} `) ? strength : after}`;
}

function why({ event, at, reading, steps }) {
  const row = (rule, change) => html("li", html("span", rule), " ", html("span.change", change));
  const readAs = [
    `${reading.emotion} ${Math.round(reading.emotion_intensity)}`,
    reading.threatens_need && `threatens ${spaced(reading.threatens_need)}`,
    reading.fulfills_need && `meets ${spaced(reading.fulfills_need)}`,
    reading.loss && "a loss",
  ];
  return html(
    "div.why",
    { role: "group", "aria-label": "Why" },
    html("blockquote", { dir: "auto" }, event),
    html(
      "ol",
      row(`Read ${ago(store.world.clock - at)}`, readAs.filter(Boolean).join(", ")),
      steps.map((step) => row(spaced(step.rule), spaced(changeOf(step)))),
    ),
  );
}

function wounds({ sufferings, dreads }) {
  const wound = ({ what_was_lost: loss, the_void: gap, how_it_changed_me: change, anticipatory_dread: dread }) =>
    html("li", html("b", capital(loss)), html("p", gap, " ", change, " ", html("span.hint", `dread ${Math.round(dread)}`)));
  const dread = ({ of }) => html("li", html("span.hint", "Has heard of, and dreads: "), of);
  return sufferings.length + dreads.length
    ? html("ul.wounds", sufferings.map(wound), dreads.map(dread))
    : html("p.empty", "None. Only a real loss leaves one.");
}

function draw() {
  const fresh = unsaved.filter(({ character }) => character === arc.id);
  const events = [...arc.events, ...fresh];
  const now = fresh.at(-1) ?? arc.mind;
  const place = Math.min(chosen ?? Infinity, events.length - 1);
  const event = events[place];
  const choose = (at) => ((chosen = at), draw());
  const widen = { "data-key": "range", onclick: () => ((isWhole = !isWhole), (chosen = null), load()) };
  const progress = now.current_need === arc.mind.current_need ? arc.mind.need_progress : 0;
  const began = arc.events.length ? arc.first_feeling : arc.mind;
  fill(
    pane,
    heading(now, !fresh.length),
    html(
      "section",
      html(
        "div.caption",
        html("h3.label", isWhole && arc.is_long ? "Peaks of the whole story" : "Feeling, event by event"),
        arc.is_long && html("button.plain", widen, isWhole ? "Show the latest" : "Show the whole story"),
      ),
      chart({ began, events, now, clock: store.world.clock, chosen: place, choose }),
      event ? why(event) : html("p.empty", "Unmoved so far. Bring some news, and watch."),
    ),
    html(
      "div.pair",
      section("Needs", ladder(now.current_need, progress, arc.events_to_rise)),
      section(chosen === null ? "The last event" : "That event", diamonds(event?.reading)),
    ),
    section("Wounds", wounds(arc.mind)),
    section("Personality, against where it began", traits(arc.mind.personality, arc.first_personality)),
    html("section", facts({ Wants: arc.want, Flaw: arc.flaw })),
  );
  byId("glimpse").hidden = false;
  byId("glimpse").dataset.emotion = now.emotion;
  fill(byId("glimpse"), html("i.dot"), arc.name, " ", html("span.mood", now.mood));
}

function clear(...children) {
  arc = null;
  fill(pane, children);
  byId("glimpse").hidden = true;
}

const load = inTurn(async () => {
  const id = store.followed;
  if (!store.showsMinds) return clear();
  if (!id) return clear(html("p.empty", "Nobody is here. Find someone, and their mind will open on this side."));
  if (!arc) clear(waiting("Reading a mind"));
  try {
    const found = await get("page/mind", { id, whole: isWhole });
    if (id !== store.followed || !store.showsMinds) return;
    arc = found;
    const place = arc.events.findLastIndex(({ turn }) => turn === wantedTurn);
    if (place >= 0) chosen = place;
    wantedTurn = undefined;
    draw();
  } catch (error) {
    if (company().some((one) => one.id === id)) return clear(failure(error));
    follow(company()[0]?.id ?? null);
  }
});

on("world", (before) => {
  const hasWalked = before?.room?.path !== store.world.room?.path;
  const isHere = company().some(({ id }) => id === store.followed);
  if (!isHere && (hasWalked || !store.followed)) store.followed = company()[0]?.id ?? store.followed;
  if (before?.head !== store.world.head) chosen = null;
  return load();
});
on("follow", (turn) => {
  [chosen, wantedTurn] = [null, turn];
  if (arc?.id !== store.followed || turn) load();
});
on("feeling", (feeling) => {
  unsaved.push(feeling);
  chosen = null;
  if (feeling.character === arc?.id) draw();
});
on("settled", () => (unsaved = []));
on("minds", load);
