/** In the viewer: open a table at the step that is being watched. */
import { el, find, pageData } from "../../../ui/static/dom.js";
import { openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { game, onChange, place, timeline } from "../../viewer/static/replay.js";
import { openTable } from "./open_table.js";

/** @import { BotLabels } from "openapi" */

const button = find("#play-on", HTMLButtonElement);
onChange(({ step }) => (button.disabled = timeline.steps[step].over));

button.addEventListener("click", () => {
  if (!timeline.complete) {
    const why = t(
      "This is a noted game, with cards that its writer did not see. Playing it needs every hand and the wall, and we do not make cards up.",
    );
    openDialog(t("Play on from here"), el("p", {}, why));
    return;
  }
  const seat = el(
    "select",
    {},
    timeline.names.map((name, value) => el("option", { value, selected: value === place.seat }, name)),
  );
  /** @type {BotLabels} */
  const labels = pageData("play-on-bots");
  const levels = Object.entries(labels);
  const bot = el(
    "select",
    {},
    levels.map(([value, label]) => el("option", { value, selected: value === "greedy" }, label)),
  );
  const onclick = () => {
    const seats = timeline.names.map((_, index) => (index === Number(seat.value) ? "human" : bot.value));
    openTable(start, { seats, help: true, parent: { record: game.id, event: place.step } });
  };
  const start = el("button", { class: "button primary", type: "button", autofocus: true, onclick }, t("Take a seat"));
  openDialog(
    t("Play on from here"),
    el(
      "p",
      { class: "muted" },
      t("The hands and the wall stay as they are at this step. Your game is kept as a branch of this one."),
    ),
    el("label", { class: "field" }, el("span", {}, t("Play in the place of")), seat),
    el("label", { class: "field" }, el("span", {}, t("Opponents")), bot),
    start,
  );
});
