/** The coach's verdict on a move and its table of candidates, for a review or one position. Link ranking.css. */
import { card } from "../../../ui/static/cards.js";
import { el, fill } from "../../../ui/static/dom.js";
import { planSheet } from "../../../ui/static/plans.js";
import { withTerms } from "../../../ui/static/terms.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { gradeBadge, percent, pointsText, toneOf } from "./formatting.js";

/** @import { CandidateVerdict, ReviewCandidate } from "openapi" */
/** @typedef {{candidates: ReviewCandidate[], played: number | null}} Ranked */
/** @typedef {(rank: number) => Promise<Pick<CandidateVerdict, "grade" | "reason" | "plans">>} VerdictOf */

/** How many candidates are listed, besides the played one, until all are asked for. */
const FIRST_LISTED = 4;

/**
 * @param {string} name
 * @param {Pick<CandidateVerdict, "reason"> & {grade: string}} verdict `grade` may also be why there is none.
 * @param {HTMLElement} [tool] A button at the end of its first line.
 */
export function verdictNotice(name, { grade, reason }, tool) {
  return el(
    "div",
    { class: `notice verdict ${toneOf(grade)}` },
    el("div", { class: "row" }, el("b", {}, name), gradeBadge(grade), tool),
    el("p", {}, withTerms(reason)),
  );
}

/** @param {...import("../../../ui/static/dom.js").Child} content Shown once the figures are asked for. */
export const figuresFold = (...content) =>
  el(
    "details",
    { class: "figures" },
    el("summary", {}, t("The coach's figures")),
    el("div", { class: "stack" }, content),
  );

/** @param {Ranked} decision @param {VerdictOf} verdictOf */
export function candidateTable(decision, verdictOf) {
  const bodies = decision.candidates.map((_, rank) => candidateRows(decision, rank, verdictOf));
  const heads = [t("Cards away"), t("Outs"), t("Win chance"), t("Average points")];
  const more = el(
    "button",
    { class: "button quiet small", type: "button", onclick: showAll },
    t("Show all {n} choices", { n: bodies.length }),
  );
  function showAll() {
    const first = bodies.find((body) => body.hidden);
    for (const body of bodies) body.hidden = false;
    first?.querySelector("button")?.focus();
    more.remove();
  }
  return el(
    "div",
    { class: "stack tight" },
    el(
      "table",
      { class: "data candidates" },
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          el("th", {}, t("Choice")),
          heads.map((head) => el("th", { class: "number" }, head)),
        ),
      ),
      bodies,
    ),
    bodies.some((body) => body.hidden) && more,
    el(
      "p",
      { class: "figures-key muted small" },
      t(
        "Outs: the unseen cards that bring a win nearer. Average points: what the hand would bring if it were played out many times, won or lost.",
      ),
    ),
  );
}

/**
 * A candidate's figures, and under them its reason and accepted cards once it is pressed.
 * @param {Ranked} decision
 * @param {number} rank
 * @param {VerdictOf} verdictOf
 */
function candidateRows(decision, rank, verdictOf) {
  const each = decision.candidates[rank];
  const played = rank === decision.played;
  const detail = el("td", { colspan: 5 });
  const detailRow = el("tr", { class: "detail", hidden: true }, detail);
  const toggle = async () => {
    if (!detail.hasChildNodes()) {
      const verdict = await attempt(button, () => verdictOf(rank));
      if (!verdict) return;
      const parts = [verdictNotice(each.name, verdict), planSheet(verdict.plans), ...acceptedCards(each)];
      fill(detail, el("div", { class: "stack tight" }, parts));
    }
    detailRow.hidden = !detailRow.hidden;
    button.setAttribute("aria-expanded", String(!detailRow.hidden));
  };
  const face = each.action.card ?? each.action.cards?.[0];
  const button = el(
    "button",
    { type: "button", "aria-expanded": "false", onclick: toggle },
    face && el("span", { "aria-hidden": "true" }, card(face, { class: "tip" })),
    el("span", {}, each.name, played && el("small", {}, t("your move"))),
  );
  const figures = [each.distance ?? "–", each.accepts, percent(each.chance)];
  const style = { "--share": each.share };
  return el(
    "tbody",
    { hidden: rank >= FIRST_LISTED && !played, class: played && "played" },
    el(
      "tr",
      {},
      el("th", { scope: "row" }, button),
      figures.map((figure) => el("td", { class: "number" }, figure)),
      el("td", { class: `number share ${toneOf(each.grade)}`, style }, pointsText(each.points)),
    ),
    detailRow,
  );
}

/** @param {ReviewCandidate} candidate */
function acceptedCards({ faces, risk, pays }) {
  const cards = Object.entries(faces).map(([face, left]) => el("li", {}, card(face, { class: "tip" }), `×${left}`));
  return [
    cards.length > 0 &&
      el("p", { class: "small muted" }, t("The cards that would then bring a win nearer, and how many are unseen:")),
    cards.length > 0 && el("ul", { class: "counted" }, cards),
    risk > 0 && el("p", { class: "small muted" }, t("Risk of 点炮: {chance}", { chance: percent(risk) })),
    pays > 0 && el("p", { class: "small muted" }, t("You would pay {n} points on average", { n: pointsText(pays) })),
  ];
}
