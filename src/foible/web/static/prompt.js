// What a model was sent, and what the turn cost.

import { byId, html, openDialog } from "./dom.js";
import { count } from "./words.js";

let last = null;

export function promptElement({ system, messages, begun }) {
  const parts = [{ role: "system", text: system }, ...messages, { role: "reply, begun for it", text: begun }];
  const part = ({ role, text }) => text && html("li", html("span.label", role), html("pre", text));
  return html("ol.prompt", parts.map(part));
}

export function showCost({ usage, prompts }, seconds) {
  last = { usage, prompts, time: `${seconds.toFixed(1)} s` };
  const tokens = count(usage.prompt_tokens - usage.cached_tokens + usage.reply_tokens, "new token");
  byId("cost").hidden = false;
  byId("cost").textContent = usage.requests ? `${count(usage.requests, "request")} · ${tokens} · ${last.time}` : "No request";
}

byId("cost").addEventListener("click", () => {
  const { usage, prompts, time } = last;
  const read = `${count(usage.prompt_tokens, "token")} read, ${usage.cached_tokens} of them from a cache`;
  openDialog(
    "The last turn",
    html("p", `${count(usage.requests, "request")} in ${time}: ${read}, and ${usage.reply_tokens} written.`),
    prompts.length ? prompts.map(promptElement) : html("p.empty", "Nobody replied, so there is no prompt to show."),
  );
});
