/** One deal for everyone, on the projector: who has finished, the results, and where the room split. */
import { api } from "../../../ui/static/api.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { drawResults, drawSplit, splitBoard, splitChoices } from "../../classes/static/deal_comparison.js";
import { fit } from "./fit.js";

/** @import { DealComparison, LiveDeal, LivePlayer, ProjectorState } from "openapi" */

/** A table sends the room no news. */
const POLL_MS = 2000;
/** More could not be read from the back row. The bars on the cards show the rest. */
const CHOICES = 4;

/** @type {(part: string, content: HTMLElement) => HTMLElement} */
const box = (part, content) => el("div", { class: `live-fit live-${part}` }, content);

/**
 * @param {HTMLElement} container
 * @param {ProjectorState} first
 */
export function projectedDeal(container, first) {
  let state = first;
  let drawn = "";
  let asked = 0;
  let timer = 0;

  async function load() {
    clearTimeout(timer);
    const mine = ++asked;
    const deal = await api("GET /live/{room_id}/deal", { room_id: state.id }).catch(() => null);
    if (mine !== asked) return;
    if (!deal?.comparison) timer = setTimeout(load, POLL_MS);
    const key = JSON.stringify([deal, state.activity.phase, state.ended]);
    if (!deal || key === drawn) return;
    drawn = key;
    const boxes = screen(state, deal);
    fill(container, boxes);
    boxes.forEach(fit);
  }

  fill(container);
  load();
  return {
    /** @param {ProjectorState} later */
    update(later) {
      state = later;
      load();
    },
    close() {
      asked += 1;
      clearTimeout(timer);
    },
  };
}

/**
 * @param {ProjectorState} state
 * @param {LiveDeal} deal
 */
function screen(state, { players, comparison }) {
  if (!comparison) return [box("main", whoHasFinished(state, players))];
  const { split } = comparison;
  if (state.activity.phase === "running" || !split) return [box("main", results(state, comparison))];
  const position = el("div", { class: "step live-step" }, el("div", { class: "step-body" }, splitBoard(split)));
  return [box("main", position), box("side", splitChoices(split, true, CHOICES))];
}

/**
 * @param {ProjectorState} state
 * @param {DealComparison} comparison
 */
function results({ activity }, comparison) {
  return el(
    "div",
    { class: "live-deal" },
    el("h2", {}, comparison.results.length ? t("The same cards, and how they ended") : t("Nobody played this deal.")),
    drawResults(comparison.results),
    activity.phase === "over" && comparison.results.length > 0 && drawSplit(null),
  );
}

/**
 * @param {ProjectorState} state
 * @param {LivePlayer[]} players
 */
function whoHasFinished({ id: room_id, leaderboard }, players) {
  const n = players.filter((player) => player.state === "finished").length;
  const looks = {
    finished: ["good", "check", t("Finished")],
    playing: ["info", "cards", t("Still playing")],
    waiting: ["", "clock", t("Not started")],
  };
  const tiles = players.map(({ name, state }) => {
    const [tone, symbol, label] = looks[state];
    return el("li", { class: tone, title: label }, icon(symbol), name, el("span", { class: "visually-hidden" }, label));
  });
  const body = { leaderboard: !leaderboard };
  const onclick = () => attempt(names, () => api("PATCH /live/{room_id}", { room_id, body }));
  /** @type {HTMLElement} */
  const names = el(
    "button",
    { class: "button quiet small", type: "button", onclick },
    leaderboard ? t("Hide names") : t("Show names"),
  );
  return el(
    "div",
    { class: "live-deal" },
    el("h2", { role: "status" }, t("{n} of {all} finished", { n, all: players.length })),
    el("ul", { class: "live-players" }, tiles),
    el("p", { class: "muted small" }, t("Everyone has the same cards and the same bots."), " ", names),
  );
}
