// The ladder of needs, the reading of an event, and the five traits.

import { html } from "./dom.js";
import { capital } from "./words.js";

const NEEDS = {
  physiological: "Body",
  safety: "Safety",
  belonging: "Belonging",
  esteem: "Esteem",
  self_actualization: "Fulfilment",
};
const DIMENSIONS = ["duty", "intellect", "adversity", "mating", "positivity", "negativity", "deception", "sociality"];
const MOST_PIPS = 6;

const meter = (name, value) => ({
  role: "meter",
  "aria-label": name,
  "aria-valuenow": Math.round(value),
  "--value": `${value}%`,
});

function pips(progress, needed) {
  const label = `${progress} of ${needed} steps to the next need`;
  if (needed > MOST_PIPS) return html("span", { title: label }, `${progress}/${needed}`);
  const each = Array.from({ length: needed }, (_, at) => html("i", { ".full": at < progress }));
  return html("span.pips", { role: "img", "aria-label": label, title: label }, each);
}

export function ladder(current, progress, needed) {
  const needs = Object.keys(NEEDS);
  const reached = needs.indexOf(current);
  const rung = (need, at) =>
    html(
      "li",
      { ".met": at < reached, "aria-current": at === reached ? "step" : null, "--rung": at },
      NEEDS[need],
      at === reached && at < needs.length - 1 && pips(progress, needed),
    );
  return html("ol.ladder", { "aria-label": "Maslow's ladder" }, needs.map(rung));
}

export function diamonds(reading) {
  const row = (name) => [
    html("span", { "aria-hidden": true }, capital(name)),
    html("div.bar", meter(name, 100 * (reading?.situation[name] ?? 0))),
  ];
  const group = { role: "group", "aria-label": "DIAMONDS", "data-emotion": reading?.emotion ?? "neutral" };
  return html("div.gauges", group, DIMENSIONS.map(row));
}

export function traits(now, began) {
  const row = ([name, score]) => {
    const drift = score - began[name];
    return [
      html("span", { "aria-hidden": true }, capital(name)),
      html("div.track", { ...meter(name, score), "--began": `${began[name]}%` }),
      html("span.score", { "aria-hidden": true }, score.toFixed(0)),
      html("span.drift", Math.abs(drift) >= 0.05 && `${drift > 0 ? "+" : "−"}${Math.abs(drift).toFixed(1)}`),
    ];
  };
  return html("div.gauges.traits", { role: "group", "aria-label": "Big Five" }, Object.entries(now).map(row));
}
