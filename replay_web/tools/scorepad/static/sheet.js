/** Drawing what is written on a pad: the totals, and the table of games. */
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { plural, t } from "../../../ui/static/words.js";

/** @import { PadState } from "openapi" */

/** @param {number} points */
const withMinus = (points) => String(points).replace("-", "−");

/** @param {PadState} pad @param {(index: number) => void} [correct] For its owner. */
export function drawSheet(pad, correct) {
  fill(find("#title"), pad.title || t("Score pad"));
  fill(find("#pad-rules"), pad.rules_text);
  find("#pad-rules", HTMLAnchorElement).href = `/rules?${pad.rules_query}`;
  fill(find("#pad-match"), pad.match_text);
  fill(
    find("#totals"),
    pad.players.map((_, seat) => total(pad, seat)),
  );
  find("#totals").classList.toggle("four", pad.players.length === 4);
  if (!pad.games.length)
    return fill(find("#games"), el("p", { class: "muted center" }, t("No game has been written down yet.")));
  const names = pad.players.map((name) => el("th", { scope: "col" }, el("span", { class: "pad-name" }, name)));
  const fix = correct && el("th", { class: "pad-fix" }, el("span", { class: "visually-hidden" }, t("Corrections")));
  const head = el("tr", {}, el("th", { scope: "col" }, t("No.")), names, fix);
  const rows = pad.games.map((_, index) => gameRow(pad, index, correct)).reverse();
  fill(find("#games"), el("table", { class: "data pad-games" }, el("thead", {}, head), el("tbody", {}, rows)));
}

/** @param {PadState} pad @param {number} seat */
function total(pad, seat) {
  return el(
    "div",
    {},
    el("span", { class: "pad-name" }, pad.players[seat]),
    el("b", {}, withMinus(pad.totals[seat])),
    el("span", { class: "muted small" }, plural("{n} game won", "{n} games won", pad.wins[seat])),
    seat === pad.next_dealer && el("span", { class: "badge warn" }, t("Deals next")),
    seat === pad.next_resting && el("span", { class: "badge" }, t("Rests next")),
  );
}

/** @param {PadState} pad @param {number} index @param {(index: number) => void} [correct] */
function gameRow(pad, index, correct) {
  const line = pad.lines[index];
  const game = pad.games[index];
  /** @param {number} change @param {number} seat */
  const cell = (change, seat) =>
    el(
      "td",
      { class: seat === game.winner ? "won" : seat === line.resting && "rested" },
      el("b", {}, change > 0 ? `+${change}` : change ? withMinus(change) : "·"),
      el(
        "small",
        {},
        [
          seat === line.dealer && t("dealer"),
          seat === line.resting && t("rested"),
          seat === game.winner && t("{hu} 胡", { hu: game.hu ?? 0 }),
          seat === game.fed_by && "点炮",
        ]
          .filter(Boolean)
          .join(" · "),
      ),
    );
  const label = t("Correct game {n}", { n: index + 1 });
  const fix = el(
    "button",
    { class: "button quiet square", "aria-label": label, onclick: () => correct?.(index) },
    icon("edit"),
  );
  const [name, rester] = [line.dealer, line.resting ?? -1].map((person) => pad.players[person]);
  const seating = rester && el("small", {}, t("{name} deals, {rester} rests", { name, rester }));
  const drawn = el("td", { colspan: pad.players.length, class: "muted" }, t("Drawn (黄庄)"), seating);
  const opens = {
    class: "pad-record",
    href: `/records/${game.record}`,
    "aria-label": t("Replay game {n}", { n: index + 1 }),
  };
  const number = pad.open_records.includes(game.record ?? "") ? el("a", opens, index + 1, icon("play")) : index + 1;
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, number),
    game.winner === null ? drawn : line.changes.map(cell),
    correct && el("td", {}, fix),
  );
}
