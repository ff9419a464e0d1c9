/** A finished review, following the viewer's step and watched seat. */
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { decorate, markSteps, nearestTold, onChange, place, timeline } from "../../viewer/static/replay.js";
import { candidateMarks, fetchVerdict, verdictCard } from "./candidates.js";
import { expectedPointsChart } from "./chart.js";
import { decisionAt, MISTAKES } from "./formatting.js";
import { candidateTable } from "./ranking.js";
import { retry } from "./retry.js";
import { standings } from "./standings.js";
import { jumpTo, mistakeList, notReviewed, ownSeatChoice, scoreline } from "./summary.js";

/** @import { ReviewDecision, ReviewReport, ReviewSeat } from "openapi" */

/** The breakpoint of the viewer's screens.css: on a smaller screen the panel is under the table, not beside it. */
const BESIDE = matchMedia("(min-width: 1000px) and (min-height: 521px)");

/** @param {ReviewReport} review */
export function reviewPanel(review) {
  const [top, buttons, verdict, ranking, table, list] = Array.from({ length: 6 }, () => el("div"));
  const now = el("section", { class: "review-now stack tight", "aria-label": t("This decision") }, verdict, buttons);
  verdict.setAttribute("aria-live", "polite");
  const chart = expectedPointsChart(review);
  const nowBeside = el("div", { class: "review-beside" });
  const notes = review.notes.map((note) => el("p", { class: "review-note muted small" }, note));
  const rest = el("div", { class: "stack" }, ranking, notes, table, chart.turns, list);
  const aside = el("p", { class: "muted center" }, t("The coach's figures are hidden while you try."));
  const retrier = retry(verdict, buttons, draw);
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
  const onretry = () => {
    const seat = watchedSeat();
    if (seat) retrier.begin(seat);
  };
  const tryAgain = el(
    "button",
    { class: "button primary grow", type: "button", onclick: onretry },
    icon("undo"),
    t("Try them again"),
  );
  const mistakeButtons = el("div", { class: "row" }, next, tryAgain);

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
    top.hidden = rest.hidden = retrying;
    chart.element.hidden = retrying || !review.seats.length;
    aside.hidden = !retrying;
    if (retrying) {
      drawn = "";
      return;
    }
    if (place.seat !== watched) {
      watched = place.seat;
      fill(top, seat ? scoreline(seat, timeline.names[watched]) : notReviewed(review));
      fill(list, seat && mistakeList(seat), ownSeatChoice(watched));
      markSteps("review", Object.fromEntries(seat?.decisions.flatMap(stepMark) ?? []));
    }
    const key = JSON.stringify(place);
    if (key === drawn) return;
    drawn = key;
    const decision = current();
    const ranked = decision && decision.ungraded !== "forced" ? decision : undefined;
    if (mistakeButtons.parentElement !== buttons) fill(buttons, mistakeButtons);
    buttons.hidden = !seat?.mistakes.length;
    fill(verdict, verdictCard(ranked));
    fill(ranking, ranked && candidateTable(ranked, (rank) => fetchVerdict(ranked, rank)));
    ranking.hidden = !ranked;
    fill(table, standings(review.steps[place.step]));
    chart.draw();
    const facing = ranked && ranked.event > place.step && !now.hidden;
    decorate("review", facing ? { marks: candidateMarks(ranked) } : null);
  }

  // On a phone the verdict belongs right under the cards that it speaks of.
  const placeVerdict = () => (BESIDE.matches ? nowBeside.append(now) : find(".viewer-board").after(now));
  BESIDE.addEventListener("change", placeVerdict);
  placeVerdict();
  onChange(draw);
  return [top, chart.element, nowBeside, rest, aside];
}

/** @param {ReviewDecision} decision */
function stepMark({ event, grade }) {
  const mistake = MISTAKES[grade ?? ""];
  return mistake ? [[event, { label: mistake.sign, tone: mistake.tone }]] : [];
}
