/** What the server says of a hand, as panels: the count, the waits, the discards, the nearest wins. */
import { card } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { scoreSheet } from "../../../ui/static/score.js";
import { withTerms } from "../../../ui/static/terms.js";
import { plural, t } from "../../../ui/static/words.js";

/** @import { ExplainedDiscard, ExplainedHand, ExplainedPlan, ExplainedWait } from "openapi" */

const DISCARDS_SHOWN = 4;

/** @type {(title: string, ...content: (import("../../../ui/static/dom.js").Child | HTMLElement[])[]) => HTMLElement} */
const panel = (title, ...content) => el("div", { class: "panel stack tight" }, el("h2", {}, title), ...content);

/**
 * @param {ExplainedHand} answer
 * @param {HTMLElement | false} lastCard The choice between a drawn card and a discard.
 */
export function drawAnswer(
  {
    score,
    so_far,
    wins,
    headline,
    verdict,
    not_round,
    kept_wild,
    waits = [],
    accepted = {},
    discards = [],
    nearest = [],
  },
  lastCard,
) {
  const panels = [];
  if (score) {
    const title = wins ? t("It wins: {worth}", { worth: headline ?? "" }) : t("圆, but short of 胡");
    panels.push(panel(title, lastCard, scoreSheet(score)));
  }
  if (headline && !wins) {
    const said = [not_round, verdict].flatMap((text) => (text ? el("p", {}, withTerms(text)) : []));
    const kept = kept_wild && el("p", { class: "muted small" }, withTerms(kept_wild));
    panels.push(panel(headline, said, waitList(waits), helpfulCards(accepted), discardList(discards), kept));
  }
  if (nearest.length) {
    const key = el("p", { class: "muted small" }, t("Cards marked + are still missing."));
    panels.push(panel(t("Nearest winning hands"), key, nearest.map(plan)));
  }
  if (so_far) {
    const title = t("{hu} 胡 so far", { hu: so_far.hu });
    const sheet = so_far.groups.length > 0 && scoreSheet(so_far, { hand: false });
    const note = el(
      "p",
      { class: "muted small" },
      t("Only melds and complete groups are counted here. Waits and discards need 25 or 26 cards."),
    );
    panels.push(
      headline ? el("details", { class: "panel" }, el("summary", {}, title), sheet) : panel(title, note, sheet),
    );
  }
  return panels;
}

/** @param {ExplainedWait[]} waits */
function waitList(waits) {
  const rows = waits.map((wait) =>
    el(
      "li",
      {},
      card(wait.card),
      el(
        "div",
        { class: "grow" },
        el("b", {}, wait.card),
        el("div", {}, wait.worth),
        wait.on_discard && el("div", { class: "muted small" }, t("On a discard: {worth}", { worth: wait.on_discard })),
      ),
      el("span", { class: "badge good" }, t("{n} unseen", { n: wait.left })),
    ),
  );
  return rows.length > 0 && el("ul", { class: "options tips" }, rows);
}

/** @param {Record<string, number>} faces */
function helpfulCards(faces) {
  const total = Object.values(faces).reduce((sum, left) => sum + left, 0);
  const cards = Object.entries(faces).map(([face, left]) => el("span", { class: "counted" }, card(face), `×${left}`));
  const label = el("span", { class: "small muted" }, plural("{n} unseen card helps", "{n} unseen cards help", total));
  return total > 0 && el("div", {}, label, el("div", { class: "helpers cards" }, cards));
}

/** @param {ExplainedDiscard[]} discards */
function discardList(discards) {
  const rows = discards.map((option) =>
    el(
      "li",
      {},
      card(option.card),
      el(
        "div",
        { class: "grow" },
        el(
          "div",
          { class: "row" },
          el("b", {}, t("Discard {card}", { card: option.card })),
          `→ ${option.leaves}`,
          option.best && el("span", { class: "badge good" }, t("Nearest to a win")),
        ),
        helpfulCards(option.faces),
      ),
    ),
  );
  const shown = Math.max(DISCARDS_SHOWN, discards.filter((option) => option.best).length);
  /** @param {HTMLElement[]} some */
  const list = (some) => el("ol", { class: "options tips" }, some);
  const rest =
    rows.length > shown && el("details", {}, el("summary", {}, t("The other discards")), list(rows.slice(shown)));
  return rows.length > 0 && el("div", {}, list(rows.slice(0, shown)), rest);
}

/** @param {ExplainedPlan} goal */
function plan(goal) {
  /** @param {string} face */
  const missing = (face) => {
    const shown = card(face, { class: "missing" });
    shown.setAttribute("aria-label", t("{card}, still missing", { card: face }));
    return shown;
  };
  const piles = goal.groups.map((group) =>
    el(
      "div",
      { class: "pile" },
      el("b", {}, group.meld, group.hu),
      group.held.map((face) => card(face)),
      group.missing.map(missing),
    ),
  );
  return el(
    "figure",
    { class: "stack tight" },
    el("figcaption", {}, goal.text),
    el("div", { class: "score-hand piles felt" }, piles),
  );
}
