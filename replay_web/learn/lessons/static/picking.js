/** Steps that are answered by picking an option: a name, a card, a 精 or some words. */
import { card } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { handOf, markOption, nameOf } from "./parts.js";
import { prose } from "./prose.js";

/** @typedef {(step: import("./types.js").Step, desk: import("./types.js").Desk) => import("./types.js").Widget} Kind */

/**
 * @param {() => void} onclick
 * @param {...import("../../../ui/static/dom.js").Child} content
 */
const option = (onclick, ...content) => el("button", { class: "option", type: "button", onclick }, content);

/**
 * A card that is known only by its picture and, for a screen reader, its shape.
 * @param {import("./types.js").Step} step
 * @param {number} at
 */
function unnamed(step, at) {
  const picture = el("img", { src: step.pictures[at], alt: step.described[at], draggable: "false" });
  return el("span", { class: step.tip ? "card only-tip" : "card" }, picture);
}

/**
 * @param {import("./types.js").Step} step
 * @param {import("./types.js").Desk} desk
 * @param {HTMLElement | null} shown
 * @param {(face: string) => HTMLElement | null} picture
 * @returns {import("./types.js").Widget}
 */
function byName(step, desk, shown, picture) {
  /** @type {string[]} */
  const names = step.names;
  const buttons = names.map((face) =>
    option(() => desk.submit(face), picture(face), nameOf(face, step.meanings?.[face])),
  );
  return {
    element: el("div", { class: "by-name" }, shown, el("div", { class: "options" }, buttons)),
    show: (face, right) => markOption(buttons[names.indexOf(face)], right),
  };
}

/** @type {Kind} */
export const nameCard = (step, desk) =>
  byName(step, desk, el("div", { class: "felt mystery" }, unnamed(step, 0)), () => null);

/** @type {Kind} */
export const mainJing = (step, desk) => byName(step, desk, handOf(step), (face) => card(face, { class: "tip" }));

/** @type {Kind} */
export function findCard(step, desk) {
  const buttons = [...step.pictures.keys()].map((at) => option(() => desk.submit(at), unnamed(step, at)));
  return {
    element: el(
      "div",
      { class: "felt line-up" },
      nameOf(step.card, step.meanings?.[step.card]),
      el("div", {}, buttons),
    ),
    show: (at, right) => markOption(buttons[at], right),
  };
}

/** @type {Kind} */
export function choice(step, desk) {
  /** @type {Set<number>} */
  let picked = new Set(Array.isArray(desk.draft) ? desk.draft : []);
  /** @type {HTMLButtonElement[]} */
  const buttons = step.options.map((/** @type {string} */ html, /** @type {number} */ at) =>
    option(() => (step.several ? toggle(at) : desk.submit([at])), prose(html, { terms: false })),
  );
  const draw = () =>
    step.several && buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(picked.has(at))));
  /** @param {number} at */
  function toggle(at) {
    if (!picked.delete(at)) picked.add(at);
    draw();
    desk.change([...picked]);
  }
  draw();
  const note = step.several && el("p", { class: "small muted" }, t("Pick every one that is right."));
  const worded = buttons.some((button) => button.textContent?.trim());
  return {
    element: el(
      "div",
      { class: "stack tight" },
      handOf(step),
      note,
      el("div", { class: worded ? "options worded" : "options drawn" }, buttons),
    ),
    answer: step.several ? () => (picked.size ? [...picked] : null) : undefined,
    show(answer, right) {
      picked = new Set(answer);
      draw();
      if (right || !step.several) for (const at of picked) markOption(buttons[at], right);
    },
  };
}
