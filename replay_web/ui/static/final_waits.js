/** After 黄庄: what each seat was waiting for, and who was holding it. It needs final_waits.css. */
import { playerName } from "./bots.js";
import { card } from "./cards.js";
import { el } from "./dom.js";
import { plural, t } from "./words.js";

/** @import { BotLook, FinalHand, FinalWait } from "openapi" */

/**
 * @param {FinalHand[]} hands By seat, as are `names` and `bots`.
 * @param {{names: string[], bots: (BotLook | null)[], you: number | null}} players The reader comes first.
 */
export function finalWaits(hands, { names, bots, you }) {
  /** @param {FinalWait} wait */
  function drawWait({ card: face, hu, held_by }) {
    const holders = held_by.map((seat) =>
      seat === you ? t("You held it") : t("{name} held it", { name: names[seat] }),
    );
    const words = el(
      "span",
      {},
      el("b", {}, t("{hu} 胡", { hu })),
      holders.map((text) => el("small", {}, text)),
    );
    return el("span", { class: "final-wait" }, card(face), words);
  }
  const rows = hands.map((_, turns) => {
    const seat = ((you ?? 0) + turns) % hands.length;
    const { waits } = hands[seat];
    const shown = waits.length ? waits.map(drawWait) : el("span", { class: "muted" }, notReady(hands[seat]));
    return el("li", {}, playerName(names[seat], bots[seat]), el("div", { class: "tips" }, shown));
  });
  return el("section", { class: "panel final-waits" }, el("h3", {}, t("Who was waiting for what")), el("ul", {}, rows));
}

/** @param {FinalHand} hand */
function notReady({ known, distance }) {
  if (!known) return t("These cards were not noted");
  if (distance === null) return t("Not 听牌, and no win was in reach");
  if (distance === 0) return t("The hand was complete");
  return plural("Not 听牌: {n} card from a win", "Not 听牌: {n} cards from a win", distance);
}
