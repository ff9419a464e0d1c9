/** Each seat's distance and waits at a step, as far as the watcher may see them. */
import { card } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { sees, timeline } from "../../viewer/static/replay.js";
import { distanceText } from "./formatting.js";

/** @import { ReviewStanding } from "openapi" */

/** @param {(ReviewStanding | null)[]} step */
export function standings(step) {
  const rows = step.map((standing, seat) => {
    const name = el("b", { class: "grow" }, timeline.names[seat]);
    if (!standing || !sees(seat)) {
      const why = standing ? t("Hidden hand") : t("Hand not noted");
      return el("li", { class: "row" }, name, el("span", { class: "muted small" }, why));
    }
    const { distance, waits } = standing;
    const cards = waits.map(({ card: face, left, hu }) =>
      el("li", {}, card(face, { class: "tip" }), el("span", {}, t("{n} left", { n: left })), el("b", {}, `${hu} 胡`)),
    );
    const badge = el(
      "span",
      { class: distance !== null && distance < 2 ? "badge good" : "badge" },
      distanceText(distance),
    );
    return el("li", { class: "row" }, name, badge, cards.length > 0 && el("ul", { class: "counted" }, cards));
  });
  return el("section", {}, el("h2", {}, t("How near each seat is")), el("ul", { class: "standings" }, rows));
}
