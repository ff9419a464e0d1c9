/** A seat's whole game: its accuracy, its mistakes, and whether it was the user's own. */
import { api } from "../../../ui/static/api.js";
import { el, find } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { game, go, timeline } from "../../viewer/static/replay.js";
import { decisionAt, GRADE_NAMES, gradeBadge, MISTAKES, signed } from "./formatting.js";

/** @import { ReviewReport, ReviewSeat } from "openapi" */

/**
 * Go to a step, and bring the table and the verdict into sight.
 * @param {number} step
 */
export function jumpTo(step) {
  go({ step });
  find(".review-now").scrollIntoView({ block: "nearest" });
  find(".viewer-board .middle").scrollIntoView({ block: "nearest" });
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
      t("Watch from {name}'s seat", { name: timeline.names[seat] }),
    ),
  );
  return el("div", { class: "not-reviewed empty" }, el("p", {}, t("This seat is not reviewed.")), buttons);
}

/** @param {ReviewSeat} seat */
export function mistakeList(seat) {
  const rows = seat.mistakes
    .flatMap((event) => decisionAt(seat, event) ?? [])
    .map(({ event, grade, loss, candidates, played }) => {
      const content = [
        el("span", { class: "at" }, event),
        el("span", { class: "grow" }, candidates[played].name),
        gradeBadge(grade ?? ""),
        el("span", { class: "lost" }, signed(-loss)),
      ];
      return el("li", {}, el("button", { type: "button", onclick: () => jumpTo(event - 1) }, content));
    });
  const none =
    seat.accuracy === null ? t("This seat had no choice to grade.") : t("The coach finds no mistake by this seat.");
  return el(
    "section",
    {},
    el("h2", {}, t("Mistakes, worst first")),
    rows.length ? el("ol", { class: "jumps" }, rows) : el("p", { class: "muted" }, none),
  );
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
