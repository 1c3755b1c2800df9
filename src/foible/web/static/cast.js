// Who feels what for whom, and who knows a fact.

import { get, inTurn, post } from "./api.js";
import { byId, failure, fill, html, onSubmit, showOutcome, svg, waiting } from "./dom.js";
import { onGrid, remembered, scaled } from "./layout.js";
import { choose, company, follow, goTo, on, store } from "./store.js";
import { Viewport } from "./viewport.js";
import { clip, count, spaced, wrapped } from "./words.js";

const RADIUS = 17;
const FEW = 12;
const COLD = "Stranger";
const canvas = byId("cast-canvas");
const viewport = new Viewport(canvas, "Who feels what for whom", select);
/** The answer of /page/cast. */
let cast = null;
let around = "";
let selected = null;
let knowers = null;

const personOf = (id) => cast.people.find((one) => one.id === id);

const arrange = remembered((ids, pairs) => {
  if (ids.length <= FEW) {
    // On a ring, no line passes behind a third person.
    const [radius, turn] = [55 + 14 * ids.length, (2 * Math.PI) / ids.length];
    return new Map(ids.map((id, at) => [id, { x: 1.25 * radius * Math.sin(at * turn), y: -radius * Math.cos(at * turn) }]));
  }
  const rows = Math.ceil(Math.sqrt(ids.length * 1.15));
  const links = new Map(pairs.map(([from, to]) => [[from, to].sort().join("\n"), { from, to, weight: 1.5 }])).values();
  return scaled(onGrid(ids, links, { columns: rows + 1, rows, staggered: true }), 126, 104);
});

function arrow({ from, to, score, level }, positions) {
  const [a, b] = [positions.get(from), positions.get(to)];
  const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) / 9, y: (a.y + b.y) / 2 - (b.x - a.x) / 9 };
  const short = (end, by) => {
    const share = by / Math.hypot(bend.x - end.x, bend.y - end.y);
    return `${end.x + (bend.x - end.x) * share} ${end.y + (bend.y - end.y) * share}`;
  };
  const angle = (Math.atan2(b.y - bend.y, b.x - bend.x) * 180) / Math.PI;
  const tip = short(b, RADIUS + 11);
  return svg(
    "g.bond",
    { ".near": to === selected, ".outward": from === selected, ".cold": level === COLD },
    svg("path.line", { d: `M${short(a, RADIUS + 3)}Q${bend.x} ${bend.y} ${tip}`, "stroke-width": 0.8 + 2.7 * (score / 100) ** 2 }),
    svg("path.head", { d: "M-1 -4.5L8 0L-1 4.5z", transform: `translate(${tip}) rotate(${angle})` }),
  );
}

function face({ id, name, mood, emotion }, positions) {
  const lines = wrapped(name, 17, 2);
  const isOnTopOfRing = positions.size <= FEW && positions.get(id).y < 0;
  const top = isOnTopOfRing ? -RADIUS - 10 - 15 * lines.length : RADIUS + 18;
  const aside = id === store.world.player.id ? "you" : (emotion !== "neutral" || isOnTopOfRing) && clip(spaced(mood).toLowerCase(), 20);
  return viewport.node(
    id,
    ".person",
    { "aria-label": `${name}, ${mood}`, "data-emotion": emotion, ".knows": knowers?.has(id) },
    svg("circle.halo", { r: RADIUS + 4 }),
    svg("circle.face", { r: RADIUS }),
    svg("text.initial", { y: 5 }, [...name.replace(/^the /i, "")][0]?.toUpperCase()),
    lines.map((line, at) => svg("text", { y: top + 15 * at }, line)),
    svg("text.aside", { y: top - 1 + 15 * lines.length }, aside),
  );
}

function bonds(title, end, whenEmpty) {
  const otherEnd = end === "from" ? "to" : "from";
  const found = cast.bonds.filter((bond) => bond[end] === selected).sort((a, b) => b.score - a.score);
  const entry = (bond) => [
    link(personOf(bond[otherEnd]), `${bond.level} · ${bond.score}`, end),
    bond.feeling && html("p.quoted", { dir: "auto" }, clip(bond.feeling, 240)),
  ];
  return [html("h3.label", title), found.length ? found.map(entry) : html("p.empty", whenEmpty)];
}

const link = ({ id, name }, hint, list) =>
  html("button.entry", { "data-key": `${list} ${id}`, onclick: () => select(id) }, html("span", name), html("span.hint", hint));

function draw() {
  const ids = cast.people.map(({ id }) => id);
  const positions = arrange(ids, cast.bonds.map(({ from, to }) => [from, to]));
  const part = cast.total > ids.length ? `The nearest ${ids.length} of ${count(cast.total, "character")}. ` : "";
  const isNear = (bond) => bond.from === selected || bond.to === selected;
  canvas.classList.toggle("searched", knowers !== null);
  viewport.show(positions, selected, `${part}An arrow is what one feels for another: thick if close, dashed if a stranger.`, () => [
    cast.bonds.toSorted((a, b) => isNear(a) - isNear(b)).map((bond) => arrow(bond, positions)),
    cast.people.map((one) => face(one, positions)),
  ]);

  const { id, name, role, room, mood, emotion } = personOf(selected);
  const isHere = company().some((one) => one.id === id);
  fill(
    byId("cast-detail"),
    html("h2", name),
    html("p.hint", html("span.mood", { "data-emotion": emotion }, mood), [role, room].map((text) => text && ` · ${text}`)),
    html(
      "div.chips",
      html("button", { onclick: () => (goTo("mind"), follow(id)) }, "Open the mind"),
      id !== store.world.player.id &&
        html("button", { onclick: () => choose(isHere ? `talk to ${id}: ` : `go to ${id}`) }, isHere ? "Talk…" : "Walk there"),
    ),
    bonds("Feels for", "from", "Nobody yet."),
    bonds("Others feel", "to", "Nothing yet."),
  );
}

function select(id) {
  selected = id;
  if (personOf(id)) return draw();
  around = id;
  load();
}

const load = inTurn(async () => {
  if (store.view !== "cast" || !store.world) return;
  if (!cast) fill(canvas, waiting("Gathering the cast"));
  try {
    cast = await get("page/cast", { around }).catch(() => get("page/cast", { around: (around = "") }));
    selected = [selected, store.followed, cast.focus].find(personOf);
    draw();
  } catch (error) {
    fill(canvas, failure(error));
  }
});

function markKnowers(found) {
  knowers = found && new Set(found.map(({ id }) => id));
  if (cast && store.view === "cast") draw();
}

function forgetKnowers() {
  fill(byId("knowers"));
  markKnowers(null);
}

onSubmit("knowers-form", () =>
  showOutcome(byId("knowers"), "Searching their memories", async () => {
    const { knowers: found, more } = await post("page/knowers", { text: byId("fact").value });
    markKnowers(found);
    const entry = (one) => [link(one, one.remembered ? "remembers" : "in their file", "knows"), html("p.quoted", one.evidence)];
    return [
      found.length ? html("div", found.map(entry)) : html("p.empty", "Nobody has seen or heard of that."),
      html("p.hint", more && `These are the first ${found.length}. `, "Secrets are not searched."),
    ];
  }),
);
byId("fact").addEventListener("input", forgetKnowers);
onSubmit("find-form", () =>
  showOutcome(byId("not-found"), "Looking", async () => {
    select((await get("page/cast", { around: byId("find").value.trim() })).focus);
  }),
);
on("world", (before) => {
  if (before && before.head !== store.world.head) forgetKnowers();
});
on("world view", () => void load());
