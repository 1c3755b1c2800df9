// Says how near the model is to answering, and lets it read ahead while the player does.

import { get, inTurn, post } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { on, store } from "./store.js";
import { asSentence } from "./words.js";

const DOING = {
  downloading: "Downloading the model, this once.",
  converting: "Preparing the model, this once.",
  loading: "Loading the model.",
};
const MILLISECONDS_BETWEEN_LOOKS = 600;
const banner = byId("model");
let timer = 0;
let shown = "";

const megabytes = (bytes) => Math.round(bytes / 1e6).toLocaleString("en");

function draw({ stage, message, done, total }) {
  banner.hidden = !(stage in DOING || stage === "failed");
  banner.classList.toggle("failed", stage === "failed");
  // A screen reader speaks the banner each time that it is filled.
  const news = stage === "failed" ? message : stage;
  if (shown !== news) {
    shown = news;
    const again = html("button", { onclick: () => (warm(), setTimeout(look, 200)) }, "Try again");
    fill(
      banner,
      stage === "failed"
        ? [html("b", "The model could not start."), html("span", asSentence(message)), again]
        : [
            html("b", DOING[stage]),
            html("progress", { "aria-label": DOING[stage] }),
            html("span.amount", { "aria-hidden": true }),
            html("span.hint", "Look around meanwhile: only replies need it."),
          ],
    );
  }
  if (total && stage in DOING) {
    banner.querySelector("progress").value = done / total;
    banner.querySelector(".amount").textContent = `${megabytes(done)} of ${megabytes(total)} MB`;
  }
}

async function look() {
  const status = await get("api/model").catch(() => null);
  clearTimeout(timer);
  if (!status) return;
  draw(status);
  const isSettled = status.stage === "ready" || (status.stage === "failed" && !store.isPlaying);
  if (!isSettled) timer = setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
}

// The banner tells of a failure, and so would the next reply.
const warm = inTurn(() => post("page/warm").catch(() => {}));

on("world playing", () => void look());
on("played", () => void (banner.hidden && warm()));
