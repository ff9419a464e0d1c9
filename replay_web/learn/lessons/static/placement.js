/** The placement check: one tap for each question, no verdicts, and all answers sent at the end. */
import { api } from "../../../ui/static/api.js";
import { fill, find, pageData } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { choice, nameCard } from "./picking.js";
import { keepPinyin, prose } from "./prose.js";

/** @import { PlacementQuestions } from "openapi" */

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
  stage.dataset.step = step.id;
  // A term that could be tapped would give its meaning, and so the answer.
  fill(stage, prose(step.html, { terms: false }), widget.element);
  stage.focus({ preventScroll: true });
}

/** The button stays, for another try if the answers could not be sent. */
function handIn() {
  [stage.hidden, find("#asking").hidden, send.hidden] = [true, true, false];
  attempt(send, async () => {
    await api("PUT /placement", { body: { answers } });
    goTo("/learn", { replace: true });
  });
}

find("#unknown").addEventListener("click", () => show(at + 1));
find("#stop").addEventListener("click", () => show(steps.length));
send.addEventListener("click", handIn);
keepPinyin(stage);
show(0);
