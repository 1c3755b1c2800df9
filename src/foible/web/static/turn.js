// How one turn reads: what the player did, whom it moved, and what came of it.

import { html } from "./dom.js";
import { follow, goTo, store } from "./store.js";
import { unwrapped } from "./words.js";

const OWN_SPEECH = /^You (say|whisper)(?: to (.+?))?, "(.*)"$/s;
const TITLED = /^([^\n]{0,44}[^\n.!?:,"”。])\n(.+)$/s;
const hasColumns = (text) => /\S {3,}\S|\n {2,}\S/.test(text);

const speech = (who, words, isOwn) =>
  html("div.speech", { ".own": isOwn }, html("span.label", who), html("p", { dir: "auto" }, words));

export const commandElement = (command) => html("p.command", { dir: "auto" }, command);

/** Whether a turn's first passage says all that its command does, so that it can stand in its place. */
export const restates = ({ text, speaker }, command) =>
  !speaker && (OWN_SPEECH.test(text) || (/^event\s/i.test(command) && command.includes(text.slice(1, -1))));

export function passageElement({ text, speaker, name }) {
  if (speaker) return speech(name, text);
  const [, verb, whom, words] = OWN_SPEECH.exec(text) ?? [];
  if (words) return speech(whom ? `You, ${verb === "whisper" ? "whispering " : ""}to ${whom}` : "You", words, true);
  if (hasColumns(text)) return html("pre", text);
  const [, title, rest] = TITLED.exec(text) ?? [];
  return html("p.narration", { dir: "auto" }, title && [html("b", title), "\n"], unwrapped(rest ?? text));
}

export function moodsElement(moods, moved, turn) {
  const button = ({ character, name, mood, emotion }) =>
    html(
      "button",
      { "data-emotion": emotion, title: "See why", onclick: () => (goTo("mind"), follow(character, turn)) },
      html("i.dot"), name, " ", html("span.mood", mood),
    );
  const more = moved > moods.length && html("span.hint", `and ${moved - moods.length} more`);
  return html("div.moods.private", moods.map(button), more);
}

export function turnElement({ id, player, command, passages, moods, moved }) {
  const isAnothers = player && player !== store.world.player.id;
  const isPlain = command === "scene" || (passages.length > 0 && restates(passages[0], command));
  const parts = passages.map(passageElement);
  // A mind moves before its owner answers.
  const answer = passages.findIndex((passage) => passage.speaker);
  if (moved) parts.splice(answer < 0 ? parts.length : answer, 0, moodsElement(moods, moved, id));
  const cause = isAnothers ? commandElement(`${player}: ${command}`) : !isPlain && commandElement(command);
  return html("article.turn", cause, parts);
}
