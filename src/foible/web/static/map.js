// The rooms, laid out by their exits.

import { get, inTurn } from "./api.js";
import { byId, failure, fill, html, svg, waiting } from "./dom.js";
import { onGrid, remembered, scaled } from "./layout.js";
import { choose, on, store } from "./store.js";
import { Viewport } from "./viewport.js";
import { clip, count, spaced, unwrapped, wrapped } from "./words.js";

const [ROOM_WIDTH, ROOM_HEIGHT, CELL_WIDTH, CELL_HEIGHT] = [134, 54, 166, 86];
const HEADINGS = new Map(Object.entries({
  north: [0, -1], south: [0, 1], east: [1, 0], west: [-1, 0], up: [0, -1], down: [0, 1],
  northeast: [1, -1], northwest: [-1, -1], southeast: [1, 1], southwest: [-1, 1],
}));
const canvas = byId("map-canvas");
const viewport = new Viewport(canvas, "The rooms", select);
let rooms = new Map();
let hasMore = false;
let selected = null;

/** One link for each pair of rooms, however many exits join them. */
function passages() {
  const found = new Map();
  for (const { path: from, exits } of rooms.values()) {
    for (const { name, to, locked, hidden } of exits.filter(({ to }) => rooms.has(to) && to !== from)) {
      const pair = [from, to].sort().join("\n");
      const known = found.get(pair);
      const link = known?.heading || (known && !HEADINGS.has(name)) ? known : { from, to, heading: HEADINGS.get(name) };
      found.set(pair, { ...link, weight: known ? 1 : 0.5, isBarred: known?.isBarred || locked || hidden });
    }
  }
  return [...found.values()];
}

const arrange = remembered((paths, links) => {
  const side = Math.ceil(Math.sqrt(paths.length * 1.7)) + 2;
  return scaled(onGrid(paths, links, { columns: side, rows: side }), CELL_WIDTH, CELL_HEIGHT);
});

function way({ from, to, isBarred }, positions) {
  const [a, b] = [positions.get(from), positions.get(to)];
  const isFar = Math.abs(a.x - b.x) > CELL_WIDTH || Math.abs(a.y - b.y) > CELL_HEIGHT;
  // A long way bows, so that it does not seem to join the rooms that it passes.
  const bow = isFar ? 110 / Math.hypot(a.x - b.x, a.y - b.y) : 0;
  const bend = `${(a.x + b.x) / 2 + (b.y - a.y) * bow * 1.4} ${(a.y + b.y) / 2 - (b.x - a.x) * bow * 0.8}`;
  const kind = { ".far": isFar, ".barred": isBarred, ".near": from === selected || to === selected };
  return svg("path.way", { d: `M${a.x} ${a.y}Q${bend} ${b.x} ${b.y}`, ...kind });
}

function chamber({ path, name, people, crowd }) {
  const isHere = path === store.world.room?.path;
  const who = isHere ? "You are here" : crowd === 1 ? clip(people[0], 20) : crowd > 1 && count(crowd, "character");
  const lines = wrapped(name, 17, who ? 2 : 3);
  const top = 4.5 - 7.25 * (lines.length - (who ? 0 : 1));
  return viewport.node(
    path,
    ".chamber",
    { "aria-label": name + (isHere ? ", you are here" : ""), ".here": isHere },
    svg("rect", { x: -ROOM_WIDTH / 2, y: -ROOM_HEIGHT / 2, width: ROOM_WIDTH, height: ROOM_HEIGHT, rx: 6 }),
    lines.map((line, at) => svg("text", { y: top + 14.5 * at }, line)),
    who && svg("text.aside", { y: top + 14.5 * lines.length }, who),
  );
}

const isAmbiguous = (name) => [...rooms.values()].filter((room) => room.name === name).length > 1;

function exit({ name, to, locked, hidden }) {
  const notes = [spaced(name), locked && "locked", hidden && "hidden"].filter(Boolean).join(", ");
  const label = [html("span", rooms.get(to).name), html("span.hint", notes)];
  return html("button.entry", { onclick: () => select(to) }, label);
}

function draw() {
  const links = passages();
  const positions = arrange([...rooms.keys()], links.map(({ isBarred, ...link }) => link));
  const legend = `${hasMore ? "The nearest " : ""}${count(rooms.size, "room")}. A dashed way is locked${store.showsMinds ? " or hidden" : ""}.`;
  viewport.show(positions, selected, legend, () => [links.map((link) => way(link, positions)), [...rooms.values()].map(chamber)]);

  const { path, name, description, people, crowd, exits } = rooms.get(selected);
  const ways = exits.filter(({ to }) => rooms.has(to));
  fill(
    byId("map-detail"),
    html("span.label", path === store.world.room?.path ? "You are here" : "Elsewhere"),
    html("h2", name),
    html("p.scenery", { dir: "auto" }, clip(unwrapped(description), 420)),
    path !== store.world.room?.path && html("button.primary", { onclick: () => choose(`go to ${isAmbiguous(name) ? path : name}`) }, "Walk there"),
    crowd > 0 && [html("h3.label", "Who is there"), html("p", people.join(", "), crowd > people.length && ", and others")],
    html("h3.label", "Ways out"),
    ways.length ? ways.map(exit) : html("p.empty", "None."),
  );
}

function select(path) {
  selected = path;
  draw();
}

const load = inTurn(async () => {
  if (store.view !== "map" || !store.world) return;
  if (!rooms.size) fill(canvas, waiting("Drawing the map"));
  try {
    const plan = await get("page/map", { everything: store.showsMinds });
    [rooms, hasMore] = [new Map(plan.rooms.map((room) => [room.path, room])), plan.more];
    selected = [selected, store.world.room?.path, ...rooms.keys()].find((path) => rooms.has(path));
    if (selected) return draw();
    fill(canvas, html("p.empty", "This world has no rooms yet. A folder with a ROOM.yml makes one."));
    fill(byId("map-detail"));
  } catch (error) {
    fill(canvas, failure(error));
  }
});

on("world", (before) => {
  if (before?.room?.path !== store.world.room?.path) selected = null;
});
on("minds", () => {
  rooms = new Map();
  fill(byId("map-detail"));
});
on("world view minds", () => void load());
