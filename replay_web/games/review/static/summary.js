/** A seat's whole game: its accuracy, its mistakes, and whether it was the user's own. */
import { api } from "../../../ui/static/api.js";
import { el, find, icon } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { game, go, place, timeline } from "../../viewer/static/replay.js";
import { playedName } from "./candidates.js";
import { decisionAt, GRADE_NAMES, gradeBadge, MISTAKES } from "./formatting.js";

/** @import { ReviewReport, ReviewSeat } from "openapi" */

/** The breakpoint of the viewer's screens.css: on a smaller screen the panel is under the table, not beside it. */
export const BESIDE = matchMedia("(min-width: 1000px) and (min-height: 521px)");

/** @type {{step: number, top: number} | null} The last jump, and where on the screen it left the verdict. */
let jumped = null;

/**
 * Go to a step, and bring the watched hand into sight with as much of the verdict as fits.
 * @param {number} step
 */
export function jumpTo(step) {
  go({ step });
  scrollToVerdict();
}

/** Once a verdict has grown, finish the last jump, unless the watcher has stepped or scrolled since. */
export function finishJump() {
  if (jumped?.step === place.step && Math.abs(jumped.top - verdictTop()) < 2) scrollToVerdict();
}

const verdictTop = () => find(".review-now").getBoundingClientRect().top;

function scrollToVerdict() {
  const now = find(".review-now");
  now.scrollIntoView({ block: "nearest" });
  // Whoever is asked must see a card that is on offer, which lies in the middle.
  const first = BESIDE.matches ? now.firstElementChild : find(place.asking ? ".viewer-board .middle" : ".near .hand");
  first?.scrollIntoView({ block: "nearest" });
  jumped = { step: place.step, top: verdictTop() };
}

/**
 * @param {ReviewSeat} seat
 * @param {string} name
 */
export function scoreline({ accuracy, counts }, name) {
  /** @type {(figure: string | number, label: string, tone: string) => HTMLElement} */
  const tile = (figure, label, tone) => el("li", { class: tone }, el("b", {}, figure), label);
  return el(
    "ul",
    { class: "scoreline", "aria-label": name },
    tile(accuracy === null ? "–" : `${Math.round(accuracy)}%`, t("Accuracy"), "good"),
    Object.entries(MISTAKES).map(([grade, { tone }]) =>
      tile(counts[grade], GRADE_NAMES[grade], counts[grade] ? tone : ""),
    ),
  );
}

/**
 * In place of the scoreline of a seat whose cards were not all noted: the way to those that were.
 * @param {ReviewReport} review
 */
export function notReviewed({ seats }) {
  const buttons = seats.map(({ seat }) =>
    el(
      "button",
      { class: "button", type: "button", onclick: () => go({ seat }) },
      seat === timeline.you ? t("Watch from your seat") : t("Watch from {name}'s seat", { name: timeline.names[seat] }),
    ),
  );
  return el("div", { class: "not-reviewed empty" }, el("p", {}, t("This seat is not reviewed.")), buttons);
}

/** @param {ReviewSeat} seat One with no graded move. */
export function whyUngraded({ decisions }) {
  const causes = decisions.map(({ ungraded }) => ungraded);
  if (causes.includes("trustee"))
    return t("托管 played this game for you, and a bot's moves are not graded. Play one yourself to have it graded.");
  if (causes.includes("timeout")) return t("Time ran out at each of your choices, and such moves are not graded.");
  return t("You had no choice to grade.");
}

/** @param {ReviewSeat} seat */
export function mistakeList(seat) {
  const rows = seat.mistakes
    .flatMap((event) => decisionAt(seat, event) ?? [])
    .map((decision) => {
      const { event, grade } = decision;
      const content = [
        el("span", { class: "at" }, event),
        el("span", { class: "grow" }, playedName(decision)),
        gradeBadge(grade ?? ""),
      ];
      return el("li", {}, el("button", { type: "button", onclick: () => jumpTo(event - 1) }, content));
    });
  const none = t("The coach finds no mistake of yours.");
  return el(
    "section",
    {},
    el("h2", {}, t("Your mistakes, the costliest first")),
    rows.length ? el("ol", { class: "jumps" }, rows) : el("p", { class: "muted" }, none),
  );
}

/** @param {ReviewSeat} seat */
export function printLink({ seat, moments }) {
  const href = `/teach/print/records/${game.id}/handout.pdf?review=${seat}`;
  const link = el("a", { class: "button", href, "data-made": true }, icon("print"), t("Print with the key moves"));
  return moments.length ? el("div", { class: "row" }, link) : null;
}

/** @param {number} seat */
export function ownSeatChoice(seat) {
  if (!game.own) return null;
  const box = el("input", { type: "checkbox", checked: game.seat === seat });
  box.addEventListener("change", async () => {
    const answer = await attempt(box, () =>
      api("PUT /records/{game_id}/seat", { game_id: game.id, body: { seat: box.checked ? seat : null } }),
    );
    if (answer) game.seat = answer.seat;
    box.checked = game.seat === seat;
  });
  return el(
    "div",
    { class: "row spread small" },
    el("label", { class: "check" }, box, t("I played this seat")),
    el("a", { class: "button quiet", href: "/records/trends" }, t("My trends")),
  );
}
