/** A hand as a field of a form: a button that shows the cards, and opens the hand input. Link hand_button.css. */
import { api } from "./api.js";
import { cardRow } from "./cards.js";
import { el, fill, icon } from "./dom.js";
import { handInput } from "./hand_input.js";
import { openDialog, toast } from "./ui.js";
import { t } from "./words.js";

/** @import { Answer } from "../routes.js" */
/** @typedef {Answer<"POST /hands/read">} ReadHand */
/** @typedef {Pick<Parameters<typeof handInput>[0], "most" | "melds" | "sort" | "seen" | "rules" | "discards">} HandOptions */

/** Hands that the server has read, by their text, so that a redrawn form shows them at once. @type {Map<string, ReadHand>} */
const readHands = new Map();

/**
 * The button shows `hand` and never changes: make a new one in `onclose`.
 * @param {string} title The dialog's.
 * @param {string} hand A typed hand.
 * @param {HandOptions & {deckSize: number, onchange: (hand: string, dialog: HTMLElement) => void, onclose: () => void}} options
 *   `onchange` hears each change in the dialog. Up to `deckSize` cards are shown, even if that is more than `most`.
 */
export function handButton(title, hand, { deckSize, onchange, onclose, ...options }) {
  const open = () => {
    let first = true;
    /** @type {string | null | undefined} Why the latest change was not taken. */
    let fault;
    const warn = () =>
      fault && !dialog.open && toast(t("The last change was not kept. {fault}", { fault }), { bad: true });
    const input = handInput({
      ...options,
      hand,
      onrefuse(read) {
        fault = first ? null : read.objection;
        // The hand is as it was, so the first good one is a change.
        first = false;
        warn();
      },
      onerror(message, wanted) {
        fault = wanted.hand === hand ? null : message;
        first = false;
        warn();
      },
      onchange(read) {
        fault = null;
        readHands.set(read.text, read);
        // Only looking at a hand must not rewrite it.
        if (!first || !readHands.has(hand)) onchange(read.text, dialog);
        first = false;
        // Typing that was still being read when the dialog closed.
        if (!dialog.open) onclose();
      },
    });
    const dialog = openDialog(
      title,
      input.element,
      el("button", { class: "button primary stays", "data-closes": true }, t("Done")),
    );
    dialog.classList.add("roomy");
    dialog.addEventListener("close", onclose);
    dialog.addEventListener("close", warn);
  };
  const cards = el("span", { class: "row" });
  /** @param {ReadHand} read */
  const show = (read) => {
    readHands.set(hand, read);
    const melds = read.melds.map((meld) =>
      el("span", { class: "row meld" }, el("b", {}, meld.name), cardRow(meld.cards)),
    );
    fill(cards, read.cards.length > 0 && cardRow(read.cards), melds);
  };
  const known = readHands.get(hand);
  if (known) show(known);
  else if (hand)
    api("POST /hands/read", {
      body: { hand, most: deckSize, sort: options.sort, rules: options.rules, mendable: true },
    }).then(show, () => fill(cards, hand));
  const prompt = el(
    "span",
    { class: "prompt" },
    icon(hand ? "edit" : "plus"),
    hand ? t("Change the cards") : t("Tap in or type the cards"),
  );
  return el("button", { class: "hand-button felt", type: "button", onclick: open }, hand && cards, prompt);
}
