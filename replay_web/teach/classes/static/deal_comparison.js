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
  return el("section", { class: "compared-split" }, splitBoard(split), splitChoices(split, named));
}

/** @param {SplitDecision} split */
const largest = (split) => Math.max(...split.choices.map((choice) => choice.count));

/**
 * The position, with a bar on each card that somebody threw.
 * @param {SplitDecision} split
 */
export function splitBoard(split) {
  const marks = split.choices.flatMap(({ card, count, tone, coach }) =>
    card ? [[card, { bar: count / largest(split), label: `${coach ? "★" : ""}${count || ""}`, tone }]] : [],
  );
  const { seats, seat: own } = split.board;
  // Until they have put a card down, the other seats would only take room from the hand.
  const others = seats.some((seat, at) => at !== own && seat.melds.length + seat.discards.length > 0);
  const board = createBoard({ others });
  board.draw(split.board, { marks: Object.fromEntries(marks) });
  board.element.classList.add("compared-board");
  return board.element;
}

/**
 * @param {SplitDecision} split
 * @param {boolean} named
 * @param {number} [rows] How many of the commonest choices are listed beside the coach's.
 */
export function splitChoices(split, named, rows = Infinity) {
  const listed = split.choices.filter((choice, place) => place < rows || choice.coach);
  const others = split.choices.reduce((sum, each) => sum + (listed.includes(each) ? 0 : each.count), 0);
  return el(
    "div",
    { class: "compared-choices" },
    el("h2", {}, t("Where the room first split")),
    el("p", { class: "muted" }, split.when),
    el(
      "ul",
      {},
      listed.map((choice) => choiceRow(choice, largest(split), named)),
    ),
    others > 0 && el("p", { class: "muted" }, t("Other choices: {n}", { n: others })),
    el("p", { class: "notice good" }, el("b", {}, t("The coach:")), " ", withTerms(split.reason)),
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
