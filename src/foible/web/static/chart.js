// The strength of a feeling, event by event, in the colour of each emotion.

import { svg } from "./dom.js";
import { ago, clip } from "./words.js";

const [WIDTH, LEFT, RIGHT, TOP, FLOOR, HEIGHT] = [420, 28, 410, 20, 108, 126];
const FEWEST_STEPS = 4;
const LETTER_WIDTH = 5.8;
const KEY_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };

const heightOf = (intensity) => FLOOR - ((FLOOR - TOP) * intensity) / 100;

const gridLine = (level) => [
  svg("line.grid", { x1: LEFT - 6, x2: WIDTH, y1: heightOf(level), y2: heightOf(level) }),
  svg("text", { x: LEFT - 10, y: heightOf(level) + 3, "text-anchor": "end" }, String(level)),
];

function stretch(from, to) {
  const middle = (from.x + to.x) / 2;
  const curve = `M${from.x} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
  const emotion = to.emotion === "neutral" ? from.emotion : to.emotion;
  return svg(
    "g",
    { "data-emotion": emotion },
    svg("path.wash", { d: `${curve}V${FLOOR}H${from.x}z` }),
    svg("path.stroke", { d: curve }),
  );
}

/** The mood's name wherever it changes and there is room, the latest first. */
function moodWords(points) {
  let free = Infinity;
  const changes = points.filter((point, at) => point.mood !== points[at - 1]?.mood);
  return changes.reverse().map(({ x, y, mood, emotion }) => {
    const word = clip(mood, 18);
    const half = (word.length * LETTER_WIDTH) / 2;
    const centre = Math.max(LEFT - 6 + half, Math.min(x, WIDTH - half));
    if (centre + half + 4 > free) return null;
    free = centre - half;
    return svg("text.word", { x: centre, y: y - 12, "text-anchor": "middle", "data-emotion": emotion }, word);
  });
}

/** `began` is the mind before any event, if the chart reaches back so far. `chosen` is a place in `events`. */
export function chart({ began, events, now, clock, chosen, choose }) {
  const last = events.at(-1) ?? began;
  const hasDrifted = last.emotion !== now.emotion || Math.abs(last.emotion_intensity - now.emotion_intensity) >= 3;
  const states = [began, ...events, hasDrifted && now].filter(Boolean);
  const step = (RIGHT - LEFT) / Math.max(states.length - 1, FEWEST_STEPS);
  const points = states.map((state, at) => ({ ...state, x: LEFT + at * step, y: heightOf(state.emotion_intensity) }));
  const marks = points.filter((point) => point.event !== undefined);

  const mark = ({ x, y, emotion, emotion_intensity: intensity, mood, event, turn }, at) =>
    svg(
      "g.point",
      {
        role: "radio",
        "aria-checked": at === chosen,
        "aria-label": `${mood}, ${Math.round(intensity)}: ${clip(event, 120)}`,
        tabindex: at === chosen ? 0 : -1,
        "data-key": at === chosen ? "chosen point" : null,
        "data-emotion": emotion,
        ".fresh": turn === undefined,
        onclick: ({ currentTarget }) => (focusOn(currentTarget), choose(at)),
      },
      svg("title", clip(event, 120)),
      svg("rect.reach", { x: x - Math.min(step, 30) / 2, y: 0, width: Math.min(step, 30), height: HEIGHT }),
      svg("circle.ring", { cx: x, cy: y, r: 7 }),
      svg("circle.mark", { cx: x, cy: y, r: Math.min(3.8, step / 2.6) }),
    );
  const rest = ({ x, y, emotion, event }) =>
    event === undefined && svg("circle.rest", { cx: x, cy: y, r: 3.2, "data-emotion": emotion });
  const onkeydown = (press) => {
    if (!(press.key in KEY_STEPS)) return;
    press.preventDefault();
    choose(Math.max(0, Math.min(events.length - 1, chosen + KEY_STEPS[press.key])));
  };
  const end = hasDrifted ? "now" : events.length > 0 && ago(clock - last.at);
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "radiogroup", "aria-label": "Feeling over time", onkeydown },
    svg(
      "g",
      { "aria-hidden": true },
      [0, 50, 100].map(gridLine),
      points.slice(1).map((point, at) => stretch(points[at], point)),
      points.map(rest),
      svg("text", { x: LEFT - 6, y: HEIGHT - 3 }, began ? "at first" : ago(clock - events[0].at)),
      svg("text", { x: points.at(-1).x + 10, y: HEIGHT - 3, "text-anchor": "end" }, end),
      moodWords(points),
    ),
    marks.map(mark),
  );
}

// The chart is drawn again, and whichever point has this key then takes the focus.
function focusOn(point) {
  point.dataset.key = "chosen point";
  point.focus({ preventScroll: true });
}
