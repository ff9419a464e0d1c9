/** How a review's grades and figures are written. */
import { el, pageData } from "../../../ui/static/dom.js";
import { plural, t } from "../../../ui/static/words.js";

/** @import { GradeNames, ReviewDecision, ReviewSeat } from "openapi" */

/** @type {GradeNames} */
export const GRADE_NAMES = pageData("grade-names");
/** @type {Record<string, {sign: string, tone: string}>} The signs are those of chess, so that colour is not the only signal. */
export const MISTAKES = {
  inaccuracy: { sign: "?!", tone: "info" },
  mistake: { sign: "?", tone: "warn" },
  blunder: { sign: "??", tone: "bad" },
};

/** @param {string} grade */
export const toneOf = (grade) => MISTAKES[grade]?.tone ?? (grade === "best" || grade === "good" ? "good" : "");

/** @param {string} grade */
export const gradeBadge = (grade) =>
  el("span", { class: `badge ${toneOf(grade)}` }, `${MISTAKES[grade]?.sign ?? ""} ${GRADE_NAMES[grade]}`.trim());

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/**
 * Points to about three digits, whether a win is worth 1 or 100.
 * @param {number} points
 */
export function pointsText(points) {
  const size = Math.abs(points);
  const text = size.toFixed(size < 9.995 ? 2 : size < 99.95 ? 1 : 0);
  return points < 0 && Number(text) ? `−${text}` : text;
}

/** @param {number} points */
export const signed = (points) => `${points < 0 ? "−" : "+"}${pointsText(Math.abs(points))}`;

/** @param {number | null} distance */
export function distanceText(distance) {
  if (distance === null) return t("Cannot win");
  if (distance < 2) return distance ? "听牌" : t("A winning hand");
  return plural("{n} card away", "{n} cards away", distance);
}

/** @type {(seat: ReviewSeat, event: number) => ReviewDecision | undefined} */
export const decisionAt = (seat, event) => seat.decisions.find((decision) => decision.event === event);
