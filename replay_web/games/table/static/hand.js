/** The player's nine piles. Each card keeps its element, so that its moves are animated and it keeps the focus. */
import { card } from "../../../ui/static/cards.js";
import { el, find } from "../../../ui/static/dom.js";
import { toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { page } from "./connection.js";

export const element = find(".held");
export const slots = page.heights.map((_, pile) => el("div", { class: "slot", style: { "--pile": pile } }));
element.append(...slots);

/** @type {HTMLElement[][]} */
export let piles = slots.map(() => []);
/** @type {HTMLElement | null} */
export let picked = null;
/** Dispatches `arranged`, `picked` and `discarded`. */
export const events = new EventTarget();

/** @param {HTMLElement} held */
export const faceOf = (held) => held.dataset.face ?? "";

/** @param {HTMLElement} [without] */
export const faces = (without) => piles.map((pile) => pile.filter((held) => held !== without).map(faceOf));

/** @param {Element} held */
export function placeOf(held) {
  const pile = piles.findIndex((cards) => cards.some((each) => each === held));
  return { pile, row: piles[pile].findIndex((each) => each === held) };
}

/**
 * Show these piles, reusing the elements of cards that were already in the hand.
 * @param {string[][]} wanted
 * @param {string[]} withheld Drawn cards that the playback has not reached.
 */
export function show(wanted, withheld) {
  const focus = element.contains(document.activeElement) && document.activeElement && placeOf(document.activeElement);
  const spare = new Set(piles.flat().filter((held) => !held.classList.contains("gone")));
  /** @type {(face: string, among: Iterable<HTMLElement>) => HTMLElement | undefined} */
  const take = (face, among) => {
    const found = [...among].find((held) => spare.has(held) && faceOf(held) === face);
    if (found) spare.delete(found);
    return found;
  };
  const stayed = wanted.map((pile, index) => pile.map((face) => take(face, piles[index])));
  const dealt = piles.some((pile) => pile.length);
  /** @param {string} face */
  const fresh = (face) => {
    for (const held of piles.flat()) held.classList.remove("drawn");
    return element.appendChild(card(face, { button: true, class: dealt ? "drawn" : "" }));
  };
  const next = wanted.map((pile, index) =>
    pile.map((face, row) => stayed[index][row] ?? take(face, spare) ?? fresh(face)),
  );
  for (const held of piles.flat()) if (!next.some((pile) => pile.includes(held))) held.remove();
  piles = next;
  const waiting = [...withheld];
  for (const held of piles.flat().reverse()) {
    const at = waiting.indexOf(faceOf(held));
    held.hidden = at >= 0 && Boolean(waiting.splice(at, 1));
  }
  if (picked && !picked.isConnected) pick(null);
  layOut();
  if (focus && !element.contains(document.activeElement)) focusNear(focus.pile, focus.row);
}

function layOut() {
  const shown = piles.flat().filter((held) => !held.hidden);
  const tabStop = shown.find((held) => held.tabIndex === 0 && held.hasAttribute("tabindex")) ?? shown.at(-1);
  piles.forEach((cards, pile) =>
    cards.forEach((held, row) => {
      for (const [name, value] of Object.entries({ pile, row, cards: cards.length }))
        held.style.setProperty(`--${name}`, String(value));
      held.setAttribute("aria-label", t("{card}, pile {n}", { card: faceOf(held), n: pile + 1 }));
      held.tabIndex = held === tabStop ? 0 : -1;
    }),
  );
}

/**
 * Focus the card nearest to a place.
 * @param {number} pile
 * @param {number} row
 */
export function focusNear(pile, row) {
  const shown = piles.map((cards) => cards.filter((held) => !held.hidden));
  const filled = [...shown.keys()].filter((index) => shown[index].length);
  const cards = shown[filled.sort((a, b) => Math.abs(a - pile) - Math.abs(b - pile))[0]];
  const target = cards?.[Math.max(0, Math.min(row, cards.length - 1))];
  for (const held of piles.flat()) held.tabIndex = held === target ? 0 : -1;
  target?.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} held
 * @param {number} pile
 * @param {number} row
 */
export function move(held, pile, row) {
  const from = placeOf(held);
  if (from.pile !== pile && piles[pile].length >= page.heights[pile]) {
    toast(t("Pile {n} holds at most {most} cards.", { n: pile + 1, most: page.heights[pile] }));
    return;
  }
  piles[from.pile].splice(from.row, 1);
  piles[pile].splice(Math.max(row, 0), 0, held);
  held.classList.remove("drawn");
  layOut();
  if (from.pile !== pile || from.row !== placeOf(held).row) events.dispatchEvent(new Event("arranged"));
}

/** @param {HTMLElement | null} held */
export function pick(held) {
  if (held === picked) return;
  picked?.removeAttribute("aria-pressed");
  (picked = held)?.setAttribute("aria-pressed", "true");
  events.dispatchEvent(new Event("picked"));
}

/** @param {HTMLElement} held */
export function discard(held) {
  events.dispatchEvent(new CustomEvent("discarded", { detail: held }));
}

/**
 * Give a class to the cards of these faces, and take it from the rest.
 * @param {string} name
 * @param {(string | null | undefined)[]} marked
 */
export function mark(name, marked) {
  for (const held of piles.flat()) held.classList.toggle(name, marked.includes(faceOf(held)));
}
