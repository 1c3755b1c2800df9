// How one turn reads: what the player did, whom it moved, and what came of it.

import { html } from "./dom.js";
import { company, follow, goTo, store } from "./store.js";
import { unwrapped } from "./words.js";

const SPEECH = /^(?:(talk|whisper) to ([^:]{1,80}):|say(?! to\b))\s*(?<=[\s:])(\S.*)$/is;
const hasColumns = (text) => /\S {3,}\S|\n {2,}\S/.test(text);

const speech = (who, words, isOwn) =>
  html("div.speech", { ".own": isOwn }, html("span.label", who), html("p", { dir: "auto" }, words));

export function commandElement(command) {
  const [, verb = "", whom, words] = SPEECH.exec(command) ?? [];
  if (words) {
    const name = company().find(({ id }) => id === whom)?.name ?? whom;
    return speech(whom ? `You, ${/^w/i.test(verb) ? "whispering " : ""}to ${name}` : "You", words, true);
  }
  return html("p.command", { dir: "auto" }, command);
}

export function passageElement({ text, speaker, name }) {
  if (speaker) return speech(name, text);
  return hasColumns(text) ? html("pre", text) : html("p.narration", { dir: "auto" }, unwrapped(text));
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
  const isNarrated = /^event\s/i.test(command) && passages.length > 0;
  const isAnothers = player && player !== store.world.player.id;
  const cause = isAnothers ? html("p.command", `${player}: ${command}`) : commandElement(command);
  const parts = passages.map(passageElement);
  if (isNarrated) parts[0].classList.add("event");
  // A mind moves before its owner answers.
  const answer = passages.findIndex((passage) => passage.speaker);
  if (moved) parts.splice(answer < 0 ? parts.length : answer, 0, moodsElement(moods, moved, id));
  return html("article.turn", !isNarrated && command !== "scene" && cause, parts);
}
