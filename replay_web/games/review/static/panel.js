/** A finished review, following the viewer's step and watched seat. */
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { offerPicture, viewerPictureButton } from "../../viewer/static/pictures.js";
import { decorate, markSteps, nearestTold, onChange, place, timeline } from "../../viewer/static/replay.js";
import { candidateMarks, planShower, verdictCard, verdictPicture } from "./candidates.js";
import { reviewFigures } from "./figures.js";
import { decisionAt, MISTAKES } from "./formatting.js";
import { momentStrip } from "./moments.js";
import { interrupted, retry } from "./retry.js";
import { standings } from "./standings.js";
import {
  BESIDE,
  finishJump,
  jumpTo,
  mistakeList,
  notReviewed,
  ownSeatChoice,
  printLink,
  scoreline,
  whyUngraded,
} from "./summary.js";

/** @import { ReviewDecision, ReviewReport, ReviewSeat } from "openapi" */

/**
 * Fill the review's tab, and go to the first decisive moment unless the watcher is at a decision of their choosing.
 * @param {HTMLElement} panel
 * @param {ReviewReport} review
 * @param {number | null} linkedStep The step that the page's address asked to be reviewed, if any.
 */
export function showReview(panel, review, linkedStep) {
  const [totals, strip, verdict, choices, plans, table, list] = Array.from({ length: 7 }, () => el("div"));
  verdict.setAttribute("aria-live", "polite");
  const picture = viewerPictureButton();
  const figures = reviewFigures(review, draw);
  const showPlans = planShower(plans, finishJump);
  const nowBeside = el("div", { class: "review-beside" });
  const notes = review.notes.map((note) => el("p", { class: "review-note muted small" }, note));
  const rest = el("div", { class: "stack" }, list, table, notes);
  const aside = el("p", { class: "muted center" }, t("The coach's verdicts are hidden while you try."));
  const retrier = retry({ words: verdict, buttons: choices, plans }, draw);
  /** @type {ReturnType<typeof momentStrip> | undefined} */
  let moments;
  let watched = -1;
  let drawn = "";

  const next = el(
    "button",
    { class: "button grow", type: "button", "data-repeats": true, onclick: toNextMistake },
    t("Next mistake"),
    icon("right"),
  );
  /** @returns {ReviewSeat | undefined} None for a seat of a noted game whose cards are not all known. */
  const watchedSeat = () => review.seats.find(({ seat }) => seat === place.seat);
  /** @param {ReturnType<typeof interrupted>} [progress] */
  const startTrying = (progress) => {
    const seat = watchedSeat();
    showPlans();
    if (seat) retrier.begin(seat, progress);
  };
  const tryAgain = el(
    "button",
    { class: "button primary grow", type: "button", onclick: () => startTrying() },
    icon("undo"),
    t("Try them again"),
  );
  const mistakeButtons = el("div", { class: "row" }, next, tryAgain);
  const parts = [strip, verdict, choices, plans, mistakeButtons, figures.element];
  const now = el("section", { class: "review-now stack tight", "aria-label": t("This decision") }, parts);

  function toNextMistake() {
    const events = [...(watchedSeat()?.mistakes ?? [])].sort((a, b) => a - b);
    const shown = Math.max(place.step, current()?.event ?? 0);
    jumpTo((events.find((event) => event > shown) ?? events[0]) - 1);
  }

  /** The decision that the watched seat faces, or else the one that it has just made. */
  function current() {
    const seat = watchedSeat();
    if (!seat) return undefined;
    const faced = decisionAt(seat, nearestTold(place.step + 1, 1));
    return faced && faced.event > place.step && faced.ungraded !== "forced" ? faced : decisionAt(seat, place.step);
  }

  function draw() {
    const seat = watchedSeat();
    const retrying = retrier.stillRunning();
    now.hidden = place.tab !== "review" || !seat;
    for (const part of [totals, strip, rest, figures.element]) part.hidden = retrying;
    mistakeButtons.hidden = retrying || !seat?.mistakes.length;
    aside.hidden = choices.hidden = !retrying;
    if (retrying) {
      drawn = "";
      return;
    }
    if (place.seat !== watched) {
      watched = place.seat;
      fill(totals, seat ? scoreline(seat, timeline.names[watched]) : notReviewed(review));
      moments = seat && momentStrip(seat);
      const ungraded = seat?.accuracy === null;
      fill(strip, ungraded ? el("p", { class: "notice info" }, whyUngraded(seat)) : moments?.element);
      fill(list, seat && !ungraded && mistakeList(seat), ownSeatChoice(watched), seat && printLink(seat));
      markSteps("review", Object.fromEntries(seat?.decisions.flatMap(stepMark) ?? []));
    }
    const key = JSON.stringify([place, figures.element.open]);
    if (key === drawn) return;
    drawn = key;
    const decision = current();
    const ranked = decision && decision.ungraded !== "forced" ? decision : undefined;
    moments?.show(ranked);
    fill(verdict, verdictCard(ranked, ranked?.grade ? picture : undefined));
    showPlans(now.hidden ? undefined : ranked);
    figures.draw(ranked);
    fill(table, standings(review.steps[place.step]));
    const facing = ranked && ranked.event > place.step && !now.hidden;
    decorate("review", facing ? { marks: candidateMarks(ranked, ranked.played, figures.element.open) } : null);
  }

  // On a phone the verdict belongs right under the cards that it speaks of.
  const placeVerdict = () => (BESIDE.matches ? nowBeside.append(now) : find(".viewer-board").after(now));
  BESIDE.addEventListener("change", placeVerdict);
  placeVerdict();
  onChange(draw);
  offerPicture(() => {
    const decision = now.hidden || retrier.stillRunning() ? undefined : current();
    return decision?.grade ? verdictPicture(decision) : undefined;
  });
  fill(panel, nowBeside, totals, rest, aside);
  if (place.tab !== "review") return;
  const progress = interrupted();
  if (progress) return startTrying(progress);
  const atChoice = Boolean(current()?.grade);
  const stays = place.step ? atChoice || place.step === linkedStep : atChoice && linkedStep === 0;
  const first = watchedSeat()?.moments[0];
  jumpTo(stays || !first ? place.step : first - 1);
}

/** @param {ReviewDecision} decision */
function stepMark({ event, grade }) {
  const mistake = MISTAKES[grade ?? ""];
  return mistake ? [[event, { label: mistake.sign, tone: mistake.tone }]] : [];
}
