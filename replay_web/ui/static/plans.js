/** The winning hands that moves head for, one above the other. Link plans.css. */
import { card } from "./cards.js";
import { el } from "./dom.js";
import { t } from "./words.js";

/** @import { PlanGroupJson, PlanJson } from "openapi" */

/** @type {Record<string, string>} The groups that the cards alone do not tell from a 坎 or a part of one. */
const NAMED = { kou: "口", dui: "对", zhao: "招", tong: "统", fan: "泛", zhaofan: "招泛" };

/**
 * Nothing if there are no plans.
 * @param {readonly PlanJson[] | undefined} plans
 */
export function planSheet(plans) {
  if (!plans?.length) return null;
  const groups = plans.flatMap((plan) => plan.groups);
  const compared = groups.some((group) => group.differs);
  const key = [
    groups.some((group) => group.missing.length) && el("span", { class: "key-missing" }, t("still to come")),
    compared && el("span", { class: "key-differs" }, t("where they differ")),
  ];
  // Both plans have as many columns, so the groups that they share lie one under the other.
  const withSpare = plans.some((plan) => plan.spare.length);
  return el(
    "div",
    { class: "plans" },
    plans.map((plan) => planRow(plan, withSpare)),
    key.some(Boolean) && el("p", { class: "plans-key", "aria-hidden": "true" }, key),
  );
}

/**
 * Two plans that came separately, each with the groups that the other lacks lit and put first.
 * @param {PlanJson} first
 * @param {PlanJson} second
 */
export function sideBySide(first, second) {
  /** @param {PlanGroupJson} group */
  const keyOf = ({ kind, cards, missing }) => [kind, ...cards, "/", ...missing].join();
  /** @type {(plan: PlanJson, other: PlanJson) => PlanJson} */
  const beside = (plan, other) => {
    const theirs = other.groups.map(keyOf);
    const groups = plan.groups.map((group) => {
      const at = theirs.indexOf(keyOf(group));
      if (at >= 0) theirs.splice(at, 1);
      return { ...group, differs: at < 0 && other.groups.length > 0 };
    });
    return { ...plan, groups: groups.sort((a, b) => Number(b.differs) - Number(a.differs)) };
  };
  return [beside(first, second), beside(second, first)];
}

/** @param {PlanJson} plan @param {boolean} withSpare */
function planRow({ role, title, caption, groups, spare }, withSpare) {
  const left = spare.map((face) => card(face));
  return el(
    "figure",
    { class: "plan", "data-role": role },
    el("figcaption", {}, el("b", {}, title), " ", el("span", {}, caption)),
    groups.length > 0 &&
      el(
        "div",
        { class: "plan-groups" },
        groups.map(groupColumn),
        withSpare && column("spare", left.length ? t("spare") : "", left),
      ),
  );
}

/** @param {PlanGroupJson} group */
function groupColumn({ kind, cards, missing, hu, differs }) {
  const lacking = [...missing];
  // Of equal cards, the last are the missing ones.
  const faces = [...cards].reverse().map((face) => {
    const at = lacking.indexOf(face);
    if (at < 0) return card(face);
    lacking.splice(at, 1);
    const ghost = card(face, { class: "plan-missing" });
    ghost.setAttribute("aria-label", t("{card}, still to come", { card: face }));
    return ghost;
  });
  const worth = hu || differs ? [String(hu), el("span", { class: "plan-unit" }, " 胡")] : "";
  const drawn = column(differs ? "differs" : "", worth, faces.reverse());
  if (NAMED[kind]) drawn.lastElementChild?.append(el("span", { class: `plan-kind ${kind}` }, NAMED[kind]));
  return drawn;
}

/** @type {(kind: string, label: string | (string | Node)[], cards: HTMLElement[]) => HTMLElement} */
const column = (kind, label, cards) =>
  el(
    "div",
    { class: `plan-group ${kind}`.trim() },
    el("small", {}, label),
    el("div", { class: "plan-pile", style: { "--cards": Math.max(3, cards.length) } }, cards),
  );
