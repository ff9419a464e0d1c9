/** The placement check: one tap for each question, no verdicts, and all answers sent at the end. */
import { api } from "../../../ui/static/api.js";
import { fill, find, pageData } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";
import { choice, nameCard } from "./picking.js";
import { keepPinyin, prose } from "./prose.js";

/** @import { PlacementQuestions, PlacementResult } from "openapi" */

/** @type {PlacementQuestions} */
const { steps } = pageData("questions");
const stage = find("#question");
const send = find("#send");
/** @type {Record<string, string | number[]>} */
const answers = {};
let at = 0;

/** @param {number} place */
function show(place) {
  at = place;
  const step = steps[at];
  find("progress", HTMLProgressElement).value = at;
  fill(find("#place"), `${Math.min(at + 1, steps.length)} / ${steps.length}`);
  if (!step) return handIn();
  /** @param {string | number[]} answer */
  const submit = (answer) => {
    answers[step.id] = answer;
    show(place + 1);
  };
  const context = { draft: null, change() {}, submit };
  const widget = step.kind === "name_card" ? nameCard(step, context) : choice(step, context);
  Object.assign(stage.dataset, { step: step.id, kind: step.kind });
  // A term that could be tapped would give its meaning, and so the answer.
  fill(stage, prose(step.html, { terms: false }), widget.element);
  stage.focus({ preventScroll: true });
  // As far as shows the last option, but never past the question.
  const covered = stage.getBoundingClientRect().bottom + find("#asking").offsetHeight - innerHeight;
  scrollBy(0, Math.min(covered, stage.getBoundingClientRect().top));
}

/** The button stays, for another try if the answers could not be sent. */
function handIn() {
  [stage.hidden, find("#asking").hidden, send.hidden] = [true, true, false];
  attempt(send, async () => {
    showResult(await api("PUT /placement", { body: { answers } }));
  });
}

/** @param {PlacementResult} result */
function showResult({ right, known }) {
  const panel = find("#result");
  fill(find("#result h2"), t("{right} of {total} right", { right: right.length, total: steps.length }));
  fill(
    find("#result p"),
    known.length
      ? plural("You can skip {n} lesson.", "You can skip {n} lessons.", known.length)
      : t("No lesson is skipped. Those that you have finished stay finished."),
  );
  [send.hidden, find("#advice").hidden, panel.hidden] = [true, true, false];
  panel.focus();
}

find("#unknown").addEventListener("click", () => show(at + 1));
find("#stop").addEventListener("click", () => show(steps.length));
send.addEventListener("click", handIn);
find("#start").addEventListener("click", () => goTo("/learn", { replace: true }));
keepPinyin(stage);
show(0);
