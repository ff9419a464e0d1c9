/** A counted hand, as the server's `explain_score` gives it. */
import { cardRow, pile } from "./cards.js";
import { el } from "./dom.js";
import { huTableButton } from "./hu_table.js";
import { gloss, withTerms } from "./terms.js";
import { plural, t } from "./words.js";

/** @import { ExplainedGroup, ExplainedScore, Rules, Rung } from "openapi" */

/**
 * The hand in its groups, a line for each sum, the total and the ladder.
 * @param {ExplainedScore} score
 * @param {{hand?: boolean, rules?: Rules, onlight?: (group: number | null) => void}} [options]
 *   `hand: false` leaves out the laid-out hand; `onlight` hears which line is touched.
 *   With `rules`, a button opens their 胡 table.
 */
export function scoreSheet(score, { hand = true, rules, onlight } = {}) {
  const piles = score.groups.map((group) => pile(group.cards));
  piles.forEach((stack, index) => stack.prepend(el("b", {}, score.groups[index].hu)));
  /** @param {number | null} lit */
  const light = (lit) => {
    lines.forEach((line, index) => {
      line.classList.toggle("lit", index === lit);
      for (const card of piles[index].querySelectorAll(".card")) {
        card.classList.toggle("lit", index === lit);
        card.classList.toggle("dim", lit !== null && index !== lit);
      }
    });
    onlight?.(lit);
  };
  const lines = score.groups.map((group, index) => scoreLine(group, (on) => light(on ? index : null)));
  piles.forEach((stack, index) => stack.addEventListener("click", () => light(index)));
  const bonus = score.bonus_text && [el("span", { class: "grow" }, score.bonus_text), el("b", {}, score.bonus)];
  return el(
    "div",
    { class: "score" },
    hand && el("div", { class: "score-hand piles felt" }, piles),
    el(
      "div",
      { class: "score-head" },
      el("p", { class: "small" }, withTerms(score.main_jing_text)),
      rules && huTableButton(() => rules),
    ),
    score.regrouping_text && el("p", { class: "small" }, withTerms(score.regrouping_text)),
    el(
      "ul",
      { class: "score-lines" },
      lines.map((line) => el("li", {}, line)),
      bonus && el("li", { class: "score-line" }, bonus),
    ),
    el("p", { class: "score-total" }, t("Total"), el("b", { "data-hu": score.hu }, t("{hu} 胡", { hu: score.hu }))),
    score.ladder && el("ol", { class: "ladder", "aria-label": t("From 胡 to points") }, score.ladder.map(rung)),
    score.verdict && el("p", {}, withTerms(score.verdict)),
  );
}

/**
 * @param {ExplainedGroup} group
 * @param {(on: boolean) => void} touch
 */
function scoreLine(group, touch) {
  const on = () => touch(true);
  const off = () => touch(false);
  return el(
    "button",
    {
      class: group.hu ? "score-line" : "score-line zero",
      type: "button",
      onclick: on,
      onfocus: on,
      onmouseenter: on,
      onblur: off,
      onmouseleave: off,
    },
    cardRow(group.cards),
    el("span", { class: "grow" }, el("b", {}, group.name, " ", gloss(group.kind)), group.sum),
    el("b", {}, group.hu),
  );
}

/**
 * @param {Rung} step
 * @param {number} index
 */
function rung(step, index) {
  return el(
    "li",
    { "aria-current": step.reached && "true", style: { "--rung": index } },
    el("b", {}, plural("{n} point", "{n} points", step.points)),
    step.from === step.to ? step.from : `${step.from}–${step.to}`,
  );
}
