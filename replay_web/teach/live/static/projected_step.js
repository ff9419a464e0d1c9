/** A step on the projector: the position, any hands that are counted, the room's answers, and the worked answer. */
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { numberField, numberIn } from "../../../learn/lessons/static/numbers.js";
import { keepPinyin } from "../../../learn/lessons/static/prose.js";
import { workedPanel } from "../../../learn/lessons/static/step.js";
import { drawBars, tallyList } from "./bars.js";
import { fit } from "./fit.js";
import { liveStep } from "./live_step.js";

/** @import { ProjectorState, ShownStep } from "openapi" */

/** As many lines of a count as can be read beside its cards. */
const FEW_GROUPS = 4;

/**
 * @param {HTMLElement} container
 * @param {ProjectorState} state
 * @param {ShownStep} step
 * @param {((answer: unknown) => void) | null} countHand Makes the widget count a raised hand for each answer.
 */
export function projectedStep(container, state, step, countHand) {
  const stage = state.question?.stage;
  /** @type {unknown} */
  let lastCard;
  /** @param {unknown} draft */
  function change(draft) {
    if (step.kind !== "move") return;
    // A tap on a card is a hand for its discard, whether the widget takes it as picked or as put back.
    lastCard = draft ?? lastCard;
    countHand?.({ type: "discard", card: lastCard });
    drawBars(widget, state.tally);
  }
  const { root, body, widget } = liveStep(state, step, { draft: null, change, submit: (given) => countHand?.(given) });
  // Hands are raised for a total, and not for each group's share of it.
  const total = countHand && step.kind === "count_hu" ? numberField(t("Their answer"), "") : null;
  body.disabled = !countHand || Boolean(total);
  root.classList.toggle("counting", !body.disabled);
  root.toggleAttribute("data-repeats", true);
  if (countHand && widget.answer && step.kind !== "move") {
    const onclick = () => {
      const answer = total ? numberIn(total) : widget.answer?.();
      if (answer !== null) countHand(answer);
    };
    const add = el("button", { class: "button primary", type: "button", onclick }, icon("plus"), t("One hand"));
    find(".live-words", HTMLElement, root).append(el("div", { class: "row live-counter" }, total, add));
  }
  if (state.worked) {
    root.classList.add("solved");
    const { answer } = state.worked;
    if (answer !== null && !widget.optionOf?.(answer)) widget.show?.(answer, true);
    widget.compare?.(state.worked);
  }
  const [main, side] = [el("div", { class: "live-fit live-main" }, root), el("div", { class: "live-fit live-side" })];
  fill(container, main, side);
  let drawn = "";

  /** @param {ProjectorState} later */
  function update(later) {
    state = later;
    const tally = JSON.stringify(state.tally);
    if (tally === drawn) return;
    drawn = tally;
    drawBars(widget, state.tally);
    const [wasHidden, panel] = [side.hidden, sidePanel()];
    side.hidden = !panel;
    // Two plans, or a long count, show every card themselves, and need the whole screen to be read from the back row.
    const { plans, score } = state.worked ?? {};
    main.hidden = Boolean(plans?.length) || (score?.groups.length ?? 0) > FEW_GROUPS;
    side.classList.toggle("whole", main.hidden);
    side.classList.toggle("wide", Boolean(score));
    fill(side, panel);
    if (panel) keepPinyin(panel);
    if (side.hidden !== wasHidden) fit(main);
    fit(side);
  }

  function sidePanel() {
    if (state.worked) return el("div", { class: "step" }, workedPanel(state.worked, false));
    if (stage === "results") return tallyList(state.tally, step, t("How the room answered"));
    const unseen = state.tally.some(({ answer }) => !widget.optionOf?.(answer));
    return unseen ? tallyList(state.tally, step, t("Raised hands")) : null;
  }

  side.hidden = true;
  update(state);
  if (side.hidden) fit(main);
  return { update, close() {} };
}
