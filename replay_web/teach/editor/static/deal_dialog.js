/** Fixing a deal: the teacher sets the cards that matter, and the server deals the rest. */
import { api } from "../../../ui/static/api.js";
import { el, fill } from "../../../ui/static/dom.js";
import { handButton } from "../../../ui/static/hand_button.js";
import { attempt, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { group, segments } from "./fields.js";

/**
 * @param {import("./draft.js").Draft} draft
 * @param {import("openapi").FixedDeal | null} before What was fixed last time.
 * @param {(key: string) => void} ondealt
 */
export function fixDeal(draft, before, ondealt) {
  const { setup } = draft.catalogue;
  const rules = draft.applied(draft.lesson.rules);
  let dealer = before?.dealer ?? 0;
  // What was set for a third player under earlier rules stays in sight, until the teacher takes it out.
  const three = rules.seats > 2 || dealer > 1 || Boolean(before?.hands?.[2]);
  const seats = [
    t("The pupil"),
    ...(three ? [t("The next player"), t("The previous player")] : [t("The other player")]),
  ];
  // Each seat's hand, then the top and the bottom of the wall.
  const cards = [...seats.map((_, seat) => before?.hands?.[seat] ?? ""), before?.top ?? "", before?.bottom ?? ""];
  const labels = [
    t("The pupil's cards"),
    ...(three ? [t("The next player's cards"), t("The previous player's cards")] : [t("The other player's cards")]),
    t("The top of the wall, in the order of drawing"),
    t("The bottom of the wall, in the order of drawing"),
  ];
  const fields = el("div", { class: "stack" });

  /** @param {number} at */
  const cardsField = (at) => {
    const inHand = at < seats.length;
    const most = !inHand ? setup.deck_size : at === dealer ? setup.dealer_hand_size : setup.other_hand_size;
    const seen = cards.filter((_, other) => other !== at).join(" ");
    return group(
      labels[at],
      handButton(labels[at], cards[at], {
        most,
        seen,
        rules,
        melds: false,
        sort: inHand,
        deckSize: setup.deck_size,
        onchange: (hand) => (cards[at] = hand),
        onclose: draw,
      }),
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
      const [top, bottom] = cards.slice(seats.length);
      const deal = { dealer, hands: cards.slice(0, seats.length), top, bottom };
      const { key } = await api("POST /drafts/{draft_id}/records", { draft_id: draft.id, body: { deal, rules } });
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
