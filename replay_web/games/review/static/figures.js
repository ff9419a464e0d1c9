/** The coach's figures, with their key. They are folded away until they are asked for. */
import { el, fill } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { fetchVerdict } from "./candidates.js";
import { expectedPointsChart } from "./chart.js";
import { candidateTable, figuresFold } from "./ranking.js";

/** @import { ReviewDecision, ReviewReport } from "openapi" */

/** @param {ReviewReport} review @param {() => void} ontoggle */
export function reviewFigures(review, ontoggle) {
  const chart = expectedPointsChart(review);
  const ranking = el("div");
  const bars = t(
    "The bar on each card shows how much of the hand is kept if you throw it. Green is sound, blue an inaccuracy, brown a mistake and red a blunder.",
  );
  const element = figuresFold(
    ranking,
    el("p", { class: "figures-key muted small" }, bars),
    el("section", {}, el("h2", {}, t("Average points through the game")), chart.element),
    chart.turns,
  );
  element.addEventListener("toggle", ontoggle);
  return {
    element,
    /** @param {ReviewDecision | undefined} decision */
    draw(decision) {
      if (!element.open) return;
      fill(ranking, decision && candidateTable(decision, (rank) => fetchVerdict(decision, rank)));
      ranking.hidden = !decision;
      chart.draw();
    },
  };
}
