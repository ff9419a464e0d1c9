/** Frames, bars and labels on the cards of a drawn board. */
import { el } from "./dom.js";

/** @import { MovedCards } from "openapi" */
/** @import { Highlight, Light, Mark } from "./board.js" */

/** @param {ParentNode} within */
const cardsIn = (within) => [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(".card[data-face]"))];

/**
 * One element for each of these faces, the last copies first.
 * @param {ParentNode} within
 * @param {(string | null)[]} faces
 */
function matching(within, faces) {
  const left = cardsIn(within).reverse();
  return faces.flatMap((face) => {
    const at = left.findIndex((card) => card.dataset.face === face);
    return at < 0 ? [] : left.splice(at, 1);
  });
}

/**
 * A group's cards: from the smallest pile or meld that has them all, else from wherever they lie.
 * @param {Element} within
 * @param {(string | null)[]} faces
 */
function group(within, faces) {
  const stacks = [...within.querySelectorAll(".pile, .meld")].sort((a, b) => cardsIn(a).length - cardsIn(b).length);
  const whole = stacks.map((stack) => matching(stack, faces)).find((found) => found.length === faces.length);
  return whole ?? matching(within.querySelector(".hand") ?? within, faces);
}

/**
 * @param {Element} board
 * @param {MovedCards | null} moved
 */
export function markMoved(board, moved) {
  const zone = moved && board.querySelector(`[data-seat="${moved.seat}"] .${moved.zone}`);
  if (!zone) return;
  const cards = moved.zone === "melds" ? group(zone, moved.cards) : matching(zone, moved.cards);
  if (zone.matches(".backs") && zone.lastElementChild instanceof HTMLElement) cards.push(zone.lastElementChild);
  for (const card of cards) card.classList.add("moved");
}

/**
 * @param {Element} board
 * @param {Light | null} light
 */
export function lightCards(board, light) {
  if (!light) return;
  if (Array.isArray(light)) {
    for (const card of cardsIn(board))
      card.classList.toggle("lit", light.includes(card.dataset.face ?? "") && !card.closest(".played"));
    return;
  }
  const seat = board.querySelector(`[data-seat="${light.seat}"]`);
  if (!seat) return;
  const lit = group(seat, light.cards);
  for (const card of cardsIn(seat))
    if (!card.closest(".discards")) card.classList.add(lit.includes(card) ? "lit" : "dim");
}

/**
 * @param {Element} seat
 * @param {Record<string, Mark>} marks
 */
export function markCards(seat, marks) {
  const cards = cardsIn(seat.querySelector(".hand") ?? seat).reverse();
  for (const [face, { bar, label, tone = "info", tags = [] }] of Object.entries(marks))
    for (const [n, card] of cards.filter((each) => each.dataset.face === face).entries()) {
      const tag = tags[n];
      const parts = [bar !== undefined && el("i", { style: { "--bar": bar } }), label && el("b", {}, label)];
      if (parts.some(Boolean)) card.append(el("span", { class: `mark ${tone}` }, parts));
      if (tag) card.append(el("span", { class: `mark tag ${tag.tone}` }, el("b", {}, tag.label)));
      if (tag || parts.some(Boolean)) {
        card.classList.add("marked");
        card.dataset.tone = tag?.tone ?? tone;
      }
      if (tag || label) card.setAttribute("aria-label", `${face} ${tag?.label ?? label}`);
    }
}

/**
 * @param {Element} board
 * @param {Highlight[]} highlights
 */
export function highlightCards(board, highlights) {
  for (const { card: face, seat } of highlights) {
    const seats = board.querySelectorAll(seat === undefined ? "[data-seat]" : `[data-seat="${seat}"]`);
    for (const card of [...seats].flatMap(cardsIn)) if (card.dataset.face === face) card.classList.add("noted");
  }
}
