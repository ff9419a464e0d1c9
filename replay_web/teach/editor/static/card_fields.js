/** Fields for a card, some cards or a hand. Each opens the shared keypad or hand input. */
import { handButton } from "../../../ui/static/hand_button.js";
import { keypad } from "../../../ui/static/keypad.js";
import { card, cardRow } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { measure } from "../../../ui/static/measure.js";
import { openDialog } from "../../../ui/static/ui.js";
import { t, words } from "../../../ui/static/words.js";
import { button } from "./buttons.js";
import { group } from "./fields.js";

/** @typedef {import("./fields.js").Binding} Binding */
/** @import { HandOptions } from "../../../ui/static/hand_button.js" */

const FACES = Object.keys(words.pinyin);

/**
 * Choose one card on the keypad, in a dialog.
 * @param {string} title
 * @param {(face: string) => void} onpick
 * @param {string[]} [taken] Cards that cannot be chosen.
 */
export function pickFace(title, onpick, taken = []) {
  const keys = keypad((face) => {
    dialog.close();
    onpick(face);
  });
  // Here one tap closes the keypad, and a second would land on the form.
  keys.element.removeAttribute("data-repeats");
  keys.allow(
    FACES.filter((face) => !taken.includes(face)),
    /** @type {any} */ (Object.fromEntries(FACES.map((face) => [face, ""]))),
  );
  const dialog = openDialog(title, measure(el("div", { class: "hand-input" }, keys.element)));
  dialog.classList.add("roomy");
}

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {{optional?: boolean}} [options]
 */
export function faceField(label, binding, { optional = false } = {}) {
  const pick = () => pickFace(label, (face) => binding.set(face));
  const face = binding.value;
  return group(
    label,
    el(
      "div",
      { class: "row chosen-cards" },
      face && [cardRow([face]), el("b", {}, face)],
      button(face ? "edit" : "plus", face ? t("Another card") : t("Choose a card"), pick),
      face && optional && button("close", t("Remove"), () => binding.set(null), { bare: true }),
    ),
  );
}

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {{note?: string, besides?: string[]}} [options] `note` is shown while no card is chosen;
 *   the cards in `besides` cannot be chosen.
 */
export function facesField(label, binding, { note, besides = [] } = {}) {
  /** @type {string[]} */
  const faces = binding.value;
  const chosen = faces.map((face) => {
    const element = card(face, { button: true });
    element.setAttribute("aria-label", t("Take out {cards}", { cards: face }));
    element.addEventListener("click", () => binding.set(faces.filter((other) => other !== face)));
    return element;
  });
  const add = () => pickFace(label, (face) => binding.set([...faces, face]), [...faces, ...besides]);
  return group(
    label,
    el("div", { class: "row chosen-cards tips" }, chosen, button("plus", t("Add a card"), add)),
    el("p", { class: "muted small" }, faces.length ? t("Tap a card to take it out.") : note),
  );
}

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {HandOptions} [options]
 */
export function handField(label, binding, options = {}) {
  const { draft } = binding;
  return group(
    label,
    handButton(label, binding.value, {
      ...options,
      rules: draft.rules,
      deckSize: draft.catalogue.setup.deck_size,
      onchange: (hand, dialog) => binding.set(hand, dialog),
      onclose: () => draft.show(draft.open),
    }),
  );
}
