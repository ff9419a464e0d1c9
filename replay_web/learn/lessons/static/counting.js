/** Count the 胡: a box for each group, or one number for a few groups, an unsorted hand or the points. */
import { cardRow } from "../../../ui/static/cards.js";
import { el, icon } from "../../../ui/static/dom.js";
import { withTerms } from "../../../ui/static/terms.js";
import { t } from "../../../ui/static/words.js";
import { byGroup } from "./group_counts.js";
import { numberField, numberIn } from "./numbers.js";
import { handOf, meldOf } from "./parts.js";

/** @import { ShownCountHu } from "openapi" */
/** @import { MakeWidget } from "./types.js" */

/** Fewer groups than this are drawn larger. */
const MANY_GROUPS = 3;

/** @type {MakeWidget<ShownCountHu, number | number[]>} */
export function countHu(step, context) {
  const notes = [
    step.main_jing && t("Here {jing} is 主精.", { jing: step.main_jing }),
    step.laid_again && t("The face-down melds have already been laid again (换统)."),
    step.on_discard && t("{card} came from a discard.", { card: step.on_discard }),
    step.by_group && (step.doubles ? t("Give each group's 胡, with the 主精 doubled.") : t("Give each group's 胡.")),
  ].filter(Boolean);
  const note = notes.length > 0 && el("p", { class: "small muted how" }, withTerms(notes.join(" ")));
  return step.by_group ? byGroup(step, context, note) : inTotal(step, context, note);
}

/**
 * @param {ShownCountHu} step
 * @param {import("./types.js").WidgetContext<number>} context
 * @param {HTMLElement | false} note
 * @returns {import("./types.js").Widget<number>}
 */
function inTotal(step, context, note) {
  const draft = /** @type {{total?: unknown} | null | undefined} */ (context.draft);
  const save = () => context.change({ total: total.value });
  const total = numberField(step.ask === "hu" ? t("Total 胡") : t("Points won"), draft?.total, save);
  /**
   * @param {number} by
   * @param {string} label
   */
  function stepper(by, label) {
    const onclick = () => {
      total.value = String(Math.max(0, (numberIn(total) ?? 0) + by));
      save();
    };
    const symbol = icon(by > 0 ? "plus" : "minus");
    return el("button", { class: "button square", type: "button", "aria-label": label, onclick }, symbol);
  }
  const groups = [...step.piles.map(cardRow), ...step.melds.map(meldOf)].map((group) => el("div", {}, group));
  const tally = el("div", { class: groups.length < MANY_GROUPS ? "tally few" : "tally" }, groups);
  const unit = el("span", { "aria-hidden": "true" }, step.ask === "hu" ? "胡" : t("point(s)"));
  const field = [stepper(-1, t("One less")), total, stepper(1, t("One more")), unit];
  return {
    element: el(
      "div",
      { class: "stack tight" },
      step.grouped ? el("div", { class: "felt step-hand" }, tally) : handOf(step),
      note,
      el("div", { class: "number", "data-repeats": true }, field),
    ),
    answer: () => numberIn(total),
    show: (answer) => (total.value = String(answer)),
  };
}
