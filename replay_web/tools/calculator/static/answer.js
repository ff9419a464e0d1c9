/** What the server says of a hand, as panels: the count, the waits, the discards, the nearest wins. */
import { card, pile } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { scoreSheet } from "../../../ui/static/score.js";
import { withTerms } from "../../../ui/static/terms.js";
import { plural, t } from "../../../ui/static/words.js";

/** @import { DifferingGroup, ExplainedDiscard, ExplainedHand, ExplainedPlan, ExplainedWait, LaidOut, OtherCount } from "openapi" */

const DISCARDS_SHOWN = 4;

/** @type {(title: string, ...content: (import("../../../ui/static/dom.js").Child | HTMLElement[])[]) => HTMLElement} */
const panel = (title, ...content) => el("div", { class: "panel stack tight" }, el("h2", {}, title), ...content);

/**
 * Whether 26 cards win, with their count or why they have none. For 25, what they wait for.
 * @param {ExplainedHand} answer
 * @param {HTMLElement | false} lastCard The choice between a drawn card and a discard.
 * @param {() => void} ondispute Leads to "They say it is…", which lies below the long count.
 */
export function drawCount(answer, lastCard, ondispute) {
  const { score, wins, headline, why_not, laid_out, other_counts = [] } = answer;
  const why = why_not && el("p", { class: "why-not" }, withTerms(why_not));
  const others = other_counts.length > 0 && otherCounts(other_counts);
  if (!score) return why ? panel(t("It does not win"), why, laid_out && layout(laid_out), others) : wayOn(answer);
  const dispute = el(
    "button",
    { class: "button to-dispute", type: "button", onclick: ondispute },
    t("Does someone count otherwise?"),
  );
  const sheet = scoreSheet(wins ? score : { ...score, verdict: null });
  sheet.querySelector(".score-hand")?.after(dispute);
  if (others) sheet.querySelector(".score-total")?.after(others);
  return panel(
    wins ? t("It wins: {worth}", { worth: headline ?? "" }) : t("圆, but it does not win"),
    why,
    lastCard,
    sheet,
  );
}

/** @param {LaidOut} hand */
function layout({ groups, left_over }) {
  const deepest = Math.max(3, ...groups.map((group) => group.length));
  const spare = [];
  for (let at = 0; at < left_over.length; at += deepest) spare.push(pile(left_over.slice(at, at + deepest)));
  for (const stack of spare) stack.classList.add("left-over");
  return el(
    "figure",
    { class: "laid-out stack tight" },
    el("div", { class: "score-hand piles felt" }, groups.map(pile), spare),
    el("figcaption", { class: "muted small" }, t("The framed cards are left over.")),
  );
}

/** @param {OtherCount[]} counts */
function otherCounts(counts) {
  /** @param {DifferingGroup} group */
  const change = ({ name, ours, theirs }) => el("span", {}, `${name} ${ours ?? "–"} → ${theirs ?? "–"}`);
  const rows = counts.map(({ presets, outcome, groups }) =>
    el(
      "li",
      {},
      el("div", { class: "row spread" }, el("span", {}, presets), el("b", {}, outcome)),
      groups.length > 0 && el("div", { class: "changes muted" }, groups.map(change)),
    ),
  );
  return el(
    "div",
    { class: "other-counts notice info small" },
    el("b", {}, t("Other rules disagree")),
    el("ul", {}, rows),
  );
}

/** The waits, or the discards. @param {ExplainedHand} answer */
function wayOn({ headline, verdict, kept_wild, waits = [], accepted = {}, discards = [] }) {
  if (!headline) return null;
  const said = verdict && el("p", {}, withTerms(verdict));
  /** @param {string | false | null | undefined} text */
  const note = (text) => text && el("p", { class: "muted small" }, withTerms(text));
  const caveat =
    discards.length > 0 &&
    t("This list goes only by nearness to a win. The coach weighs points too, and may choose otherwise.");
  return panel(
    headline,
    said,
    note(caveat),
    waitList(waits),
    helpfulCards(accepted),
    discardList(discards),
    note(kept_wild),
  );
}

/**
 * What follows the count for a hand that does not win.
 * @param {ExplainedHand} answer
 */
export function drawAdvice(answer) {
  const { so_far, headline, why_not, nearest = [] } = answer;
  const panels = [why_not && wayOn(answer)];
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
  const cards = Object.entries(faces).map(([face, left]) => el("span", { class: "helper" }, card(face), `×${left}`));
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
