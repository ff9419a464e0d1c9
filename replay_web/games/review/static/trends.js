/** The page of a player's own trends. */
import { api } from "../../../ui/static/api.js";
import { el, fill, icon, pageData } from "../../../ui/static/dom.js";
import { progress } from "../../../ui/static/progress.js";
import { withTerms } from "../../../ui/static/terms.js";
import { attempt } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";

/** @import { TrendGame, TrendHabit, TrendTotals, Trends } from "openapi" */

const POLL_MS = 2000;
/** How many games fit the chart on a phone, and how many are listed under it. */
const CHARTED = 30;
const LISTED = 10;
const page = document.querySelector("#trends");

/** @type {(value: number | null, digits: number, unit?: string) => string} */
const formatted = (value, digits, unit = "") => (value === null ? "–" : value.toFixed(digits) + unit);

/** @param {Trends} trends */
function tiles(trends) {
  const recounted = trends.ladder_points !== trends.mean_points;
  const asScored = recounted && t("as the tables counted: {n}", { n: formatted(trends.mean_points, 2) });
  /** @type {[string, (totals: TrendTotals) => string, (string | false)?][]} */
  const figures = [
    [t("Games won"), ({ wins, games }) => formatted((100 * wins) / games, 0, "%")],
    [t("Mean 胡 of a win"), ({ mean_hu }) => formatted(mean_hu, 1)],
    [
      recounted ? t("Points a game, by 爬坡") : t("Points a game"),
      ({ ladder_points }) => formatted(ladder_points, 2),
      asScored,
    ],
    [t("Accuracy"), ({ accuracy }) => formatted(accuracy, 0, "%")],
  ];
  const { recent, earlier } = trends;
  const items = figures.map(([label, figure, aside]) => {
    const change =
      recent &&
      earlier &&
      t("latest {n}: {now}, before: {then}", { n: recent.games, now: figure(recent), then: figure(earlier) });
    return el(
      "li",
      { class: "panel" },
      label,
      el("b", {}, figure(trends)),
      [change, aside].map((line) => line && el("small", {}, line)),
    );
  });
  return el("ul", { class: "trend-tiles" }, items);
}

/** @param {Trends} trends */
function unreviewedNotice({ games, reviewed, pending }) {
  if (pending) {
    const text = plural("The coach has {n} game still to review.", "The coach has {n} games still to review.", pending);
    return el("div", { class: "notice info", role: "status" }, progress(text, reviewed / games).element);
  }
  if (reviewed === games) return null;
  const onclick = () => attempt(button, async () => draw(await api("POST /trends/reviews")));
  const button = el(
    "button",
    { class: "button primary", type: "button", onclick },
    icon("chart"),
    t("Review them now"),
  );
  const text = plural(
    "{n} game has no review yet, so it adds nothing to accuracy or habits.",
    "{n} games have no review yet, so they add nothing to accuracy or habits.",
    games - reviewed,
  );
  return el("div", { class: "notice info row spread" }, el("p", {}, text), button);
}

/** @param {TrendHabit[]} habits */
function habitList(habits) {
  const rows = habits.map(({ name, advice, count, loss, worst }) =>
    el(
      "li",
      { style: { "--share": loss / habits[0].loss } },
      el(
        "div",
        { class: "row spread" },
        el("h3", {}, name),
        el(
          "span",
          { class: "muted small" },
          plural("{n} time, costing about {loss} points", "{n} times, costing about {loss} points", count, {
            loss: loss.toFixed(1),
          }),
        ),
      ),
      el("p", { class: "small" }, withTerms(advice)),
      el(
        "a",
        { class: "small", href: `/records/${worst.record}?review=${worst.seat}&step=${worst.event - 1}` },
        t("See the worst case"),
      ),
    ),
  );
  const practise = el("a", { class: "button primary", href: "/learn/practice" }, t("Practise my mistakes"));
  return el(
    "section",
    { class: "panel stack" },
    el("h2", {}, t("Mistakes that come back")),
    el("ol", { class: "habits" }, rows),
    el(
      "p",
      { class: "muted small" },
      t("Losses are scaled to the traditional rules, so that every game weighs alike."),
    ),
    practise,
  );
}

/** @param {TrendGame[]} latest */
function gameList(latest) {
  const bars = latest
    .slice(0, CHARTED)
    .reverse()
    .map(({ accuracy, won }) =>
      el("i", { class: won && "won", style: { "--share": (accuracy ?? 0) / 100 } }, won && "和"),
    );
  const date = new Intl.DateTimeFormat(document.documentElement.lang, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "numeric",
  });
  const rows = latest.slice(0, LISTED).map(({ id, seat, played_at, won, drawn, hu, accuracy }) => {
    const result = el(
      "span",
      { class: won ? "badge good" : "badge" },
      won ? t("Won with {hu} 胡", { hu: hu ?? 0 }) : drawn ? "黄庄" : t("Another seat won"),
    );
    const content = [
      el("span", { class: "grow" }, date.format(new Date(played_at))),
      result,
      el("b", {}, formatted(accuracy, 0, "%")),
      icon("right"),
    ];
    return el("li", {}, el("a", { href: `/records/${id}?review=${seat}` }, content));
  });
  const caption = t("Accuracy game by game, the latest at the right");
  const charted = latest.slice(0, CHARTED).some(({ accuracy }) => accuracy !== null);
  const chart = el(
    "figure",
    {},
    el("div", { class: "trend-chart", role: "img", "aria-label": caption }, bars),
    el("figcaption", { class: "muted small" }, caption),
  );
  return el(
    "section",
    { class: "panel stack" },
    el("h2", {}, t("Latest games")),
    charted && chart,
    el("ol", { class: "trend-games" }, rows),
  );
}

/** @param {Trends} trends */
function draw(trends) {
  if (!page) return;
  fill(
    page,
    tiles(trends),
    unreviewedNotice(trends),
    trends.habits.length > 0 && habitList(trends.habits),
    gameList(trends.latest),
  );
  if (trends.pending) setTimeout(async () => draw(await api("GET /trends").catch(() => trends)), POLL_MS);
}

/** @type {Trends} */
const embedded = pageData("trends-data");
draw(embedded);
