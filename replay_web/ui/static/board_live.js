/** What a live game adds to a seat of the board: badges and a clock on its plate, and a stand-in button. */
import { el, fill } from "./dom.js";
import { attempt } from "./ui.js";

/**
 * Times are in the milliseconds of `Date.now()`.
 * @typedef {object} PlayerStatus
 * @property {{text: string, title?: string}[]} badges Such as 托管, or the points so far.
 * @property {Clock} [clock]
 * @property {{from: number, label: string, onclick: () => unknown}} [standIn] A button that appears at `from`.
 */
/**
 * @typedef {object} Clock
 * @property {number} endsAt
 * @property {number} seconds The whole time allowed.
 * @property {() => void} [onhurry] Called at each of the last few seconds.
 */

const HURRY_SECONDS = 5;
const TICK_MS = 250;

/** @param {PlayerStatus} status */
export function drawStatus({ badges, clock, standIn }) {
  /** @type {HTMLElement[]} */
  const onPlate = badges.map(({ text, title }) => el("span", { class: "status", title }, text));
  if (clock) onPlate.push(countdown(clock));
  return { onPlate, standIn: standIn && standInButton(standIn) };
}

/** @param {Clock} clock */
function countdown({ endsAt, seconds, onhurry }) {
  const face = el("span", { class: "clock", role: "timer" });
  return keepUpdated(face, () => {
    const left = Math.max(0, endsAt - Date.now()) / 1000;
    const shown = Math.ceil(left);
    if (shown <= HURRY_SECONDS && face.textContent === String(shown + 1)) onhurry?.();
    face.classList.toggle("hurry", shown <= HURRY_SECONDS);
    face.style.setProperty("--left", String(left / seconds));
    fill(face, shown);
  });
}

/** @param {NonNullable<PlayerStatus["standIn"]>} standIn */
export function standInButton({ from, label, onclick }) {
  const button = el("button", { class: "button stand-in", type: "button" }, label);
  button.addEventListener("click", () => attempt(button, async () => onclick()));
  return keepUpdated(button, () => (button.hidden = Date.now() < from));
}

/**
 * Run `update` now, and at every tick until the element has left the page.
 * @param {HTMLElement} element
 * @param {() => unknown} update
 */
function keepUpdated(element, update) {
  update();
  const timer = setInterval(() => (element.isConnected ? update() : clearInterval(timer)), TICK_MS);
  return element;
}
