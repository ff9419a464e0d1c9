/** One decision: its verdict, its ranked candidates and their bars over the cards. */
import { api } from "../../../ui/static/api.js";
import { card } from "../../../ui/static/cards.js";
import { el, fill } from "../../../ui/static/dom.js";
import { withTerms } from "../../../ui/static/terms.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { game, place } from "../../viewer/static/replay.js";
import { gradeBadge, percent, pointsText, signed, toneOf } from "./formatting.js";

/** @import { CandidateVerdict, ReviewCandidate, ReviewDecision } from "openapi" */

/** How many candidates are listed, besides the played one, until all are asked for. */
const FIRST_LISTED = 4;

/** @type {(decision: ReviewDecision, rank: number) => Promise<CandidateVerdict>} */
export const fetchVerdict = (decision, rank) =>
  api("GET /records/{game_id}/review/{event}/{rank}", {
    game_id: game.id,
    event: decision.event,
    rank,
    query: { seat: decision.candidates[0].action.seat },
  });

/**
 * @param {string} name
 * @param {Pick<CandidateVerdict, "loss" | "reason"> & {grade: string}} verdict `grade` may also be why there is none.
 */
export function verdictNotice(name, { grade, loss, reason }) {
  const tone = toneOf(grade);
  const lost =
    tone !== "good" && loss > 0 && el("span", { class: "lost" }, t("{n} expected points", { n: signed(-loss) }));
  return el(
    "div",
    { class: `notice ${tone}` },
    el("div", { class: "row" }, el("b", {}, name), gradeBadge(grade), lost),
    el("p", {}, withTerms(reason)),
  );
}

/** @param {ReviewDecision | undefined} decision */
export function verdictCard(decision) {
  if (!decision)
    return el(
      "p",
      { class: "notice muted" },
      place.step
        ? t("This seat has no choice to make at this step.")
        : t("The review is ready. Step on, and the coach's verdict on each choice appears here."),
    );
  const { candidates, played, grade, ungraded } = decision;
  return verdictNotice(candidates[played].name, { ...decision, grade: grade ?? ungraded ?? "" });
}

/**
 * A bar over each card that could be discarded. Those that the table lists also get their expected points.
 * @param {ReviewDecision} decision
 */
export function candidateMarks({ candidates, played }) {
  const marks = candidates.map(({ action, points, share, grade }, rank) => {
    const label = rank < FIRST_LISTED || rank === played ? pointsText(points) : undefined;
    return [action.card, { bar: share, label, tone: toneOf(grade) }];
  });
  return Object.fromEntries(marks.filter(([face]) => face));
}

/** @param {ReviewDecision} decision */
export function candidateTable(decision) {
  const bodies = decision.candidates.map((_, rank) => candidateRows(decision, rank));
  const heads = [t("Cards away"), t("Outs"), t("Win chance"), t("Expected points")];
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
  );
}

/**
 * A candidate's figures, and under them its reason and accepted cards once it is pressed.
 * @param {ReviewDecision} decision
 * @param {number} rank
 */
function candidateRows(decision, rank) {
  const each = decision.candidates[rank];
  const played = rank === decision.played;
  const detail = el("td", { colspan: 5 });
  const detailRow = el("tr", { class: "detail", hidden: true }, detail);
  const toggle = async () => {
    if (!detail.hasChildNodes()) {
      const verdict = await attempt(button, () => fetchVerdict(decision, rank));
      if (!verdict) return;
      fill(detail, el("div", { class: "stack tight" }, verdictNotice(each.name, verdict), acceptedCards(each)));
    }
    detailRow.hidden = !detailRow.hidden;
    button.setAttribute("aria-expanded", String(!detailRow.hidden));
  };
  const face = each.action.card ?? each.action.cards?.[0];
  const button = el(
    "button",
    { type: "button", "aria-expanded": "false", onclick: toggle },
    face && el("span", { "aria-hidden": "true" }, card(face, { class: "tip" })),
    el("span", {}, each.name, played && el("small", {}, t("as played"))),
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
    pays > 0 && el("p", { class: "small muted" }, t("Expected to pay: {n} points", { n: pointsText(pays) })),
  ];
}
