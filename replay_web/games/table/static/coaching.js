/** The live count, the waits, hints and "why can't I win?". */
import { api } from "../../../ui/static/api.js";
import { card } from "../../../ui/static/cards.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { planSheet } from "../../../ui/static/plans.js";
import { scoreSheet } from "../../../ui/static/score.js";
import { withTerms } from "../../../ui/static/terms.js";
import { attempt, openDialog } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";
import { game, page } from "./connection.js";
import * as hand from "./hand.js";
import { CALLS, fitTable } from "./table_board.js";

/** @import { LiveCount, ReadyOption, TableHelpQuestion } from "openapi" */

const table = find(".live");
const strip = find(".count");
const note = find(".advice");
/** @type {LiveCount | null} As of the last position that was shown. */
let live = null;

export function drawCount() {
  live = game.help?.live ?? null;
  // A complete hand stays 听牌 whatever is thrown, so the mark would cover every card.
  hand.mark("ready", live?.distance ? live.ready.map((way) => way.discard) : []);
  drawStrip();
}
hand.events.addEventListener("picked", drawStrip);

function drawStrip() {
  if (!live) return fill(strip);
  const { count, distance, ready } = live;
  const onclick = () => openDialog(t("Your 胡 so far"), scoreSheet(count, { rules: game.rules }));
  const tally = el(
    "button",
    { class: count.hu >= count.min_hu ? "tally enough" : "tally", type: "button", onclick },
    el("b", {}, count.hu),
    " ",
    count.hu < count.min_hu ? t("胡, {short} short", { short: count.min_hu - count.hu }) : t("胡, enough"),
  );
  const way = ready.find(({ discard }) => hand.picked && discard === hand.faceOf(hand.picked)) ?? ready[0];
  const distanceText =
    distance === null ? t("No win is in reach") : plural("{n} card from a win", "{n} cards from a win", distance);
  const why = el(
    "button",
    { class: "why", type: "button", "aria-label": t("Why can't I win?"), onclick: () => ask("why", why) },
    icon("help"),
    !way && el("span", {}, t("Why can't I win?")),
  );
  const remark = distance === 0 ? completeText() : !hand.picked && way && meldInsteadOf(way.discard);
  const progress =
    way && distance && !remark
      ? el("button", { class: "waits tips", type: "button", onclick: () => showAllWaits(ready) }, waits(way))
      : el("span", { class: "grow" }, remark || distanceText);
  fill(strip, tally, progress, why);
}

function completeText() {
  const types = game.actions.map((action) => action.type);
  return types.includes("discard") && !types.includes("win")
    ? t("Complete, but a win needs a draw")
    : t("The hand is complete");
}

/** The strip must not seem to advise throwing a card that makes a 统 or a 泛. @param {string | null} discard */
function meldInsteadOf(discard) {
  const meld = game.actions.find(
    (action) => (action.type === "tong" || action.type === "fan") && action.cards.some((face) => face === discard),
  );
  return meld && t("{card} can make a {call}", { card: discard ?? "", call: CALLS[meld.type] });
}

/** @param {ReadyOption} way */
function waits({ discard, waits }) {
  const cards = waits.map((wait) =>
    el(
      "span",
      { class: "wait" },
      card(wait.card),
      el("span", {}, `×${wait.left}`, el("br"), t("{hu} 胡", { hu: wait.hu })),
    ),
  );
  return [el("span", {}, discard ? t("Throw {card} for", { card: discard }) : t("Waiting for")), ...cards];
}

/** @param {ReadyOption[]} ready */
function showAllWaits(ready) {
  const ways = ready.map((way) => el("div", { class: "waits tips" }, waits(way)));
  openDialog(
    t("Waiting for"),
    ...ways,
    el("p", { class: "muted small" }, t("Beside each card: how many are unseen, and the 胡 of a win on it.")),
  );
}

/**
 * @param {TableHelpQuestion["ask"]} kind
 * @param {Element | null} button
 */
export async function ask(kind, button) {
  const { version } = game;
  const advice = await attempt(button, () =>
    api("POST /tables/{table_id}/help", { table_id: page.id, body: { ask: kind } }),
  );
  if (!advice || version !== game.version) return;
  clearAdvice();
  const close = el(
    "button",
    { class: "button quiet square", type: "button", "aria-label": t("Close"), onclick: clearAdvice },
    icon("close"),
  );
  const words = el("p", {}, el("b", {}, advice.name ?? t("Why can't I win?")), withTerms(advice.text));
  fill(note, el("div", { tabindex: 0 }, el("div", { class: "advice-words" }, close, words), planSheet(advice.plans)));
  table.dataset.advice = advice.plans?.length ? "plans" : "words";
  table.style.setProperty("--advice-height", `${note.firstElementChild?.scrollHeight}px`);
  fitTable();
  hand.mark("advised", advice.action?.type === "discard" ? [advice.action.card] : []);
  document.querySelector(`.choices [data-action="${advice.action?.type}"]`)?.classList.add("advised");
}

export function clearAdvice() {
  fill(note);
  delete table.dataset.advice;
  fitTable();
  for (const advised of document.querySelectorAll(".advised")) advised.classList.remove("advised");
}
