/**
 * One tap does one thing. The second tap of a double tap is ignored, since it would land on whatever the first one
 * put there: the next question, the next step, or a dialog's button. So is any tap while the next page is loading.
 *
 * Controls that are meant to be tapped again and again, such as a keypad, lie within `data-repeats`.
 */
import { el } from "./dom.js";

const DOUBLE_TAP_MS = 400;
/** How far a second tap may fall from the first, in CSS pixels. */
const DOUBLE_TAP_REACH = 24;
/** A page that is still here after this long is not going anywhere: the load failed, or was stopped. */
const LEAVING_MS = 8000;
const CONTROLS = "button, a[href], [role=button]";

let leavingUntil = 0;

export const isLeaving = () => Date.now() < leavingUntil;

/**
 * Open another page. Use this and not `location`, so that nothing is done again while it loads.
 * @param {string} address
 * @param {{replace?: boolean}} [options] `replace` leaves the present page out of the history.
 */
export function goTo(address, { replace = false } = {}) {
  leavingUntil = Date.now() + LEAVING_MS;
  if (replace) location.replace(address);
  else location.assign(address);
}

export function reloadPage() {
  leavingUntil = Date.now() + LEAVING_MS;
  location.reload();
}

/** @param {EventTarget | null} target */
const isGuarded = (target) =>
  target instanceof Element && target.closest(CONTROLS) && !target.closest("[data-repeats]");

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardTaps() {
  let last = { x: 0, y: 0, at: -Infinity };
  /** @param {MouseEvent} event */
  const isSecondTap = ({ clientX, clientY, timeStamp }) =>
    timeStamp - last.at < DOUBLE_TAP_MS && Math.hypot(clientX - last.x, clientY - last.y) <= DOUBLE_TAP_REACH;

  /** @param {MouseEvent} event */
  function onclick(event) {
    // A click that a key or a script made has no place on the screen.
    const tapped = event.isTrusted && event.detail > 0;
    if ((tapped && isSecondTap(event)) || (isLeaving() && isGuarded(event.target))) return ignore(event);
    if (!tapped || !isGuarded(event.target)) return;
    last = { x: event.clientX, y: event.clientY, at: event.timeStamp };
    // After the tap's own listeners, which may open or close a dialog.
    setTimeout(() => cover(last.x, last.y));
  }

  addEventListener("click", onclick, true);
  // Two taps with a key between them are no double tap.
  addEventListener("keydown", () => (last.at = -Infinity), true);
  addEventListener("submit", (event) => isLeaving() && ignore(event), true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && isGuarded(event.target) && ignore(event),
    true,
  );
}

/**
 * Cover the place of a tap for a moment, so that a second one does not focus, drag or select what now lies there.
 * @param {number} x
 * @param {number} y
 */
function cover(x, y) {
  const style = { left: `${x}px`, top: `${y}px`, "--reach": `${DOUBLE_TAP_REACH}px` };
  const shield = el("div", { class: "tap-shield", style, onmousedown: ignore });
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(shield);
  setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}
