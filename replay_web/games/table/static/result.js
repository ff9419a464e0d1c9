/** The end of a game: the winning hand counted, the match's score, and what comes next. */
import { api } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { scoreSheet } from "../../../ui/static/score.js";
import { attempt } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";
import { createBoard, resultSeal } from "../../../ui/static/board.js";
import { goTo } from "../../../ui/static/taps.js";
import { game, page } from "./connection.js";

/** @import { TableMatch, TableResult } from "openapi" */

const ending = find(".ending");
const onward = el("div", { class: "onward row" });

/** @param {TableResult} result */
export function drawResult(result) {
  const { match, record, seat } = game;
  const first = !ending.hasChildNodes();
  fill(
    onward,
    match?.next && el("p", { class: "small", role: "status" }, t("The next game is waiting.")),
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
    el("div", {}, el("h2", {}, title), el("p", {}, lines.join(" · ")), matchWinners(names)),
  );
}

/** @param {string[]} names */
function matchWinners(names) {
  const { match } = game;
  if (!match || match.game !== match.games) return null;
  const ahead = names.filter((_, seat) => match.totals[seat] === Math.max(...match.totals));
  return el(
    "p",
    {},
    ahead.length > 1 ? t("The match ends in a tie.") : t("{name} wins the match.", { name: ahead[0] }),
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

/** @param {TableMatch} match */
export function scoreTable({ payments, totals }) {
  /** @type {(label: string, cells: (string | number)[], tag: "td" | "th") => HTMLElement} */
  const row = (label, cells, tag) =>
    el(
      "tr",
      {},
      el("th", {}, label),
      cells.map((cell) => el(tag, { class: "number" }, cell)),
    );
  const signed = (/** @type {number} */ n) => (n > 0 ? `+${n}` : n || "–");
  return el(
    "table",
    { class: "data match-score" },
    el(
      "thead",
      {},
      row(
        t("Game no."),
        game.players.map((player) => player.name),
        "th",
      ),
    ),
    el(
      "tbody",
      {},
      payments.map((paid, index) => row(String(index + 1), paid.map(signed), "td")),
    ),
    el("tfoot", {}, row(t("Total"), totals, "td")),
  );
}
