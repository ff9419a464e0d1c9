/** A step with its lesson's own widget, as the projector and the phones both show it. */
import { highlightCards } from "../../../ui/static/board_marks.js";
import { el } from "../../../ui/static/dom.js";
import { measure } from "../../../ui/static/measure.js";
import { keepPinyin, prose } from "../../../learn/lessons/static/prose.js";
import { stepQuestion, widgetFor } from "../../../learn/lessons/static/step.js";

/** @import { PhoneState, ProjectorState, ShownStep } from "openapi" */
/** @import { WidgetContext } from "../../../learn/lessons/static/types.js" */

/**
 * @param {PhoneState | ProjectorState} state
 * @param {ShownStep} step
 * @param {WidgetContext<unknown>} context
 */
export function liveStep({ note, highlights, activity }, step, context) {
  const widget = widgetFor(step, context);
  const body = el("fieldset", { class: "step-body" }, widget.element);
  body.hidden = widget.element.matches(".stack:empty");
  const words = el(
    "div",
    { class: "live-words stack tight" },
    step.html || step.picture ? stepQuestion(step) : null,
    note && el("div", { class: "notice info" }, prose(note)),
    // On the projector, a caption stands beside its board and not above it.
    step.kind === "walk" && widget.element.querySelector(".notice:not([hidden])"),
  );
  words.hidden = !words.childElementCount;
  const look = activity.upside_down ? "step live-step upside-down" : "step live-step";
  const root = el("div", { class: look, "data-kind": step.kind }, words, measure(body));
  highlightCards(
    body,
    highlights.map(({ card, seat }) => ({ card, seat: seat ?? undefined })),
  );
  keepPinyin(root);
  return { root, body, widget };
}
