/** Cards as elements. ui/cards/markup.py makes the same on the server. */
import { el } from "./dom.js";
import { t, words } from "./words.js";

/**
 * @param {string | null} face null for a card that lies face down.
 * @param {{large?: boolean, button?: boolean, class?: string}} [options]
 *   `large` is for cards more than 80 px wide.
 * @returns {HTMLElement}
 */
export function card(face, { large = false, button = false, class: classes = "" } = {}) {
  const src = `${document.documentElement.dataset.cards}/${face ?? "back"}-${large ? 400 : 160}.webp`;
  return el(
    button ? "button" : "span",
    {
      class: `card ${classes}`.trim(),
      ...(button ? { type: "button" } : { role: "img" }),
      "aria-label": face ?? t("Hidden card"),
      "data-face": face,
      "data-pinyin": face && words.pinyin[face],
    },
    el("img", { src, alt: "", draggable: "false" }),
  );
}

/**
 * Cards side by side, showing their tips.
 * @param {readonly (string | null)[]} faces
 */
export function cardRow(faces) {
  return el(
    "span",
    { class: "cards tips" },
    faces.map((face) => card(face)),
  );
}

/**
 * Cards overlapped downwards.
 * @param {readonly (string | null)[]} faces
 */
export function pile(faces) {
  return el(
    "div",
    { class: "pile" },
    faces.map((face) => card(face)),
  );
}
