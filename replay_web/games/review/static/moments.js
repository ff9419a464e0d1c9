/** A seat's decisive moments, as a strip of buttons. */
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { playedName } from "./candidates.js";
import { decisionAt, gradeBadge } from "./formatting.js";
import { jumpTo } from "./summary.js";

/** @import { ReviewDecision, ReviewSeat } from "openapi" */

/**
 * @param {ReviewSeat} seat
 * @returns {{element: HTMLElement | null, show: (current?: ReviewDecision) => void}}
 */
export function momentStrip(seat) {
  const moments = seat.moments.flatMap((event) => decisionAt(seat, event) ?? []);
  const buttons = moments.map((decision) =>
    el(
      "button",
      { type: "button", onclick: () => jumpTo(decision.event - 1) },
      el("b", {}, playedName(decision)),
      gradeBadge(decision.grade ?? ""),
    ),
  );
  const title = t("Key moves");
  return {
    element: moments.length ? el("nav", { class: "moments", "aria-label": title }, el("h2", {}, title), buttons) : null,
    show: (current) =>
      buttons.forEach((button, n) => button.setAttribute("aria-current", String(moments[n] === current))),
  };
}
