/** The page before the deal: who is seated, and the invitation. */
import { standInButton } from "../../../ui/static/board_live.js";
import { playerName } from "../../../ui/static/bots.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { game, leaveTable, page, receivedAt, rejoin, requestStandIn } from "./connection.js";
import { byChair } from "./match_score.js";
import { maySpeak, phraseButton } from "./phrases.js";

/** @import { TablePlayer } from "openapi" */

const lobby = find(".lobby");
const seats = el("ul", { class: "panel chairs", "aria-live": "polite" });
const level = el(
  "select",
  {},
  Object.entries(page.bots).map(([value, label]) => el("option", { value, selected: value === "greedy" }, label)),
);
const levelField = el("label", { class: "row spread small" }, t("Level of a bot that takes a seat"), level);
/** @type {HTMLElement | undefined} Made once, so that its QR code is not loaded again. */
let invite;

export function invitation() {
  return el(
    "div",
    { class: "stack" },
    el(
      "p",
      { class: "center" },
      el("span", { class: "muted small" }, t("The table's code")),
      el("b", { class: "table-code" }, page.spaced_code),
    ),
    shareBox(`/play/join?code=${game.code}`),
  );
}

/** The table's rules, leading to the rule book for them. It opens beside the table, where a game may begin. */
export const rulesLink = () => el("a", { href: page.rule_book, target: "_blank" }, game.rules_text);

export function drawLobby() {
  const room = game.player !== null && game.players.some((player) => player.free);
  if (!invite) {
    /** @param {{currentTarget: HTMLElement}} event */
    const leave = (event) => attempt(event.currentTarget, async () => (await leaveTable()) && goTo("/play"));
    invite = el("div", { class: "panel" }, invitation());
    fill(
      lobby,
      el(
        "div",
        {},
        el("h2", {}, t("The cards are dealt when all are seated")),
        el("p", { class: "muted" }, rulesLink(), " · ", game.timers ? t("With timers") : t("No timers")),
        el("p", { class: "muted small" }, page.match_text),
      ),
      seats,
      levelField,
      invite,
      game.player !== null &&
        el("button", { class: "button quiet", type: "button", onclick: leave }, t("Leave the table")),
    );
  }
  invite.hidden = levelField.hidden = !room;
  const rows = game.players.map(seatRow);
  fill(
    seats,
    byChair().map((index) => rows[index]),
  );
  // By whichever link someone has come to the next game, they are here now.
  if (game.player !== null && !game.players[game.player].ready) rejoin();
}

/**
 * @param {TablePlayer} player
 * @param {number} seat
 */
function seatRow({ label: called, look, free, ready, absent_in }, seat) {
  const onclick = () => requestStandIn({ seat, bot: level.value });
  const label = free ? t("Seat a bot") : t("Let a bot stand in");
  return el(
    "li",
    { class: ready ? "row seated" : "row" },
    icon(ready ? "check" : "clock"),
    el(
      "span",
      { class: "grow" },
      free ? t("Empty seat") : [playerName(called, look), !ready && el("small", {}, t("Still at the last game"))],
    ),
    seat === game.seats.length && el("span", { class: "badge info" }, t("Rests this game")),
    seat === game.player && maySpeak() && phraseButton(),
    absent_in !== null && standInButton({ from: receivedAt + absent_in * 1000, label, onclick }),
  );
}
