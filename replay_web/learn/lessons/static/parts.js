/** What several kinds of step show: a hand, a card's portrait and a set of options. */
import { card, cardRow, pile } from "../../../ui/static/cards.js";
import { el, icon } from "../../../ui/static/dom.js";
import { t, words } from "../../../ui/static/words.js";

/** @import { CardPortrait, NamedMeld, ShownText } from "openapi" */

/** Any step that may show a hand. @typedef {Pick<ShownText, "piles" | "melds">} WithHand */

/** @param {NamedMeld} meld */
export function meldOf(meld) {
  return el("span", { class: "step-meld" }, cardRow(meld.cards), el("b", {}, meld.name));
}

/** @param {WithHand} step */
export function meldsOf(step) {
  if (!step.melds?.length) return null;
  return el(
    "div",
    { class: "step-melds" },
    el("span", { class: "small muted" }, t("On the table")),
    step.melds.map(meldOf),
  );
}

/**
 * A step's `piles` and `melds`, or null if it has no cards.
 * @param {WithHand} step
 */
export function handOf(step) {
  if (!step.piles?.length && !step.melds?.length) return null;
  const held = step.piles ?? [];
  const piles = el("div", { class: "piles", style: { "--piles": held.length } }, held.map(pile));
  return el("div", { class: "felt step-hand" }, meldsOf(step), held.length > 0 && piles);
}

/**
 * A few loose cards side by side at their full length, or null if they would not fit.
 * @param {WithHand} step
 */
export function wholeCards(step) {
  const faces = step.piles?.flat() ?? [];
  if (!faces.length || faces.length > 6 || step.melds?.length) return null;
  return el(
    "div",
    { class: "felt whole-cards" },
    faces.map((face) => card(face)),
  );
}

/**
 * @param {string} face
 * @param {string} [meaning] For a reader to whom the character itself says nothing.
 */
export function nameOf(face, meaning) {
  const name = [el("b", { lang: "zh" }, face), " ", el("span", {}, words.pinyin[face])];
  return el("span", { class: "named" }, name, meaning && el("small", { class: "muted" }, meaning));
}

/** @param {CardPortrait} portrait */
export function portraitOf({ face, meaning, shape, glossed }) {
  // The flowered cards and 别杠 have a picture in the middle, so more of them is shown.
  const picture = card(face, { large: true, class: face.length > 1 ? "pictured" : "" });
  const gloss = glossed && el("span", { class: "muted" }, " · ", meaning);
  const text = el("div", {}, el("p", {}, nameOf(face), gloss), el("p", { class: "small" }, shape));
  return el("div", { class: "portrait-row", "data-portrait": face }, picture, text);
}

/** From three on they are drawn smaller, to share a phone's screen. @param {CardPortrait[]} portraits */
export function portraitsOf(portraits) {
  const look = portraits.length > 2 ? "portraits many" : "portraits";
  return portraits.length > 0 && el("div", { class: look }, portraits.map(portraitOf));
}

/**
 * Mark an option as right or wrong, by more than its colour.
 * @param {Element | undefined} button
 * @param {boolean} right
 */
export function markOption(button, right) {
  if (!button) return;
  button.classList.add(right ? "good" : "bad");
  button.querySelector(".option-mark")?.remove();
  const label = right ? t("Right answer") : t("Wrong answer");
  button.append(
    el("span", { class: "option-mark", role: "img", "aria-label": label }, icon(right ? "check" : "close")),
  );
}
