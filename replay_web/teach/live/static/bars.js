/** How the room answered: bars over the step's own cards and options, and a list of the commonest answers. */
import { el, fill, icon } from "../../../ui/static/dom.js";
import { plural, t } from "../../../ui/static/words.js";
import { prose } from "../../../learn/lessons/static/prose.js";

/** @import { LiveTallyRow, ShownStep } from "openapi" */
/** @import { Widget } from "../../../learn/lessons/static/types.js" */

const MOST_LISTED = 4;

/** @param {LiveTallyRow} row */
const toneOf = ({ right }) => (right === null ? "info" : right ? "good" : "bad");

/** @param {LiveTallyRow} row */
const markOf = ({ right }) =>
  right !== null &&
  el(
    "span",
    { role: "img", "aria-label": right ? t("Right answer") : t("Wrong answer") },
    icon(right ? "check" : "close"),
  );

/** @param {LiveTallyRow[]} rows */
const mostOf = (rows) => Math.max(1, ...rows.map(({ count }) => count));

/**
 * @param {Widget<unknown>} widget
 * @param {LiveTallyRow[]} rows
 */
export function drawBars(widget, rows) {
  for (const bar of widget.element.querySelectorAll(".live-bar")) bar.remove();
  for (const row of rows) {
    const style = { "--share": row.count / mostOf(rows) };
    const bar = el(
      "span",
      { class: `live-bar ${toneOf(row)}`, style },
      el("i"),
      el("b", {}, row.right && markOf(row), row.count),
    );
    widget.optionOf?.(row.answer)?.append(bar);
  }
}

/**
 * Of several slips that give one total, only the likeliest can be read from the back row.
 * @param {string} html
 * @param {ShownStep} step
 */
function slip(html, step) {
  const words = prose(html);
  const likeliest = step.kind === "count_hu" && words.querySelector("p + ul > li");
  if (likeliest) fill(words, el("b", {}, t("Likeliest slip:")), " ", [...likeliest.childNodes]);
  return el("div", { class: "live-why" }, words);
}

/**
 * The commonest answers, and any that is right, the coach's or the one that was played.
 * @param {LiveTallyRow[]} rows
 * @param {ShownStep} step
 * @param {string} title
 */
export function tallyList(rows, step, title) {
  const firstRight = rows.find(({ right }) => right);
  const listed = rows.filter((row, at) => at < MOST_LISTED || row.coach || row.played || row === firstRight);
  const rest = rows.reduce((sum, row) => sum + (listed.includes(row) ? 0 : row.count), 0);
  // A total says nothing without its slip. Any other answer is in sight, and one reason is enough.
  const explained = listed.filter(({ why, count }) => why && count).slice(0, step.kind === "count_hu" ? 3 : 1);
  const leads = step.kind === "move" && rows[0]?.right !== null && rows[0]?.count > (rows[1]?.count ?? 0);
  /** @param {LiveTallyRow} row */
  const item = (row) =>
    el(
      "li",
      { class: toneOf(row), style: { "--share": row.count / mostOf(rows) } },
      el(
        "div",
        { class: "live-row" },
        markOf(row),
        prose(row.label, { terms: false }),
        el(
          "span",
          { class: "live-tags" },
          leads && row === rows[0] && el("span", { class: "badge info" }, t("The room's choice")),
          row.coach && el("span", { class: "badge good" }, t("The coach's choice")),
          row.played && el("span", { class: "badge" }, t("Played in the game")),
        ),
        el("b", { class: "live-count" }, row.count),
      ),
      explained.includes(row) && slip(row.why ?? "", step),
    );
  return el(
    "div",
    { class: "step live-tally", "data-answers": step.kind },
    el("h2", {}, title),
    el("ol", {}, listed.map(item)),
    rest > 0 && el("p", { class: "muted" }, plural("{n} other answer", "{n} other answers", rest)),
  );
}
