/** One decision: its verdict, its plans, and its marks on the cards. */
import { ApiError, api } from "../../../ui/static/api.js";
import { el, fill } from "../../../ui/static/dom.js";
import { planSheet } from "../../../ui/static/plans.js";
import { t } from "../../../ui/static/words.js";
import { game, timeline } from "../../viewer/static/replay.js";
import { toneOf } from "./formatting.js";
import { verdictNotice } from "./ranking.js";

/** @import { CandidateVerdict, PlanJson, ReviewCandidate, ReviewDecision } from "openapi" */
/** @import { Mark } from "../../../ui/static/board.js" */

/** So long on one step, and the watcher is reading it, not scrubbing past. */
const SETTLED_MS = 250;

/** @type {(decision: ReviewDecision, rank: number) => Promise<CandidateVerdict>} */
export const fetchVerdict = (decision, rank) =>
  api("GET /records/{game_id}/review/{event}/{rank}", {
    game_id: game.id,
    event: decision.event,
    rank,
    query: { seat: decision.candidates[0].action.seat },
  });

/** @param {ReviewDecision} decision */
export const verdictPicture = ({ event, candidates }) => ({
  label: t("The verdict"),
  make: () =>
    api("GET /records/{game_id}/pictures/verdict/{event}", {
      game_id: game.id,
      event,
      query: { seat: candidates[0].action.seat },
    }),
});

/** @param {ReviewDecision | undefined} decision @param {HTMLElement} [tool] */
export function verdictCard(decision, tool) {
  if (!decision) return el("p", { class: "notice muted" }, t("You have no choice to make at this step."));
  const { candidates, played, grade, ungraded } = decision;
  return verdictNotice(candidates[played].name, { ...decision, grade: grade ?? ungraded ?? "" }, tool);
}

/**
 * A place for the plans of one decision at a time. A review holds those of mistakes, and the rest are fetched.
 * @param {HTMLElement} place
 * @param {() => void} onfetched Called once fetched plans are drawn.
 * @returns {(decision?: ReviewDecision) => void}
 */
export function planShower(place, onfetched) {
  /** @type {Map<ReviewDecision, PlanJson[]>} */
  const fetched = new Map();
  /** @type {ReviewDecision | undefined} */
  let shown;

  /** @param {ReviewDecision} decision */
  async function fetchPlans(decision) {
    if (shown !== decision) return;
    try {
      fetched.set(decision, (await fetchVerdict(decision, decision.played)).plans);
    } catch (error) {
      // The verdict stands without them, and they are asked for again at the next visit.
      if (!(error instanceof ApiError)) throw error;
    }
    if (shown !== decision) return;
    fill(place, planSheet(fetched.get(decision)));
    onfetched();
  }

  return (decision) => {
    shown = decision;
    const plans = decision?.plans.length ? decision.plans : decision && fetched.get(decision);
    fill(place, planSheet(plans));
    if (decision && !plans) setTimeout(fetchPlans, SETTLED_MS, decision);
  };
}

/**
 * "You" on the card of a move, and "Coach" on that of the best move if it is another.
 * @param {ReviewDecision} decision
 * @param {number} rank Of the move.
 * @param {boolean} [withBars] Whether every card that could be discarded gets a bar too.
 */
export function candidateMarks(decision, rank, withBars = false) {
  const { candidates } = decision;
  const offered = offeredCard(decision);
  /** @type {Record<string, Mark>} */
  const marks = {};
  for (const { action, share, grade } of withBars ? candidates : [])
    if (action.card) marks[action.card] = { bar: share, tone: toneOf(grade) };
  /** @type {(candidate: ReviewCandidate, label: string) => void} */
  const name = ({ action, grade }, label) => {
    const faces = action.card ? [action.card] : [...(action.cards ?? [])];
    if (offered && faces.includes(offered)) faces.splice(faces.indexOf(offered), 1);
    for (const face of faces)
      marks[face] = { ...marks[face], tags: [...(marks[face]?.tags ?? []), { label, tone: toneOf(grade) }] };
  };
  name(candidates[rank], t("You"));
  if (candidates[rank].grade !== "best") name(candidates[0], t("Coach"));
  return marks;
}

/**
 * The discard that the seat could claim for a 对 or a 招, if that is the decision.
 * @param {ReviewDecision} decision
 */
function offeredCard({ event, candidates }) {
  const types = new Set(candidates.map(({ action }) => action.type));
  if (!types.has("pass") || !(types.has("dui") || types.has("zhao"))) return undefined;
  const discards = timeline.steps.slice(0, event).filter(({ type }) => type === "discard");
  return discards.pop()?.told.find((each) => each?.moved)?.moved?.cards[0];
}

/**
 * The move that was made, for a list, where one pass must be told from another.
 * @param {ReviewDecision} decision
 */
export function playedName(decision) {
  const { action, name } = decision.candidates[decision.played];
  const card = action.type === "pass" && offeredCard(decision);
  return card ? t("Pass on {card}", { card }) : name;
}
