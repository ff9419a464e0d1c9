/** Many games of one deal: the results side by side, and the decision on which the room split. */
import { createBoard } from "../../../ui/static/board.js";
import { el } from "../../../ui/static/dom.js";
import { withTerms } from "../../../ui/static/terms.js";
import { t } from "../../../ui/static/words.js";

/** @import { DealComparison, SharedChoice, SharedResult, SplitDecision } from "openapi" */

/**
 * It needs board.css and deal_comparison.css.
 * @param {DealComparison} comparison
 * @param {boolean} [named] False leaves out any names that it has.
 */
export function drawComparison({ results, split }, named = true) {
  return el("div", { class: "compared" }, drawResults(results, named), drawSplit(split, named));
}

/** @param {string[]} names */
const nameList = (names) =>
  names.length > 0 &&
  el(
    "p",
    { class: "compared-names" },
    names.map((name) => el("span", {}, name)),
  );

/**
 * @param {SharedResult[]} results
 * @param {boolean} named
 */
export function drawResults(results, named = true) {
  const tiles = results.map(({ text, detail, tone, count, names }) =>
    el(
      "li",
      { class: tone },
      el("b", { class: "compared-count" }, count),
      el("b", {}, text),
      detail && el("span", {}, detail),
      named && nameList(names),
    ),
  );
  return el("ul", { class: "compared-results", "aria-label": t("The results") }, tiles);
}

/**
 * @param {SplitDecision | null} split
 * @param {boolean} named
 */
export function drawSplit(split, named = true) {
  if (!split) return el("p", { class: "panel empty" }, t("No decision has split the room."));
  const most = Math.max(...split.choices.map((choice) => choice.count));
  const marks = split.choices.flatMap(({ card, count, tone }) =>
    card && count ? [[card, { bar: count / most, label: String(count), tone }]] : [],
  );
  const board = createBoard();
  board.draw(split.board, { marks: Object.fromEntries(marks) });
  return el(
    "section",
    { class: "compared-split" },
    el("div", { class: "compared-board" }, board.element),
    el(
      "div",
      { class: "compared-choices" },
      el("h2", {}, t("Where the room first split")),
      el("p", { class: "muted" }, split.when),
      el(
        "ul",
        {},
        split.choices.map((choice) => choiceRow(choice, most, named)),
      ),
      el("p", { class: "notice good" }, el("b", {}, t("The coach:")), " ", withTerms(split.reason)),
    ),
  );
}

/**
 * @param {SharedChoice} choice
 * @param {number} most
 * @param {boolean} named
 */
function choiceRow({ text, grade, tone, coach, count, won, names }, most, named) {
  const row = el(
    "li",
    { class: tone },
    el("b", {}, text),
    el(
      "span",
      { class: "compared-grade" },
      coach ? t("★ The coach's choice") : grade,
      won > 0 && ` · ${t("{n} won", { n: won })}`,
    ),
    el("b", { class: "compared-count" }, count),
    named && nameList(names),
  );
  row.style.setProperty("--share", `${(100 * count) / most}%`);
  return row;
}
