/** One decision: its verdict, and its candidates' bars over the cards. */
import { api } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { game, place } from "../../viewer/static/replay.js";
import { pointsText, toneOf } from "./formatting.js";
import { FIRST_LISTED, verdictNotice } from "./ranking.js";

/** @import { CandidateVerdict, ReviewDecision } from "openapi" */

/** @type {(decision: ReviewDecision, rank: number) => Promise<CandidateVerdict>} */
export const fetchVerdict = (decision, rank) =>
  api("GET /records/{game_id}/review/{event}/{rank}", {
    game_id: game.id,
    event: decision.event,
    rank,
    query: { seat: decision.candidates[0].action.seat },
  });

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
