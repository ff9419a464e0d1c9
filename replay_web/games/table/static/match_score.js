/** The match's score sheet. It has a column for each person, those who have left too. */
import { playerName } from "../../../ui/static/bots.js";
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { game, page } from "./connection.js";

/** @import { TableMatch } from "openapi" */

/** The indexes of `players` in their order round the table, which stays while their seats change. */
export const byChair = () => [...game.players.keys()].sort((a, b) => game.players[a].chair - game.players[b].chair);

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : String(points));

/** @param {TableMatch} match */
function columns({ payments, totals, departed }) {
  const seated = byChair().map((seat) => ({
    name: game.players[seat].label,
    look: game.players[seat].look,
    own: seat === game.player,
    points: payments.map((paid) => paid[seat]),
    total: totals[seat],
    left: false,
  }));
  return [...seated, ...departed.map((player) => ({ ...player, look: null, own: false, left: true }))];
}

/**
 * The score sheet, and under it who deals and who pays.
 * @param {TableMatch} match
 */
export const scoreSection = (match) => [
  scoreTable(match),
  el("p", { class: "match-terms muted small" }, page.match_text),
];

/** @param {TableMatch} match */
function scoreTable(match) {
  const players = columns(match);
  /** @type {(label: string, cells: import("../../../ui/static/dom.js").Child[], tag: "td" | "th") => HTMLElement} */
  const row = (label, cells, tag) =>
    el(
      "tr",
      {},
      el("th", {}, label),
      cells.map((cell) => el(tag, { class: "number" }, cell)),
    );
  const entry = (/** @type {number | null} */ n) => (n === null ? t("rested") : n ? signed(n) : "–");
  const names = players.map(({ name, look, left }) =>
    el("span", {}, playerName(name, look), left && el("small", {}, t("(has left)"))),
  );
  const games = match.payments.map((_, index) => players.map(({ points }) => entry(points[index])));
  const totals = players.map(({ total }) => total);
  return el(
    "table",
    { class: "data match-score" },
    el("thead", {}, row(t("Game no."), names, "th")),
    el(
      "tbody",
      {},
      games.map((cells, index) => row(String(index + 1), cells, "td")),
    ),
    el("tfoot", {}, row(t("Total"), totals, "td")),
  );
}

/**
 * Who has won the match, after its last game.
 * @param {TableMatch} match
 */
export function matchVerdict(match) {
  if (match.game !== match.games) return null;
  const players = columns(match);
  const best = Math.max(...players.map(({ total }) => total));
  const [first, second] = players.filter(({ total }) => total === best);
  if (second) return el("p", {}, t("The match ends in a tie."));
  return el("p", {}, first.own ? t("You win the match.") : t("{name} wins the match.", { name: first.name }));
}
