/** The review's tab in the viewer. Nothing of a review is fetched or shown until it is asked for. */
import { ApiError, api } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { progress } from "../../../ui/static/progress.js";
import { t } from "../../../ui/static/words.js";
import { addTab, game, showTab } from "../../viewer/static/replay.js";
import { reviewPanel } from "./panel.js";
import { isOnItsWay, reviewStates } from "./waiting.js";

const panel = el("div", { class: "review stack" });
let asked = false;

/** @type {(title: string, text: string, label: string) => void} */
function invite(title, text, label) {
  asked = false;
  const button = el("button", { class: "button primary", type: "button", onclick: ask }, icon("chart"), label);
  fill(panel, el("div", { class: "empty" }, el("h2", {}, title), el("p", {}, text), button));
}

async function ask() {
  showTab("review");
  if (asked) return;
  asked = true;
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
    fill(panel, reviewPanel(answer.review));
    find(".review-now").scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    invite(t("No review yet"), error.message, t("Ask once more"));
  }
}

invite(
  t("Which decision cost the game?"),
  t("The coach grades every decision on what that seat could see, and says why. The review shows how the game ends."),
  t("Review this game"),
);
addTab("review", t("Coach"), panel);
if (new URLSearchParams(location.search).has("review")) ask();
find("#open-review").addEventListener("click", () => {
  ask();
  (document.querySelector(".review-now") ?? panel).scrollIntoView({ block: "nearest" });
});
