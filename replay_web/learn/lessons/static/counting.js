/** Count the 胡: a number, with a field for each group's subtotal and for the extra 胡 of black 对. */
import { cardRow } from "../../../ui/static/cards.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { withTerms } from "../../../ui/static/terms.js";
import { t } from "../../../ui/static/words.js";
import { handOf, meldOf } from "./parts.js";

/** @import { ShownCountHu } from "openapi" */
/** @import { MakeWidget } from "./types.js" */

/** With fewer groups than this, there are no fields for subtotals. */
const SUBTOTALS_FROM = 3;

/**
 * @param {string} label
 * @param {unknown} value
 * @param {() => void} oninput
 */
function numberField(label, value, oninput) {
  const input = el("input", { inputmode: "numeric", autocomplete: "off", maxlength: 3, "aria-label": label, oninput });
  input.value = typeof value === "string" ? value : "";
  return input;
}

/** Chinese keyboards type full-width digits. @param {HTMLInputElement} input */
function numberIn(input) {
  const text = input.value.normalize("NFKC").trim();
  return /^\d+$/.test(text) ? Number(text) : null;
}

/** @type {MakeWidget<ShownCountHu, number>} */
export function countHu(step, context) {
  const draft = /** @type {{total?: unknown, shares?: unknown[]} | null | undefined} */ (context.draft);
  /** @type {HTMLElement[]} */
  const groups = [...step.piles.map(cardRow), ...step.melds.map(meldOf)];
  const hasSubtotals = step.grouped && step.ask === "hu" && groups.length >= SUBTOTALS_FROM;
  /** What the total is made of: the groups, then the extra that belongs to none of them. */
  const parts = groups.map((shown, at) => ({ shown, label: t("胡 of group {n}", { n: at + 1 }) }));
  if (hasSubtotals && step.bonus_possible) {
    const label = t("Extra for black 对");
    parts.push({ shown: el("span", { class: "extra" }, label), label });
  }
  const save = () => context.change({ total: total.value, shares: shares.map((share) => share.value) });
  const total = numberField(step.ask === "hu" ? t("Total 胡") : t("Points won"), draft?.total, save);
  /** @param {number} value */
  const put = (value) => {
    total.value = String(Math.max(0, value));
    save();
  };
  const addUp = () => put(shares.reduce((sum, share) => sum + (numberIn(share) ?? 0), 0));
  /** @type {HTMLInputElement[]} */
  const shares = (hasSubtotals ? parts : []).map(({ label }, at) => numberField(label, draft?.shares?.[at], addUp));
  /**
   * @param {number} by
   * @param {string} label
   */
  const stepper = (by, label) =>
    el(
      "button",
      { class: "button square", type: "button", "aria-label": label, onclick: () => put((numberIn(total) ?? 0) + by) },
      icon(by > 0 ? "plus" : "minus"),
    );

  const cells = parts.map(({ shown }, at) => el("div", {}, shown, shares[at]));
  const hand = step.grouped
    ? el(
        "div",
        { class: "felt step-hand" },
        el("div", { class: groups.length < SUBTOTALS_FROM ? "tally few" : "tally" }, cells),
      )
    : handOf(step);
  const notes = [
    step.main_jing && t("Here {jing} is 主精.", { jing: step.main_jing }),
    step.laid_again && t("The face-down melds have already been laid again (换统)."),
    step.on_discard && t("{card} came from a discard.", { card: step.on_discard }),
    hasSubtotals && t("You can note each group's 胡 under it, and they are added up for you."),
    hasSubtotals && step.doubles && t("Note them with the 主精 already doubled."),
  ];
  const unit = el("span", { "aria-hidden": "true" }, step.ask === "hu" ? "胡" : t("point(s)"));
  return {
    element: el(
      "div",
      { class: "stack tight" },
      hand,
      notes.map((note) => note && el("p", { class: "small muted how" }, withTerms(note))),
      el(
        "div",
        { class: "number", "data-repeats": true },
        stepper(-1, t("One less")),
        total,
        stepper(1, t("One more")),
        unit,
      ),
    ),
    answer: () => numberIn(total),
    show: (answer) => (total.value = String(answer)),
    compare: ({ score }) =>
      shares.forEach((share, at) => {
        const [noted, hu] = [numberIn(share), at < groups.length ? score?.groups[at].hu : score?.bonus];
        if (noted === null || hu === undefined) return;
        const mark =
          noted === hu
            ? el("span", { class: "badge good" }, icon("check"), hu)
            : el("span", { class: "badge bad" }, t("{hu}, not {noted}", { hu, noted }));
        fill(cells[at], parts[at].shown, mark);
      }),
  };
}
