/** A review as the server sends it, and how its figures are written. */
import { el, pageData } from "../../../ui/static/dom.js";
import { plural, t } from "../../../ui/static/words.js";

/**
 * @typedef {object} Candidate
 * @property {{type: string, card?: string, cards?: string[]}} action
 * @property {string} name
 * @property {string} grade
 * @property {number | null} distance
 * @property {number} accepts
 * @property {Record<string, number>} faces
 * @property {number} chance
 * @property {number} points
 * @property {number} risk
 */
/**
 * @typedef {object} Decision
 * @property {number} event
 * @property {number} played
 * @property {string | null} grade
 * @property {string | null} ungraded
 * @property {string | null} kind
 * @property {number} loss
 * @property {string} reason
 * @property {Candidate[]} candidates
 */
/**
 * @typedef {{grade: string, loss: number, reason: string, objection: string | null}} Verdict
 * @typedef {{seat: number, accuracy: number | null, counts: Record<string, number>, mistakes: number[], decisions: Decision[]}} SeatReview
 * @typedef {{distance: number | null, waits: {card: string, left: number, hu: number}[], chance: number, points: number}} Standing
 * @typedef {{event: number, seat: number, swing: number, text: string}} TurningPoint
 * @typedef {{seats: SeatReview[], steps: Standing[][], turning_points: TurningPoint[]}} Review
 */

/** @type {Record<string, string>} */
export const GRADE_NAMES = pageData("grade-names");
/** @type {Record<string, {sign: string, tone: string}>} The signs are those of chess, so that colour is not all. */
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

/** @param {number} points */
export const signed = (points) => `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(2)}`;

/** @param {number | null} distance */
export function tellDistance(distance) {
  if (distance === null) return t("Cannot win");
  if (distance < 2) return distance ? "听牌" : t("A winning hand");
  return plural("{n} card away", "{n} cards away", distance);
}

/** @type {(seat: SeatReview, event: number) => Decision | undefined} */
export const decisionAt = (seat, event) => seat.decisions.find((decision) => decision.event === event);
