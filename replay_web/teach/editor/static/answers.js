/** An exercise's answers: the engine's, those that the teacher also accepts, and replies to wrong ones. */
import { mountStep } from "../../../learn/lessons/static/step.js";
import { cardRow } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { attempt, openDialog, toast } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";
import { addButton, append, checkField, group, listItems, emptyWords, wordsField } from "./fields.js";
import { MELDS } from "./game_fields.js";
import { deepEqual } from "./merge.js";
import { workedAnswer } from "./preview.js";

/** @typedef {import("./fields.js").Binding} Binding */
/** @import { RightAnswer, StepPreview } from "openapi" */

/** @type {Record<string, string>} */
const MOVES = { ...MELDS, discard: t("Any discard"), win: t("Win (和)"), pass: t("Pass (过)") };

/**
 * @param {import("./types.js").Step} step
 * @param {RightAnswer} answer
 */
function drawAnswer(step, answer) {
  return el("span", { class: "row given" }, answerParts(step, answer));
}

/**
 * @param {import("./types.js").Step} step
 * @param {RightAnswer} answer
 * @returns {import("../../../ui/static/dom.js").Child[]}
 */
function answerParts(step, answer) {
  if (typeof answer === "number")
    return [
      el("b", {}, step.ask === "points" ? plural("{n} point", "{n} points", answer) : t("{hu} 胡", { hu: answer })),
    ];
  if (typeof answer === "string") return [cardRow([answer]), el("b", {}, answer)];
  if (Array.isArray(answer))
    return /** @type {string[][]} */ (step.kind === "arrange" ? answer : [answer]).map((cards) => cardRow(cards));
  if (answer.card) return [cardRow([answer.card]), el("b", {}, t("Discard {card}", { card: answer.card }))];
  return [answer.cards && cardRow(answer.cards), el("b", {}, MOVES[answer.type])];
}

/**
 * Open the step in a dialog, where the teacher gives an answer just as a pupil would.
 * @param {string} title
 * @param {import("./preview.js").Preview} preview
 * @param {(answer: unknown) => void} onanswer
 */
async function pickAnswer(title, preview, onanswer) {
  const { open } = preview.draft;
  const result = await preview.current();
  if (open !== preview.draft.open) return;
  if (!result || result.fault !== null)
    return toast(result?.fault ?? t("The server cannot be reached. Check the connection and try again."), {
      bad: true,
    });
  // The Enter that answers would go on to press the button that opened the dialog.
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault();
  const stage = el("div", { class: "answer-stage", onkeydown });
  const dialog = openDialog(
    title,
    el("p", { class: "notice info" }, t("Give the answer just as a pupil would.")),
    stage,
  );
  dialog.classList.add("roomy");
  mountStep(
    stage,
    // Listed answers to a count are totals.
    { ...result.step, hints: 0, picture: null, ...(result.step.kind === "count_hu" && { by_group: false }) },
    {
      answer(answer) {
        // After the dialog has handed the focus back, so that the new box can take it.
        dialog.addEventListener("close", () => onanswer(answer));
        dialog.close();
        // No verdict ever comes, since the step goes with the dialog.
        return new Promise(() => {});
      },
      hint: async () => ({ html: "" }),
      reveal: async () => workedAnswer(result),
    },
  );
}

/**
 * The answers that the engine accepts. They are drawn again with each new preview.
 * @param {import("./types.js").Step} step
 * @param {StepPreview | undefined} result
 */
export function engineAnswers(step, result) {
  if (!result) return el("p", { class: "muted loading" }, t("Working it out…"));
  if (result.fault !== null) return el("p", { class: "muted" }, t("They appear as soon as the step is complete."));
  if (step.only_accepted) return el("p", { class: "muted" }, t("Only the answers that you accept count as right."));
  return el(
    "div",
    { class: "notice good engine-answers" },
    result.answers.map((answer) => drawAnswer(step, answer)),
  );
}

/**
 * @param {Binding} step
 * @param {HTMLElement} engine Holds `engineAnswers`.
 * @param {import("./preview.js").Preview} preview
 */
export function answerFields(step, engine, preview) {
  const [accept, replies] = [step.at("accept"), step.at("replies")];
  const [more, reply] = [t("Accept another answer"), t("Reply to a wrong answer")];
  const addAccepted = () =>
    pickAnswer(
      more,
      preview,
      (answer) =>
        accept.value.some((/** @type {unknown} */ each) => deepEqual(each, answer)) ||
        accept.set([...accept.value, answer]),
    );
  const addReply = () =>
    pickAnswer(reply, preview, (answer) => {
      if (replies.value.some((/** @type {{answer: unknown}} */ each) => deepEqual(each.answer, answer)))
        toast(t("That answer already has a reply."));
      else append(replies, { answer, text: emptyWords() });
    });
  return [
    group(t("The engine's right answers"), engine),
    group(
      t("Answers that you also accept"),
      listItems(accept, (answer) => drawAnswer(step.value, answer.value)),
      addButton(more, accept, ({ currentTarget }) => attempt(currentTarget, addAccepted)),
      step.value.kind === "move" &&
        (accept.value.length > 0 || step.value.only_accepted) &&
        checkField(t("Accept only these, and not the engine's"), step.at("only_accepted")),
    ),
    group(
      t("Your replies to wrong answers"),
      listItems(replies, (each) => [
        drawAnswer(step.value, each.value.answer),
        wordsField(t("Your reply"), each.at("text"), {
          bare: true,
          placeholder: t("What to tell a pupil who answers this"),
        }),
      ]),
      addButton(reply, replies, ({ currentTarget }) => attempt(currentTarget, addReply)),
      el("p", { class: "muted small" }, t("Any other wrong answer gets the engine's own explanation.")),
    ),
  ];
}
