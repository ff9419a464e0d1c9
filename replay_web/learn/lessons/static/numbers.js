/** Boxes for small numbers, and keys for them that leave the cards in sight, as a phone's own keyboard does not. */
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";

export const MOST_DIGITS = 3;

/**
 * @param {string} label
 * @param {unknown} value
 * @param {() => void} [oninput]
 */
export function numberField(label, value, oninput) {
  const attributes = { inputmode: "numeric", autocomplete: "off", maxlength: MOST_DIGITS, "aria-label": label };
  const input = el("input", { ...attributes, oninput });
  input.value = typeof value === "string" ? value : "";
  return input;
}

/** Chinese keyboards type full-width digits. @param {HTMLInputElement} input */
export function numberIn(input) {
  const text = input.value.normalize("NFKC").trim();
  return /^\d+$/.test(text) ? Number(text) : null;
}

/** @param {{digit: (digit: string) => void, erase: () => void, next: () => void}} on */
export function numberKeys({ digit, erase, next }) {
  /** @param {string} text */
  const key = (text) => el("button", { class: "button", type: "button", onclick: () => digit(text) }, text);
  return el(
    "div",
    // The box keeps the focus.
    { class: "number-keys", "data-repeats": true, onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
    [..."01234"].map(key),
    el("button", { class: "button worded", type: "button", onclick: erase }, t("Clear")),
    [..."56789"].map(key),
    el("button", { class: "button worded next", type: "button", onclick: next }, t("Next box")),
  );
}
