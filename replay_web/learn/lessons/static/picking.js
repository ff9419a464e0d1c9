/** Steps that are answered by picking an option: a name, a card, a 精 or some words. */
import { card } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { handOf, markOption, nameOf } from "./parts.js";
import { prose } from "./prose.js";

/** @import { ShownChoice, ShownFindCard, ShownMainJing, ShownNameCard } from "openapi" */
/** @import { MakeWidget, Widget, WidgetContext } from "./types.js" */

/**
 * @param {() => void} onclick
 * @param {...import("../../../ui/static/dom.js").Child} content
 */
const option = (onclick, ...content) => el("button", { class: "option", type: "button", onclick }, content);

/**
 * A card that is known only by its picture and, for a screen reader, its shape.
 * @param {ShownNameCard | ShownFindCard} step
 * @param {number} at
 */
function unnamed(step, at) {
  const picture = el("img", { src: step.pictures[at], alt: step.described[at], draggable: "false" });
  return el("span", { class: step.tip ? "card only-tip" : "card" }, picture);
}

/**
 * A step whose options are the names of cards.
 * @param {ShownNameCard | ShownMainJing} step
 * @param {WidgetContext<string>} context
 * @param {HTMLElement | null} shown
 * @param {(face: string) => HTMLElement | null} picture
 * @returns {Widget<string>}
 */
function byName(step, context, shown, picture) {
  const { names } = step;
  const meanings = step.kind === "name_card" ? step.meanings : null;
  const buttons = names.map((face) =>
    option(() => context.submit(face), picture(face), nameOf(face, meanings?.[face])),
  );
  return {
    element: el("div", { class: "by-name" }, shown, el("div", { class: "options" }, buttons)),
    optionOf: (face) => buttons[names.indexOf(face)],
    show: (face, right) => markOption(buttons[names.indexOf(face)], right),
  };
}

/** @type {MakeWidget<ShownNameCard, string>} */
export const nameCard = (step, context) =>
  byName(step, context, el("div", { class: "felt mystery" }, unnamed(step, 0)), () => null);

/** @type {MakeWidget<ShownMainJing, string>} */
export const mainJing = (step, context) => byName(step, context, handOf(step), (face) => card(face, { class: "tip" }));

/** @type {MakeWidget<ShownFindCard, number>} */
export function findCard(step, context) {
  const buttons = [...step.pictures.keys()].map((at) => option(() => context.submit(at), unnamed(step, at)));
  return {
    element: el(
      "div",
      { class: "felt line-up" },
      nameOf(step.card, step.meanings?.[step.card]),
      el("div", {}, buttons),
    ),
    optionOf: (at) => buttons[at],
    show: (at, right) => markOption(buttons[at], right),
  };
}

/** @type {MakeWidget<ShownChoice, number[]>} */
export function choice(step, context) {
  /** @type {Set<number>} */
  let picked = new Set(Array.isArray(context.draft) ? context.draft.filter((at) => at < step.options.length) : []);
  /** @type {HTMLButtonElement[]} */
  const buttons = step.options.map((html, at) =>
    option(() => (step.several ? toggle(at) : context.submit([at])), prose(html, { terms: false })),
  );
  const draw = () =>
    step.several && buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(picked.has(at))));
  /** @param {number} at */
  function toggle(at) {
    if (!picked.delete(at)) picked.add(at);
    draw();
    context.change([...picked]);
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
    optionOf: ([at]) => (step.several ? undefined : buttons[at]),
    show(answer, right) {
      picked = new Set(answer);
      draw();
      if (right || !step.several) for (const at of picked) markOption(buttons[at], right);
    },
  };
}
