/** The three seats and the middle of the table, as everyone sees them. */
import { card } from "../../../ui/static/cards.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { game, send } from "./connection.js";
import { sound } from "./sounds.js";

/** @typedef {import("./connection.js").Step} Step */

// By how many turns after the near seat each one plays: play goes round to the right.
const SIDES = ["near", "right", "left"];
const HURRY_SECONDS = 5;
const OWN_CALL_MS = 900;
/** @type {Record<string, string>} */
export const CALLS = { dui: "对", zhao: "招", tong: "统", fan: "泛", win: "和" };

/** @param {number} seat */
const sideOf = (seat) => SIDES[(seat + SIDES.length - (game.seat ?? 0)) % SIDES.length];

/** @param {import("./connection.js").Position} position */
export function drawPlaces(position) {
  position.seats.forEach(({ melds, discards }, seat) => {
    const place = find(`.place.${sideOf(seat)}`);
    place.setAttribute("aria-label", game.players[seat].name);
    place.dataset.seat = String(seat);
    place.classList.toggle("to-play", seat === position.turn && position.phase !== "claim");
    const laid = melds.map(({ cards, name, face_down }) =>
      el(
        "div",
        { class: face_down ? "laid face-down" : "laid" },
        cards.map((face) => card(face)),
        el("b", {}, name),
      ),
    );
    const thrown = discards.map((face) => card(face));
    if (position.offered && seat === position.turn) thrown.at(-1)?.classList.add("lit");
    const look = JSON.stringify([melds, discards, thrown.at(-1)?.className]);
    const shown = place.querySelector(".shown");
    // Cards that have not changed are left alone, or their pictures would blink.
    const cards =
      shown?.getAttribute("data-look") === look
        ? shown
        : el(
            "div",
            { class: "shown tips", "data-look": look },
            el("div", { class: "melded" }, laid),
            el("div", { class: "thrown", role: "group", "aria-label": t("Discards") }, thrown),
          );
    fill(place, plate(seat), cards, standIn(seat));
  });
  for (const side of SIDES)
    find(`.spot.${side}`).classList.toggle("offered", Boolean(position.offered) && side === sideOf(position.turn));
  fill(find(".stock b"), position.wall);
  const { match, rules_text } = game;
  const number =
    match &&
    (match.games ? t("Game {n} of {games}", { n: match.game, games: match.games }) : t("Game {n}", { n: match.game }));
  fill(find(".standing"), [number, rules_text].filter(Boolean).join(" · "));
  tick();
}

/** @param {number} seat */
function plate(seat) {
  const { name, trustee, gone } = game.players[seat];
  const total = game.match?.payments.length ? game.match.totals[seat] : null;
  return el(
    "div",
    { class: "name-plate" },
    seat === game.dealer && el("span", { class: "zhuang", role: "img", "aria-label": t("Dealer") }, "庄"),
    el("b", {}, name),
    (trustee || gone) && el("span", { class: "state" }, gone ? t("Left the table") : "托管"),
    total !== null && el("span", { class: "total", title: t("Match score") }, t("{n} pts", { n: total })),
    el("span", { class: "clock", role: "timer", hidden: true }),
  );
}

/** @param {number} seat */
function standIn(seat) {
  const onclick = () => send("POST", "stand-in", { seat });
  return el("button", { class: "button stand-in", type: "button", hidden: true, onclick }, t("Let a bot stand in"));
}

/**
 * Put what a seat did in front of it.
 * @param {Step} step
 * @param {boolean} aloud
 */
export function announce({ type, seat, cards, taken_from, text }, aloud) {
  fill(find(".said"), text);
  if (type === "exhausted") fill(find(".spot.near"), el("b", { class: "call drawn" }, "黄庄"));
  if (seat === null || type === "deal") return;
  const spot = find(`.spot.${sideOf(seat)}`);
  if (taken_from !== null) fill(find(`.spot.${sideOf(taken_from)}`));
  if (type === "draw") {
    if (!spot.querySelector(".call")) fill(spot);
    return;
  }
  fill(find(".spot.near"));
  if (type === "discard") fill(spot, card(cards[0]));
  else
    fill(
      spot,
      type === "ready" ? el("span", { class: "quietly" }, t("Pass (过)")) : el("b", { class: "call" }, CALLS[type]),
    );
  // One's own call lies over the wall's count, so it does not stay.
  const call = spot.matches(".near") && spot.querySelector(".call");
  if (call && type !== "win") setTimeout(() => call.remove(), aloud ? OWN_CALL_MS : 0);
  if (aloud && type !== "ready") sound(type === "discard" || type === "win" ? type : "call");
}

export function clearSpots() {
  for (const part of document.querySelectorAll(".spot, .said")) fill(part);
}

/** Count down what the server's clocks have left. */
function tick() {
  const passed = (Date.now() - game.received) / 1000;
  game.players.forEach(({ absent_in }, seat) => {
    const place = find(`.place.${sideOf(seat)}`);
    find(".stand-in", HTMLElement, place).hidden = absent_in === null || absent_in > passed;
    const face = find(".clock", HTMLElement, place);
    const clock = game.clock?.seat === seat ? game.clock : null;
    face.hidden = !clock;
    if (!clock) return;
    const left = Math.max(0, clock.left - passed);
    const seconds = Math.ceil(left);
    if (seat === game.seat && seconds <= HURRY_SECONDS && face.textContent === String(seconds + 1)) sound("tick");
    face.classList.toggle("hurry", seconds <= HURRY_SECONDS);
    face.style.setProperty("--left", String(left / clock.limit));
    fill(face, seconds);
  });
}
setInterval(() => document.querySelector(".name-plate") && tick(), 250);
