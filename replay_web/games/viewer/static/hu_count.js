/** Each seat's 胡 at this step, what the event changed, and at a win the whole count. */
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { measure } from "../../../ui/static/measure.js";
import { scoreSheet } from "../../../ui/static/score.js";
import { withTerms } from "../../../ui/static/terms.js";
import { t } from "../../../ui/static/words.js";
import { boardNow, decorate, game, go, linkTo, onChange, place, sees, showTab, timeline } from "./replay.js";

/** @import { ExplainedScore } from "openapi" */

const { names, you, min_hu } = timeline;

export function huCountPanel() {
  const tiles = names.map((_, seat) =>
    el("button", { class: "hu-count-tile", type: "button", onclick: () => draw(seat) }),
  );
  const detail = el("div", { class: "stack tight" });
  let chosen = place.seat;
  let drawn = { link: "", seat: -1, won: false };

  /** @param {number} seat */
  function draw(seat) {
    chosen = seat;
    const { seats, winner } = boardNow();
    const { changes } = timeline.steps[place.step];
    tiles.forEach((tile, each) => {
      tile.setAttribute("aria-pressed", String(each === seat));
      fill(tile, tileContent(each, seats[each].hu, sees(each) ? changes[each]?.hu : undefined));
    });
    decorate("hu-count", null);
    const { score } = seats[seat];
    const remark =
      seat === winner && timeline.win_remark && el("p", { class: "win-remark notice warn" }, timeline.win_remark);
    if (!score) return fill(detail, remark || hiddenHand(seat));
    const onlight = (/** @type {number | null} */ group) =>
      decorate("hu-count", group === null ? null : { light: { seat, cards: score.groups[group].cards } });
    const won = seat === winner;
    fill(
      detail,
      !won && changesNotice(),
      el("h2", {}, countTitle(seat, won, score.hu)),
      remark,
      !won && shortfallLine(score),
      scoreSheet(score, { hand: won, rules: game.rules, onlight }),
      won && changesNotice(),
    );
  }

  onChange(({ seat }) => {
    if (linkTo() === drawn.link) return;
    const { winner } = timeline.steps[place.step];
    const follow = seat !== drawn.seat || drawn.won || !sees(chosen);
    drawn = { link: linkTo(), seat, won: winner !== null };
    draw(winner ?? (follow ? seat : chosen));
  });
  const panel = el(
    "div",
    { class: "hu-count-panel stack tight" },
    el("div", { class: "hu-count-tiles", "data-repeats": true }, tiles),
    detail,
  );
  addButtonToCount(detail);
  return measure(panel);
}

/**
 * On a phone the count lies below the table, so at a win a button scrolls to it.
 * @param {HTMLElement} count
 */
function addButtonToCount(count) {
  const onclick = () => {
    showTab("hu-count");
    count.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
  };
  const button = el("button", { class: "button gold to-count", type: "button", hidden: true, onclick });
  find(".viewer-dock").append(button);
  onChange(() => {
    const { winner, seats } = boardNow();
    button.hidden = winner === null;
    if (winner === null) return;
    const { hu, score } = seats[winner];
    fill(button, score ? t("Why {hu} 胡?", { hu: hu ?? 0 }) : t("An unchecked win"), icon("down"));
  });
}

/**
 * @param {number} seat
 * @param {boolean} won
 * @param {number} hu
 */
function countTitle(seat, won, hu) {
  const name = names[seat];
  if (seat === you) return won ? t("Why you have {hu} 胡", { hu }) : t("What you have so far");
  return won ? t("Why {name} has {hu} 胡", { name, hu }) : t("What {name} has so far", { name });
}

/**
 * @param {number} seat
 * @param {number | null} hu
 * @param {number} [change]
 */
function tileContent(seat, hu, change) {
  return [
    el("span", { class: "name" }, names[seat]),
    el("span", {}, el("b", {}, hu ?? "?"), " 胡"),
    change
      ? el("span", { class: change > 0 ? "badge good" : "badge bad" }, change > 0 ? `+${change}` : `−${-change}`)
      : null,
  ];
}

/** What the event did to the hands that the watcher sees. */
function changesNotice() {
  const lines = timeline.steps[place.step].changes.flatMap((change, seat) =>
    change && sees(seat) ? el("p", {}, el("b", {}, names[seat]), " · ", withTerms(change.text)) : [],
  );
  const none = place.step
    ? t("This event changed no 胡 that you can see.")
    : t("Only complete groups and melds count. Step on to watch them grow.");
  return el(
    "div",
    { class: lines.length ? "changed notice good small" : "changed notice small" },
    lines.length ? lines : none,
  );
}

/** @param {ExplainedScore} score */
function shortfallLine({ hu }) {
  const text =
    hu < min_hu
      ? t("{short} 胡 short of the {least} that a win needs.", { short: min_hu - hu, least: min_hu })
      : t("Enough 胡 to win, once the hand is also 圆.");
  return el("p", { class: "small" }, withTerms(text));
}

/** @param {number} seat */
function hiddenHand(seat) {
  const [, open] = timeline.steps[place.step].seats[seat];
  if (timeline.seats[open].unknown) {
    const why =
      seat === you
        ? t("Not all of your cards were noted, so they cannot be counted.")
        : t("Not all of {name}'s cards were noted, so they cannot be counted.", { name: names[seat] });
    return el("div", { class: "empty" }, el("p", {}, why));
  }
  const show = el(
    "button",
    { class: "button", type: "button", onclick: () => go({ open: true }) },
    icon("eye"),
    t("Show all hands"),
  );
  return el(
    "div",
    { class: "empty" },
    el(
      "p",
      {},
      seat === you
        ? t("Your cards are hidden from this seat.")
        : t("{name}'s cards are hidden from this seat.", { name: names[seat] }),
    ),
    show,
  );
}
