/** The review's tab in the viewer. Nothing of a review is fetched or shown until it is asked for. */
import { ApiError, api } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { progress } from "../../../ui/static/progress.js";
import { t } from "../../../ui/static/words.js";
import { addTab, game, go, place, showTab } from "../../viewer/static/replay.js";
import { showReview } from "./panel.js";
import { isOnItsWay, reviewStates } from "./waiting.js";

const panel = el("div", { class: "review stack" });
const query = new URLSearchParams(location.search);
const linkedStep = query.has("review") && query.has("step") ? place.step : null;

/** @type {(title: string, text: string, label: string) => void} */
function invite(title, text, label) {
  go({ reviewed: false });
  const button = el("button", { class: "button primary", type: "button", onclick: ask }, icon("chart"), label);
  fill(panel, el("div", { class: "empty" }, el("h2", {}, title), el("p", {}, text), button));
}

async function ask() {
  showTab("review");
  if (place.reviewed) return;
  go({ reviewed: true });
  const { element, show } = progress(t("Waiting for the coach…"), 0);
  fill(
    panel,
    el(
      "div",
      { class: "empty", role: "status" },
      element,
      el("p", { class: "small" }, t("You can go on replaying meanwhile.")),
    ),
  );
  try {
    let answer = await api("POST /records/{game_id}/review", { game_id: game.id });
    if (isOnItsWay(answer)) panel.scrollIntoView({ block: "nearest" });
    for await (answer of isOnItsWay(answer) ? reviewStates(game.id) : []) {
      if (answer.stage === "running") show(t("The coach is going through the game…"), answer.progress);
    }
    if (!answer.review)
      return invite(t("No review yet"), t("The coach could not finish this review."), t("Ask once more"));
    showReview(panel, answer.review, linkedStep);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    invite(t("No review yet"), error.message, t("Ask once more"));
  }
}

invite(
  t("Which decision cost the game?"),
  t("The coach grades every decision on what you could see, and says why. The review shows how the game ends."),
  t("Review this game"),
);
addTab("review", t("Coach"), panel);
if (query.has("review")) ask();
find("#open-review").addEventListener("click", () => {
  ask();
  (document.querySelector(".review-now") ?? panel).scrollIntoView({ block: "nearest" });
});
