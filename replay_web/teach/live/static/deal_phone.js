/** One deal for everyone, on a phone: to the table, and afterwards its own game beside the room's. */
import { api } from "../../../ui/static/api.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { drawResults, drawSplit } from "../../classes/static/deal_comparison.js";
import { goToTable, hasSteppedAway, whereIs } from "./table_trips.js";
import { wayOut } from "./way_out.js";

/** @import { PhoneState } from "openapi" */

const RETRY_MS = 2000;

/**
 * @param {HTMLElement} container
 * @param {PhoneState} first
 */
export function phoneDeal(container, first) {
  let shown = "";
  let timer = 0;

  /** @param {PhoneState} state */
  async function update(state) {
    const key = [whereIs(state), state.leaderboard].join();
    if (key === shown) return;
    shown = key;
    clearTimeout(timer);
    const playing = state.activity.phase === "running" && state.activity.place === 0 && !state.ended;
    const content = await (playing ? toTable(state) : afterwards(state)).catch(() => null);
    if (key !== shown) return;
    if (content) return fill(container, content);
    shown = "";
    timer = setTimeout(update, RETRY_MS, state);
  }

  fill(container, el("p", { class: "empty loading" }, t("Laying out the cards…")));
  update(first);
  return {
    update,
    close() {
      shown = "closed";
      clearTimeout(timer);
    },
  };
}

/** Whoever has stepped away from the table is not dragged back to it. @param {PhoneState} state */
async function toTable(state) {
  const sit = () => api("POST /live/{room_id}/deal/table", { room_id: state.id });
  const { id, finished } = await sit();
  if (finished)
    return el(
      "div",
      { class: "empty live-interlude" },
      icon("check"),
      el("h2", {}, t("You have finished")),
      el("p", {}, t("Keep the cards to yourself until the others have too.")),
    );
  if (!hasSteppedAway(state)) goToTable(state, id);
  const onclick = () => attempt(button, async () => goToTable(state, (await sit()).id));
  /** @type {HTMLElement} */
  const button = el("button", { class: "button primary large", type: "button", onclick }, t("To my table"));
  return el("div", { class: "empty live-interlude" }, icon("cards"), el("h2", {}, t("The room is playing")), button);
}

/** @param {PhoneState} state */
async function afterwards({ id: room_id, activity, ended, homework_url }) {
  const { result, choice, comparison } = await api("GET /live/{room_id}/deal/own", { room_id });
  const atSplit = activity.phase === "over" && comparison?.split;
  const own = atSplit && choice ? t("You chose: {choice}", { choice }) : result && t("Your game: {result}", { result });
  return el(
    "div",
    { class: "stack" },
    ended && el("p", { class: "notice info row spread" }, t("This live class has ended."), wayOut(homework_url)),
    el("h2", {}, own || t("You did not play this deal.")),
    comparison && (atSplit ? drawSplit(atSplit) : drawResults(comparison.results)),
  );
}
