/** The projector before and after an activity: how to come in, and how the room did. */
import { el, fill, icon } from "../../../ui/static/dom.js";
import { plural, t } from "../../../ui/static/words.js";
import { prose } from "../../../learn/lessons/static/prose.js";
import { endingActions } from "./activities.js";
import { fit } from "./fit.js";

/** @import { LiveSettings, ProjectorState } from "openapi" */

const HARDEST = 4;
const origin = new URL(document.documentElement.dataset.origin || location.origin);
export const ADDRESS = `${origin.host}/live`;

/** @param {string} code */
export function qrCode(code) {
  const path = `/live?code=${code.replaceAll(" ", "")}`;
  return el("img", {
    class: "live-qr",
    src: `/qr.svg?${new URLSearchParams({ path })}`,
    alt: t("QR code of the link"),
  });
}

/** @param {string} code */
export function wayIn(code) {
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(origin.hostname);
  return [
    el("p", {}, t("Scan the code, or open {address} and type", { address: ADDRESS })),
    el("p", { class: "live-code" }, code),
    local &&
      el(
        "p",
        { class: "notice warn small" },
        t("This link opens only on this computer. To let phones in, start huapai with --host 0.0.0.0."),
      ),
  ];
}

/**
 * @param {HTMLElement} container
 * @param {ProjectorState} state
 * @param {(settings: LiveSettings) => void} change
 */
export function lobby(container, state, change) {
  const count = el("p", { class: "live-joined", role: "status" });
  const group = el("div");
  const words = el("div", { class: "stack" }, el("h2", {}, state.activity.title), wayIn(state.code), count, group);
  fill(container, el("div", { class: "live-lobby felt" }, qrCode(state.code), words));
  let drawn = "";

  /** @param {ProjectorState} later */
  function update({ members, classes, class_id, class_name }) {
    fill(count, icon("people"), plural("{n} person is in", "{n} people are in", members));
    const key = JSON.stringify([classes, class_id]);
    if (key === drawn) return;
    drawn = key;
    const options = [{ id: "", name: t("No class") }, ...classes].map(({ id, name }) =>
      el("option", { value: id, selected: id === (class_id ?? "") }, name),
    );
    const select = el("select", { onchange: () => change({ class_id: select.value || null }) }, options);
    const label = t("Answers go to the grid of");
    if (classes.length) fill(group, el("label", { class: "row" }, label, select));
    else fill(group, class_name && `${label} ${class_name}`);
  }
  update(state);
  return { update, close() {} };
}

/** @param {ProjectorState} state */
export function leaderList({ leaders }) {
  const rank = (/** @type {number} */ right) => 1 + leaders.filter((other) => other.right > right).length;
  return el(
    "ol",
    { class: "live-leaders", "aria-label": t("Leaderboard") },
    leaders.map(({ name, right }) =>
      el("li", {}, el("span", { class: "live-rank" }, rank(right)), el("span", {}, name), el("b", {}, right)),
    ),
  );
}

/**
 * @param {HTMLElement} container
 * @param {ProjectorState} state
 */
export function ending(container, state) {
  const { summary, own, id, class_id, ended } = state;
  const total = (/** @type {"right" | "answered"} */ name) => summary.reduce((sum, each) => sum + each[name], 0);
  const hardest = summary
    .map((each, at) => ({ ...each, number: at + 1 }))
    .filter(({ right, answered }) => right < answered)
    .sort((a, b) => a.right / a.answered - b.right / b.answered)
    .slice(0, HARDEST);
  /** @type {(href: string, symbol: string, label: string) => HTMLElement} */
  const link = (href, symbol, label) => el("a", { class: "button", href }, icon(symbol), label);
  const words = el(
    "div",
    { class: "step live-tally live-ending" },
    el("h2", {}, ended ? t("This live class has ended.") : t("That is the end")),
    total("answered") > 0 &&
      el(
        "p",
        {},
        t("The room got {right} of its {all} answers right.", { right: total("right"), all: total("answered") }),
      ),
    hardest.length > 0 && el("h3", {}, t("The hardest questions")),
    el(
      "ol",
      {},
      hardest.map(({ html, right, answered, number }) =>
        el(
          "li",
          { class: "good", style: { "--share": right / answered } },
          el(
            "div",
            { class: "live-row" },
            el("span", { class: "muted" }, `${number}.`),
            prose(html),
            el("b", { class: "live-count" }, icon("check"), ` ${right} / ${answered}`),
          ),
        ),
      ),
    ),
    own &&
      el(
        "div",
        { class: "row" },
        endingActions(state),
        link(`/teach/live/${id}/results`, "chart", t("Everyone's answers")),
        class_id && link(`/teach/classes/${class_id}`, "people", t("The class's grid")),
      ),
  );
  const leaders = state.leaders.length > 0 && el("div", {}, el("h2", {}, t("Leaderboard")), leaderList(state));
  const boxes = [
    el("div", { class: "live-fit live-main" }, words),
    ...(leaders ? [el("div", { class: "live-fit live-side" }, leaders)] : []),
  ];
  fill(container, boxes);
  boxes.forEach(fit);
}
