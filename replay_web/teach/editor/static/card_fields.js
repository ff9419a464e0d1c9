/** Controls for a card, some cards or a hand, each opening the calculator's keypad. */
import { handInput } from "../../../ui/static/hand_input.js";
import { keypad } from "../../../ui/static/keypad.js";
import { oldApi } from "../../../ui/static/api.js";
import { card, cardRow } from "../../../ui/static/cards.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { openDialog } from "../../../ui/static/ui.js";
import { t, words } from "../../../ui/static/words.js";
import { button } from "./buttons.js";
import { group } from "./fields.js";

/** @typedef {import("./fields.js").Place} Place */
/** @typedef {import("../../../ui/static/hand_input.js").Entry} Entry */
/** @typedef {{most?: number, melds?: boolean, sort?: boolean, seen?: string}} HandOptions */

const FACES = Object.keys(words.pinyin);
export const WHOLE_DECK = 112;

/** Hands that the server has read, so that a redrawn form shows them at once. @type {Map<string, Entry>} */
const known = new Map();

/**
 * @param {string} title
 * @param {(face: string) => void} onpick
 * @param {string[]} [taken]
 */
export function pickFace(title, onpick, taken = []) {
  const keys = keypad((face) => {
    dialog.close();
    onpick(face);
  });
  keys.allow(
    FACES.filter((face) => !taken.includes(face)),
    /** @type {any} */ (Object.fromEntries(FACES.map((face) => [face, ""]))),
  );
  const dialog = openDialog(title, el("div", { class: "hand-input" }, keys.element));
  dialog.classList.add("roomy");
}

/**
 * @param {string} label
 * @param {Place} place
 * @param {{optional?: boolean}} [options]
 */
export function faceField(label, place, { optional = false } = {}) {
  const pick = () => pickFace(label, (face) => place.set(face));
  const face = place.value;
  return group(
    label,
    el(
      "div",
      { class: "row chosen-cards" },
      face && [cardRow([face]), el("b", {}, face)],
      button(face ? "edit" : "plus", face ? t("Another card") : t("Choose a card"), pick),
      face && optional && button("close", t("Remove"), () => place.set(null), { bare: true }),
    ),
  );
}

/**
 * @param {string} label
 * @param {Place} place
 * @param {{note?: string, besides?: string[]}} [options] `note` is said while there are none.
 */
export function facesField(label, place, { note, besides = [] } = {}) {
  /** @type {string[]} */
  const faces = place.value;
  const chosen = faces.map((face) => {
    const element = card(face, { button: true });
    element.setAttribute("aria-label", t("Take out {cards}", { cards: face }));
    element.addEventListener("click", () => place.set(faces.filter((other) => other !== face)));
    return element;
  });
  const add = () => pickFace(label, (face) => place.set([...faces, face]), [...faces, ...besides]);
  return group(
    label,
    el("div", { class: "row chosen-cards tips" }, chosen, button("plus", t("Add a card"), add)),
    el("p", { class: "muted small" }, faces.length ? t("Tap a card to take it out.") : note),
  );
}

/**
 * A hand on the felt. Tapping it opens the keypad.
 * @param {string} label
 * @param {string} hand
 * @param {HandOptions} options
 * @param {(hand: string, dialog: HTMLElement) => void} onchange Hears each tap.
 * @param {() => void} onclose
 */
export function handButton(label, hand, options, onchange, onclose) {
  const open = () => {
    let first = true;
    const input = handInput({
      ...options,
      hand,
      onchange(entry) {
        known.set(entry.text, entry);
        // Only looking at a hand must not rewrite it.
        if (!first || !known.has(hand)) onchange(entry.text, dialog);
        first = false;
        // Typing that was still being read when the dialog closed.
        if (!dialog.open) onclose();
      },
    });
    const dialog = openDialog(
      label,
      input.element,
      el("button", { class: "button primary stays", "data-closes": true }, t("Done")),
    );
    dialog.classList.add("roomy");
    dialog.addEventListener("close", onclose);
  };
  const cards = el("span", { class: "row" });
  /** @param {Entry} entry */
  const show = (entry) => {
    known.set(hand, entry);
    const melds = entry.melds.map((meld) =>
      el("span", { class: "row meld" }, el("b", {}, meld.name), cardRow(meld.cards)),
    );
    fill(cards, entry.cards.length > 0 && cardRow(entry.cards), melds);
  };
  const entry = known.get(hand);
  if (entry) show(entry);
  else if (hand)
    oldApi("POST", "/hands/read", { hand, most: WHOLE_DECK, sort: options.sort }).then(show, () => fill(cards, hand));
  const prompt = el(
    "span",
    { class: "prompt" },
    icon(hand ? "edit" : "plus"),
    hand ? t("Change the cards") : t("Tap in or type the cards"),
  );
  return group(
    label,
    el("button", { class: "hand-button felt", type: "button", onclick: open }, hand && cards, prompt),
  );
}

/**
 * @param {string} label
 * @param {Place} place
 * @param {HandOptions} [options]
 */
export function handField(label, place, options = {}) {
  return handButton(
    label,
    place.value,
    options,
    (hand, dialog) => place.set(hand, dialog),
    () => place.draft.show(place.draft.open),
  );
}
