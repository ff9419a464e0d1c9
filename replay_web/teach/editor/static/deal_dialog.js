/** Fixing a deal: the teacher sets the cards that matter, and the server deals the rest. */
import { oldApi } from "../../../ui/static/api.js";
import { el, fill, pageData } from "../../../ui/static/dom.js";
import { attempt, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { handButton, WHOLE_DECK } from "./card_fields.js";
import { segments } from "./fields.js";

/** @typedef {{dealer: number, hands: string[], top: string, bottom: string}} Fixed */

/**
 * @param {import("./draft.js").Draft} draft
 * @param {Fixed | null} before What was fixed last time.
 * @param {(key: string) => void} ondealt
 */
export function fixDeal(draft, before, ondealt) {
  let dealer = before?.dealer ?? 0;
  const cards = before ? [...before.hands, before.top, before.bottom] : ["", "", "", "", ""];
  const seats = [t("The pupil"), t("The next player"), t("The previous player")];
  const labels = [
    t("The pupil's cards"),
    t("The next player's cards"),
    t("The previous player's cards"),
    t("The top of the wall, in the order of drawing"),
    t("The bottom of the wall, in the order of drawing"),
  ];
  const fields = el("div", { class: "stack" });

  /** @param {number} at */
  const cardsField = (at) => {
    const inHand = at < seats.length;
    const most = !inHand ? WHOLE_DECK : pageData("catalogue").dealt[at === dealer ? "dealer" : "other"];
    const seen = cards.filter((_, other) => other !== at).join(" ");
    return handButton(
      labels[at],
      cards[at],
      { most, seen, melds: false, sort: inHand },
      (hand) => (cards[at] = hand),
      draw,
    );
  };
  function draw() {
    const choose = (/** @type {number} */ seat) => {
      dealer = seat;
      draw();
    };
    const focused = [...fields.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
    fill(
      fields,
      segments(t("Dealer"), [...seats.entries()], dealer, choose),
      cards.map((_, at) => cardsField(at)),
    );
    fields.querySelectorAll("button")[focused]?.focus();
  }
  /** @param {{currentTarget: HTMLElement}} event */
  const onclick = ({ currentTarget }) =>
    attempt(currentTarget, async () => {
      const deal = { dealer, hands: cards.slice(0, seats.length), top: cards[3], bottom: cards[4] };
      const { key } = await oldApi("POST", `${draft.path}/records`, { deal });
      dialog.close();
      ondealt(key);
    });

  draw();
  const dialog = openDialog(
    t("Fix a deal"),
    el(
      "p",
      { class: "muted" },
      t("Set only the cards that matter. The rest of the deck is shuffled and dealt for you."),
    ),
    fields,
    el("button", { class: "button primary stays", onclick }, t("Deal the rest")),
  );
  dialog.classList.add("roomy");
}
