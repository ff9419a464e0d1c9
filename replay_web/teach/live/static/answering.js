/** An open question on a phone. An answer is sent until the server has it, and can be changed until the reveal. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { measureNow } from "../../../ui/static/measure.js";
import { keepInTab, keptInTab } from "../../../ui/static/tab_storage.js";
import { attempt, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { bringIntoSight } from "../../../learn/lessons/static/sight.js";
import { countdown } from "./follow.js";
import { liveStep } from "./live_step.js";
import { goToTable } from "./table_trips.js";

/** @import { LiveQuestion, PhoneState, ShownStep } from "openapi" */

const RETRY_MS = 1500;
const DRAFT_KEY = "live.draft";

/** A half-made answer outlasts a reload, where the browser allows it. @param {string} question */
const keptDraft = (question) => keptInTab(DRAFT_KEY)?.[question];

/** @type {(question: string, draft: unknown) => void} */
const keepDraft = (question, draft) => keepInTab(DRAFT_KEY, { [question]: draft });

/**
 * @param {HTMLElement} container
 * @param {PhoneState} state
 * @param {ShownStep} step
 * @param {LiveQuestion} question
 */
export function answering(container, state, step, question) {
  const address = { room_id: state.id };
  /** The answer that the server has. @type {unknown} */
  let sent = state.saved.answer;
  /** One that it has yet to get. @type {unknown} */
  let unsent;
  let draft = keptDraft(question.id);
  let [sending, closed, timeUp] = [false, false, false];
  const status = el("p", { class: "live-status", role: "status" });
  const clock = el("span", { class: "live-clock", hidden: true });
  const button = el("button", { class: "button primary large", type: "button", onclick: sendDraft }, t("Send answer"));
  const { root, body, widget } = liveStep(state, step, { draft, change, submit });
  root.append(el("div", { class: "step-foot" }, el("div", { class: "step-actions" }, clock, status, button)));
  root.addEventListener(
    "keydown",
    ({ key, target }) => key === "Enter" && target instanceof HTMLInputElement && sendDraft(),
  );

  /** @param {unknown} changed */
  function change(changed) {
    keepDraft(question.id, (draft = changed));
    draw();
  }

  /** The widget's answer, if it is complete and not the one that was given. */
  function newAnswer() {
    const answer = draft === undefined ? null : (widget.answer?.() ?? null);
    return JSON.stringify(answer) === JSON.stringify(unsent ?? sent) ? null : answer;
  }

  function sendDraft() {
    if (newAnswer() !== null) submit(newAnswer());
  }

  /** @param {unknown} answer */
  function submit(answer) {
    unsent = answer;
    keepDraft(question.id, (draft = undefined));
    draw();
    if (!sending) send();
  }

  async function send() {
    sending = true;
    while (unsent !== undefined && !closed) {
      const answer = unsent;
      try {
        await api("POST /live/{room_id}/answer", { ...address, body: { question: question.id, answer } });
        sent = answer;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.mayPass) {
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
          continue;
        }
        toast(error.message, { bad: true });
      }
      if (unsent === answer) unsent = undefined;
      draw();
    }
    sending = false;
  }

  function draw() {
    const given = unsent ?? sent;
    for (const each of body.querySelectorAll(".live-chosen")) each.classList.remove("live-chosen");
    if (given !== undefined) widget.optionOf?.(given)?.classList.add("live-chosen");
    const changed = newAnswer() !== null;
    body.disabled = timeUp;
    button.hidden = !widget.answer || timeUp || (given !== undefined && !changed);
    button.disabled = !changed;
    const isIn = sent !== undefined && unsent === undefined && (timeUp || !changed);
    status.classList.toggle("good", isIn);
    fill(status, isIn && icon("check"), statusText(changed));
  }

  /** @param {boolean} changed */
  function statusText(changed) {
    if (unsent !== undefined) return t("Sending your answer…");
    if (timeUp) return sent === undefined ? t("Time is up.") : t("Time is up. Your answer is in.");
    if (changed) return t("Not sent yet.");
    if (sent !== undefined) return t("Your answer is in. You can change it until the reveal.");
    return widget.answer ? "" : t("Tap your answer.");
  }

  const setTime = countdown((seconds) => {
    clock.hidden = seconds === null;
    fill(clock, icon("clock"), seconds);
    if (seconds === 0 && !timeUp) sendDraft();
    timeUp = seconds === 0;
    draw();
  });

  // The widgets that are answered by one tap would mark it as wrong.
  if (sent !== undefined && draft === undefined && !widget.optionOf?.(sent)) widget.show?.(sent, false);
  setTime(question.seconds_left);
  fill(container, root);
  measureNow(root);
  // After the pinyin, which makes the lines taller.
  queueMicrotask(() => bringIntoSight(root));
  return {
    /** @param {PhoneState} later */
    update(later) {
      // It may have been given on another device, or have arrived although its reply was lost.
      sent ??= later.saved.answer;
      setTime(later.question?.seconds_left ?? null);
    },
    close() {
      closed = true;
      setTime(null);
    },
  };
}

/**
 * An open play step, whose answer is a game at a table.
 * @param {HTMLElement} container
 * @param {PhoneState} state
 * @param {ShownStep} step
 * @param {LiveQuestion} question
 */
export function playing(container, state, step, question) {
  const { root } = liveStep(state, step, { draft: null, change() {}, submit() {} });
  const { table, verdict } = state.saved;
  const onclick = () =>
    attempt(button, async () => {
      const { id } = await api("POST /live/{room_id}/table", { room_id: state.id, body: { question: question.id } });
      goToTable(state, id);
    });
  const label = table ? t("Return to the game") : t("Sit down and play");
  const button = el("button", { class: "button primary large", type: "button", onclick }, label);
  const outcome = verdict?.right ? t("You reached the goal.") : t("Your game is over. Wait for the others.");
  const foot = verdict
    ? el("p", { class: "live-status good", role: "status" }, outcome)
    : el("div", { class: "step-actions" }, button);
  root.append(el("div", { class: "step-foot" }, foot));
  fill(container, root);
}
