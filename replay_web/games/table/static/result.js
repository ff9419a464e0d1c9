/** The end of a game: the winning hand counted, the match's score, and what comes next. */
import { api } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { scoreSheet } from "../../../ui/static/score.js";
import { attempt } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";
import { createBoard, resultSeal } from "../../../ui/static/board.js";
import { goTo } from "../../../ui/static/taps.js";
import { game, page } from "./connection.js";
import { matchVerdict, scoreTable } from "./match_score.js";
import { followMatch } from "./next_game.js";

/** @import { TableMatch, TableResult } from "openapi" */

const ending = find(".ending");
const onward = el("div", { class: "onward row" });
const call = el("p", { class: "small", role: "status" });
let following = false;

/** @param {TableResult} result */
export function drawResult(result) {
  const { match, record, seat } = game;
  const first = !ending.hasChildNodes();
  if (match?.next && !following) {
    following = true;
    fill(call, t("The next game is waiting."));
    const amongFriends = game.players.filter((player) => !player.bot).length > 1;
    if (seat !== null && !game.players[seat].gone && amongFriends) followMatch(match.next, call);
  }
  fill(
    onward,
    call,
    record &&
      el(
        "a",
        { class: "button large", href: `/records/${record}?review=${seat}` },
        icon("chart"),
        t("Review the game"),
      ),
    page.back && el("a", { class: "button primary large", href: page.back }, t("Go back")),
    match &&
      (seat === null
        ? match.next && el("a", { class: "button primary large", href: `/play/${match.next}` }, t("Next game"))
        : nextButton(match)),
    !match && !page.back && el("a", { class: "button primary large", href: "/play" }, t("Open a table")),
  );
  if (!first) return;
  const board = createBoard({ sentence: false });
  board.draw(result.board);
  const head = headline(result);
  fill(
    ending,
    head,
    result.score && el("div", { class: "panel" }, scoreSheet(result.score)),
    el(
      "div",
      { class: "stack" },
      match && el("div", { class: "panel" }, el("h3", {}, t("Match score")), scoreTable(match)),
      board.element,
      result.seed !== null && el("p", { class: "muted small" }, t("Seed: {seed}", { seed: result.seed })),
    ),
    onward,
  );
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  head.focus({ preventScroll: true });
}

/** @param {TableResult} result */
function headline({ winner, fed_by, score }) {
  const names = game.players.map((player) => player.name);
  const lines = [];
  if (score) lines.push(plural("{hu} 胡 for {n} point", "{hu} 胡 for {n} points", score.points ?? 0, { hu: score.hu }));
  else lines.push(t("The wall ran out."));
  if (fed_by !== null) lines.push(t("On {name}'s discard", { name: names[fed_by] }));
  const title =
    winner === null
      ? t("Nobody wins this game")
      : winner === game.seat
        ? t("You win!")
        : t("{name} wins", { name: names[winner] });
  return el(
    "div",
    { class: "verdict felt", tabindex: -1 },
    el(
      "a",
      { class: "button quiet square", href: page.back ?? "/play", "aria-label": t("Step away from the table") },
      icon("left"),
    ),
    el("span", { "aria-hidden": "true" }, resultSeal(winner !== null)),
    el("div", {}, el("h2", {}, title), el("p", {}, lines.join(" · ")), game.match && matchVerdict(game.match)),
  );
}

/** @param {TableMatch} match */
function nextButton(match) {
  const onclick = () =>
    attempt(button, async () => {
      const next = await api("POST /tables/{table_id}/next", { table_id: page.id });
      goTo(`/play/${next.id}`, { replace: true });
    });
  /** @type {HTMLElement} */
  const button = el(
    "button",
    { class: "button primary large", type: "button", onclick },
    match.game === match.games ? t("New match") : t("Next game"),
  );
  return button;
}
