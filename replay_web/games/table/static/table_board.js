/** Puts the live game on the shared board: each position, the players' status, and their last moves. */
import { createBoard, resultSeal, seal } from "../../../ui/static/board.js";
import { fitBoard } from "../../../ui/static/board_fit.js";
import { card } from "../../../ui/static/cards.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { plural, t } from "../../../ui/static/words.js";
import { game, isConnected, receivedAt, requestStandIn } from "./connection.js";
import { sound } from "./sounds.js";
import { speakStep } from "./speech.js";

/** @import { TablePlayer, TablePosition, TableStep } from "openapi" */
/** @import { PlayerStatus } from "../../../ui/static/board_live.js" */

const OWN_CALL_MS = 900;
/** @type {Record<string, string>} What a player calls out for each type of action. */
export const CALLS = { dui: "对", zhao: "招", tong: "统", fan: "泛", win: "和" };

const board = createBoard({ ownHand: find(".own-hand", HTMLElement) });
const table = find(".live");
find(".live .bar").after(board.element);
/** Size the melds and discards to the room that is left. */
export const fitTable = fitBoard(table, ".seat, .kit, .choices, .count");

/** A spectator, and whoever rests, watches from the first seat. */
const nearSeat = () => game.seat ?? 0;

/** @param {TablePosition} position */
export function drawBoard({ phase, turn, wall, offered, seats }) {
  board.draw(
    {
      seat: nearSeat(),
      names: seats.map((_, seat) => game.players[seat].label),
      bots: seats.map((_, seat) => game.players[seat].look),
      dealer: game.dealer,
      min_hu: game.rules.min_hu,
      // Who is deciding on a discard is secret, so then no seat is marked.
      turn: phase === "claim" ? null : turn,
      wall,
      winner: null,
      over: false,
      text: null,
      moved: offered ? { seat: turn, zone: "discards", cards: [offered] } : null,
      seats: seats.map(({ count, melds, discards }) => ({
        count,
        melds,
        discards,
        piles: null,
        hu: null,
        main_jing: null,
      })),
    },
    { players: game.players.map(statusOf) },
  );
  table.classList.toggle("for-two", seats.length === 2);
  table.style.setProperty("--own-melds", String(seats[nearSeat()].melds.length));
  const { match, rules_text } = game;
  const number =
    match &&
    (match.games ? t("Game {n} of {games}", { n: match.game, games: match.games }) : t("Game {n}", { n: match.game }));
  fill(find(".standing"), [number, whoRests(), rules_text].filter(Boolean).join(" · "));
}

/**
 * From the earlier games only: this one's would tell its end while its last moves are still being shown.
 * @param {number} index Of one of `players`.
 */
function pointsOf(index) {
  const earlier = game.match?.payments.slice(0, game.match.game - 1) ?? [];
  const total = earlier.reduce((sum, paid) => sum + (paid[index] ?? 0), 0);
  return earlier.length && plural("{n} pt", "{n} pts", total);
}

/** The 歇家 has no plate on the board, so their points are given here. */
function whoRests() {
  const index = game.seats.length;
  if (index === game.players.length) return null;
  const [name, points] = [game.players[index].label, pointsOf(index)];
  if (index === game.player) return points ? t("You rest ({points})", { points }) : t("You rest");
  return points ? t("{name} rests ({points})", { name, points }) : t("{name} rests", { name });
}

/**
 * @param {TablePlayer} player
 * @param {number} seat
 * @returns {PlayerStatus}
 */
function statusOf({ trustee, gone, absent_in }, seat) {
  const { clock } = game;
  /** @type {PlayerStatus} */
  const status = { badges: [] };
  if (trustee || gone) status.badges.push({ text: gone ? t("Left the table") : "托管" });
  const points = pointsOf(seat);
  if (points) status.badges.push({ text: points, title: t("Match score") });
  // Without the server nobody knows the time: the move may have been made, or the clocks stopped.
  if (!isConnected()) return status;
  if (clock?.seat === seat) {
    const onhurry = seat === game.seat ? () => sound("tick") : undefined;
    status.clock = { endsAt: receivedAt + clock.left * 1000, seconds: clock.limit, onhurry };
  }
  if (absent_in !== null) {
    const onclick = () => requestStandIn({ seat });
    status.standIn = { from: receivedAt + absent_in * 1000, label: t("Let a bot stand in"), onclick };
  }
  return status;
}

/**
 * Say what happened in a step, and show the discard or the call in front of its seat.
 * @param {TableStep} step
 * @param {boolean} aloud False for a step that is skipped over, which makes no sound.
 */
export function announce(step, aloud) {
  const { type, seat, cards, taken_from, text } = step;
  if (aloud) speakStep(step);
  board.tell(text);
  if (type === "exhausted") fill(board.spot(nearSeat()), resultSeal(false));
  if (seat === null || type === "deal") return;
  const spot = board.spot(seat);
  if (taken_from !== null) fill(board.spot(taken_from));
  // The near seat's discard covers the wall's count, so it goes as soon as nobody can claim it.
  board.spot(nearSeat()).querySelector(".card")?.remove();
  if (type === "draw") {
    if (!spot.querySelector(".seal")) fill(spot);
    return;
  }
  fill(board.spot(nearSeat()));
  if (type === "discard") fill(spot, card(cards[0]));
  else if (type === "ready") fill(spot, seat !== nearSeat() && el("span", { class: "passed" }, t("Pass (过)")));
  else {
    const call = seal(CALLS[type]);
    fill(spot, call);
    // The near seat's call covers the wall's count, so it does not stay.
    if (seat === nearSeat() && type !== "win") setTimeout(() => call.remove(), aloud ? OWN_CALL_MS : 0);
  }
  if (aloud && type !== "ready") sound(type === "discard" || type === "win" ? type : "call");
}

/**
 * Show a set phrase at its speaker's seat. The middle tells it too, for screen readers and for whoever rests.
 * @param {number} index Of one of `players`.
 * @param {string} phrase
 * @param {string} withName
 */
export function showPhrase(index, phrase, withName) {
  board.tell(withName);
  if (index < game.seats.length) board.say(index, phrase);
}

export function clearAnnouncements() {
  board.tell("");
  for (const seat of game.seats.keys()) fill(board.spot(seat));
}
