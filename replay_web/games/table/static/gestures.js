/** Handling the hand by mouse, touch and keyboard. */
import { element, focusNear, move, pick, picked, piles, placeOf, slots, discard } from "./hand.js";

const DRAG_PX = 7;
/** To be discarded, a card must rise this far, and end this far above the hand. */
const RISE_PX = 45;
const CLEAR_PX = 20;

/** @type {{held: HTMLElement, start: PointerEvent, box: DOMRect, moved: boolean} | null} */
let drag = null;
let lastPointer = "";

/** @param {EventTarget | null} target */
const cardAt = (target) =>
  target instanceof HTMLElement ? /** @type {HTMLElement | null} */ (target.closest(".held .card")) : null;

/** @param {HTMLElement} held */
function tap(held) {
  if (held === picked) discard(held);
  else pick(held);
}

/** @param {PointerEvent} event */
function pileAt({ clientX }) {
  const next = slots.findIndex((slot) => clientX <= slot.getBoundingClientRect().right + 1);
  return next < 0 ? slots.length - 1 : next;
}

/**
 * Whether the card has been carried clear of the hand, onto the table. Speed is no guide: people arrange quickly.
 * @param {PointerEvent} event
 * @param {PointerEvent} start
 */
const isAboveHand = (event, start) =>
  event.clientY < Math.min(element.getBoundingClientRect().top - CLEAR_PX, start.clientY - RISE_PX);

/** With a mouse the left button only ever arranges. @param {PointerEvent} event */
const mayDiscard = (event) => event.pointerType !== "mouse" && element.classList.contains("to-discard");

element.addEventListener("pointerdown", (event) => {
  lastPointer = event.pointerType;
  const held = cardAt(event.target);
  if (!held) return pick(null);
  if (event.button !== 0 || drag) return;
  drag = { held, start: event, box: held.getBoundingClientRect(), moved: false };
  element.setPointerCapture(event.pointerId);
});

element.addEventListener("pointermove", (event) => {
  if (drag?.start.pointerId !== event.pointerId) return;
  const { held, start } = drag;
  const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
  if (!drag.moved && Math.hypot(x, y) < DRAG_PX) return;
  drag.moved = true;
  const out = mayDiscard(event) && isAboveHand(event, start);
  held.classList.add("carried");
  held.classList.toggle("out", out);
  held.style.setProperty("--x", `${x}px`);
  held.style.setProperty("--y", `${y}px`);
  const target = out ? -1 : pileAt(event);
  slots.forEach((slot, pile) => slot.classList.toggle("target", pile === target));
});

/** @param {PointerEvent} event */
function release(event) {
  if (drag?.start.pointerId !== event.pointerId) return;
  const { held, start, box, moved } = drag;
  drag = null;
  for (const slot of slots) slot.classList.remove("target");
  if (event.type === "pointerup" && held.isConnected) {
    if (!moved) tap(held);
    else if (mayDiscard(event) && isAboveHand(event, start)) discard(held);
    else {
      const [pile, top] = [pileAt(event), box.top + event.clientY - start.clientY];
      pick(null);
      move(
        held,
        pile,
        piles[pile].filter((other) => other !== held && other.getBoundingClientRect().top <= top + 4).length,
      );
    }
  }
  held.classList.remove("carried", "out");
  for (const offset of ["--x", "--y"]) held.style.removeProperty(offset);
}
element.addEventListener("pointerup", release);
element.addEventListener("pointercancel", release);

element.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  const held = cardAt(event.target);
  // A long touch raises this event too.
  if (held && lastPointer === "mouse") discard(held);
});

// A click without a pointer comes from the keyboard or a screen reader.
element.addEventListener("click", (event) => {
  const held = cardAt(event.target);
  if (held && event.detail === 0) tap(held);
});

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !element.offsetParent || document.querySelector("dialog[open]"))
    return;
  lastPointer = "";
  const held = cardAt(document.activeElement);
  const arrow = ARROWS[event.key];
  // A key that is held down must not pick a card and then discard it.
  if (held && event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape") pick(null);
  if (held && /^[1-9]$/.test(event.key)) move(held, Number(event.key) - 1, Infinity);
  if (!arrow) {
    if (event.key.length === 1 && !event.repeat)
      /** @type {HTMLElement | null} */ (
        document.querySelector(`[data-key="${CSS.escape(event.key.toUpperCase())}"]:not([hidden])`)
      )?.click();
    return;
  }
  event.preventDefault();
  if (!held) return focusNear(piles.length, Infinity);
  const { pile, row } = placeOf(held);
  const [across, down] = arrow;
  if (event.shiftKey) {
    if (piles[pile + across]) move(held, pile + across, across ? Infinity : row + down);
    return;
  }
  let next = pile + across;
  while (piles[next]?.every((each) => each.hidden)) next += across;
  pick(null);
  focusNear(next, row + down);
});
