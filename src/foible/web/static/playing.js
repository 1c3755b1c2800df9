// Plays one command, and shows it as it happens.

import { stream } from "./api.js";
import { byId, failure, html, waiting } from "./dom.js";
import { showCost } from "./prompt.js";
import { company, follow, on, store, tell } from "./store.js";
import { append, keepAtEnd } from "./talk.js";
import { commandElement, moodsElement, passageElement, restates } from "./turn.js";

const MOODS_SHOWN = 4;
let stopper = null;

class LiveTurn {
  #moods = new Map();
  #moodsElement = null;
  #command;
  #speaker = "";
  #words = null;
  #pause = waiting("");

  constructor(command) {
    this.element = html("article.turn.news.live", commandElement(command), this.#pause);
    this.#command = command;
    this.element.classList.toggle("private", /^why\s[^?!,]+$/i.test(command) && store.showsMinds);
    append(this.element);
  }

  passage(passage) {
    if (passage.speaker && passage.speaker === this.#speaker) {
      this.#words.append(passage.text);
    } else {
      const element = passageElement(passage);
      if (restates(passage, this.#command)) this.element.querySelector(".command")?.remove();
      this.#pause.before(element);
      [this.#speaker, this.#words] = [passage.speaker, element.querySelector("p")];
      if (passage.speaker) follow(passage.speaker);
    }
  }

  feeling(feeling) {
    this.#moods.set(feeling.character, feeling);
    const element = moodsElement([...this.#moods.values()].slice(0, MOODS_SHOWN), this.#moods.size);
    if (this.#moodsElement) this.#moodsElement.replaceWith(element);
    else this.#pause.before(element);
    this.#moodsElement = element;
    tell("feeling", feeling);
  }

  /** A saved turn is drawn again from the history, which alone knows what a retry has replaced. */
  finish(turn) {
    this.#close();
    this.element.classList.toggle("refused", !turn.ok);
    this.element.classList.toggle("superseded", turn.id !== null);
    byId("announcer").textContent = turn.text;
  }

  /** Nothing of a failed turn is saved, so none of it stays in sight. */
  fail(error) {
    this.#close();
    const stopped = error.name === "AbortError";
    const cause = stopped ? html("p.empty", "Stopped.") : failure(error);
    this.element.replaceChildren(commandElement(this.#command), cause);
    this.element.classList.add("failed");
  }

  #close() {
    this.#pause.remove();
    this.element.classList.remove("live");
  }
}

async function play(command) {
  if (store.isPlaying || !store.world) return;
  for (const failed of document.querySelectorAll(".turn.failed")) failed.remove();
  const addressed = company().find(({ id }) => command.toLowerCase().includes(` to ${id}:`));
  if (addressed) follow(addressed.id);
  const [live, began] = [new LiveTurn(command), performance.now()];
  stopper = new AbortController();
  store.isPlaying = true;
  tell("playing");
  try {
    let turn = null;
    for await (const [name, news] of stream("api/commands/stream", { command }, stopper.signal)) {
      if (name === "turn") turn = news;
      else live[name]?.(news);
      keepAtEnd();
    }
    if (!turn) throw new Error("The answer was cut short.");
    live.finish(turn);
    showCost(turn, (performance.now() - began) / 1000);
  } catch (error) {
    live.fail(error);
    tell("unplayed", command);
  }
  tell("settled");
  await tell("refresh");
  store.isPlaying = false;
  tell("played");
}

on("play", play);
on("minds", () => (byId("announcer").textContent = ""));
on("stop", () => stopper?.abort());
