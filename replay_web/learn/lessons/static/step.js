/** Any step of a lesson. The page includes "lessons/step_head.html", and rendering.py makes the data. */
import { el, fill, icon } from "../../../ui/static/dom.js";
import { huTableButton } from "../../../ui/static/hu_table.js";
import { measure, measureNow } from "../../../ui/static/measure.js";
import { planSheet, sideBySide } from "../../../ui/static/plans.js";
import { scoreSheet } from "../../../ui/static/score.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { move, play, walk } from "./boards.js";
import { countHu } from "./counting.js";
import { handOf, portraitOf, portraitsOf, wholeCards } from "./parts.js";
import { choice, findCard, mainJing, nameCard } from "./picking.js";
import { keepPinyin, prose } from "./prose.js";
import { bringIntoSight, isCovered } from "./sight.js";
import { arrange, pickGroup } from "./grouping.js";

/** @import { SavedStep, ShownAttempt, ShownStep, ShownText, StepVerdict, WorkedAnswer } from "openapi" */
/** @import { Calls, Widget, WidgetContext } from "./types.js" */

/** In CSS pixels: a narrower step gives its main button all the room left. */
const NARROW_BELOW = 481;

/**
 * @param {ShownStep} step
 * @param {WidgetContext<unknown>} context
 * @returns {Widget<unknown>}
 */
export function widgetFor(step, context) {
  switch (step.kind) {
    case "text":
      return text(step);
    case "name_card":
      return nameCard(step, context);
    case "find_card":
      return findCard(step, context);
    case "choice":
      return choice(step, context);
    case "pick_group":
      return pickGroup(step, context);
    case "arrange":
      return arrange(step, context);
    case "count_hu":
      return countHu(step, context);
    case "main_jing":
      return mainJing(step, context);
    case "move":
      return move(step, context);
    case "walk":
      return walk(step, context);
    case "play":
      return play(step, context);
  }
}

/** @param {ShownText} step */
function text(step) {
  const hand = step.score ? scoreSheet(step.score) : (wholeCards(step) ?? handOf(step));
  return { element: el("div", { class: "stack" }, portraitsOf(step.cards), hand) };
}

/** A step's words and picture, and any rules of its own. @param {ShownStep} step */
export function stepQuestion({ html, picture, hu_table, checkpoint, own_rules }) {
  const question = el(
    "div",
    { class: "step-question" },
    hu_table && huTableButton(() => hu_table),
    checkpoint && el("span", { class: "badge info step-badge" }, icon("star"), t("Checkpoint")),
    prose(html),
    picture && el("img", { class: "step-picture", src: picture, alt: t("The lesson's picture") }),
  );
  const rules = own_rules && el("p", { class: "small muted" }, t("This step's rules: {rules}", { rules: own_rules }));
  return rules ? [question, rules] : [question];
}

/**
 * A stored attempt, as `attempt_json` gives it. Nothing in it can be changed.
 * @param {Element} container
 * @param {ShownAttempt} attempted
 */
export function showAttempt(container, { step, saved }) {
  mountStep(container, step, null, saved);
}

/**
 * Put a step into a container, in place of what it held.
 * @param {Element} container
 * @param {ShownStep} step
 * @param {Calls | null} calls
 * @param {SavedStep} [saved]
 */
export function mountStep(container, step, calls, saved = {}) {
  const hints = [...(saved.hints ?? [])];
  const { table } = saved;
  let { verdict, worked } = saved;
  let missed = verdict?.right === false;
  /** The plan of the last wrong move, to be set against the answer's. */
  let wrongPlan = missed ? verdict?.plans?.[0] : undefined;

  /** @param {unknown} draft */
  function change(draft) {
    calls?.draft?.(draft);
    drawActions();
  }
  const widget = widgetFor(step, { draft: saved.draft, change, submit });
  const body = el("fieldset", { class: "step-body", tabindex: -1 }, widget.element);
  body.classList.toggle("blank", widget.element.matches(".stack:empty"));
  const feedback = el("div", { class: "step-said stack tight", "aria-live": "polite" });
  const actions = el("div", { class: "step-actions" });
  const working = el("div", { class: "step-worked" });
  const why = button(t("See why"), () => working.scrollIntoView(), "quiet", "down");
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Enter" && event.target instanceof HTMLInputElement && check();
  const root = el(
    "div",
    { class: "step", "data-kind": step.kind, "data-step": step.id, onkeydown },
    stepQuestion(step),
    body,
    working,
    el("div", { class: "step-foot" }, feedback, actions),
  );

  /**
   * Make a request, unless one is under way, then redraw the step.
   * @param {(calls: Calls) => Promise<unknown>} work
   */
  async function ask(work) {
    if (!calls) return;
    await attempt(root, async () => {
      await work(calls);
      draw();
      // After the pinyin, which makes the lines taller.
      queueMicrotask(settle);
      // Focus Continue if the step is solved. Otherwise keep the focus in the step, if its button is gone.
      const onward = worked && [...actions.querySelectorAll("button")].find((each) => each !== why);
      if (onward || document.activeElement === document.body) (onward || body).focus({ preventScroll: true });
    });
  }

  /** Show as much as fits, and offer to scroll to a worked answer that does not. */
  function settle() {
    if (root.closest("#stage")) bringIntoSight(root);
    else feedback.firstElementChild?.scrollIntoView({ block: "nearest" });
    const bare = step.kind === "choice" && !worked?.explanation;
    why.hidden = bare || !working.offsetHeight || !isCovered(root, working);
  }

  /** @param {unknown} answer */
  function submit(answer) {
    ask(async (calls) => {
      const graded = await calls.answer(answer);
      [verdict, worked] = [graded, graded.worked];
      missed ||= !graded.right;
      if (!graded.right) wrongPlan = graded.plans?.[0];
      widget.show?.(answer, graded.right);
      if (graded.stray) widget.blame?.(graded.stray);
      if (graded.marks) widget.mark?.(answer, graded.marks);
    });
  }

  function check() {
    const answer = widget.answer?.() ?? null;
    if (answer !== null && !worked) submit(answer);
  }

  const hint = () =>
    ask(async (calls) => {
      hints.push((await calls.hint(hints.length)).html);
      verdict = undefined;
    });

  const reveal = () =>
    ask(async (calls) => {
      [verdict, worked] = [undefined, await calls.reveal()];
      widget.show?.(worked.answer, true);
    });

  const openTable = () => ask(async (calls) => calls.table && goTo(`/play/${(await calls.table()).id}`));

  function draw() {
    const read = hints.map((html) => el("div", { class: "notice warn hint" }, icon("hint"), prose(html))).reverse();
    fill(
      feedback,
      verdict && reply(verdict),
      // An answer that was asked for stands where a verdict would.
      worked && !verdict && el("div", { class: "notice info shown" }, icon("eye"), prose(worked.html)),
      (!worked || !calls) && read,
    );
    feedback.scrollTop = 0;
    const best = worked?.plans;
    const plans = verdict?.plans ?? (wrongPlan && best?.length === 1 ? sideBySide(wrongPlan, best[0]) : best);
    // A verdict with plans of its own has explained them, and the answer's words are about others.
    const html = (verdict && !verdict.plans && step.kind !== "play" && worked?.html) || "";
    fill(working, worked ? workedPanel({ ...worked, html, plans }, Boolean(verdict)) : planSheet(plans));
    if (worked) widget.compare?.(worked);
    body.disabled = step.graded && (Boolean(worked) || !calls);
    root.classList.toggle("solved", Boolean(worked));
    root.classList.toggle("tried", missed);
    drawActions();
  }

  function drawActions() {
    if (!calls) return;
    const focused = actions.contains(document.activeElement) && document.activeElement?.textContent;
    const next = calls.next;
    if (worked || !step.graded)
      fill(actions, worked && why, next && button(t("Continue"), () => widget.advance?.() || next(), "primary large"));
    else {
      const stuck = missed || hints.length >= step.hints;
      fill(
        actions,
        step.hints > 0 && enabled(hints.length < step.hints, button(t("Hint"), hint, "quiet", "hint")),
        // A game can be given up only after trying it.
        (missed || step.kind !== "play" || !calls.table) &&
          enabled(stuck, button(step.kind === "play" ? t("Give up") : t("See answer"), reveal, "quiet", "eye")),
        widget.answer && enabled(widget.answer() !== null, button(t("Check"), check, "primary large")),
        step.kind === "play" &&
          calls.table &&
          button(
            table || missed ? t("Start afresh") : t("Sit down and play"),
            openTable,
            table ? "quiet" : "primary large",
          ),
        table && el("a", { class: "button primary large", href: `/play/${table}` }, t("Return to the game")),
      );
    }
    for (const each of actions.querySelectorAll("button"))
      if (each.textContent === focused) each.focus({ preventScroll: true });
  }

  // A draft made after a wrong answer is newer than that answer.
  if (verdict && (verdict.right || !saved.draft)) widget.show?.(saved.answer, verdict.right);
  else if (worked) widget.show?.(worked.answer, true);
  if (missed && worked && worked.answer !== null && widget.optionOf?.(worked.answer))
    widget.show?.(worked.answer, true);
  if (verdict?.stray) widget.blame?.(verdict.stray);
  if (verdict?.marks) widget.mark?.(saved.answer, verdict.marks);
  why.hidden = true;
  draw();
  fill(container, measure(root, NARROW_BELOW));
  measureNow(root);
  keepPinyin(root);
  if (step.kind !== "text" && container.id === "stage") settle();
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} look
 * @param {string} [symbol]
 */
function button(label, onclick, look, symbol) {
  return el("button", { class: `button ${look}`, type: "button", onclick }, symbol && icon(symbol), label);
}

/**
 * A button that cannot be used yet keeps its place, so that a second tap never lands on another.
 * @param {boolean} usable
 * @param {HTMLButtonElement} control
 */
const enabled = (usable, control) => Object.assign(control, { disabled: !usable });

/** @param {StepVerdict} verdict */
function reply({ right, html }) {
  const mark = el(
    "span",
    { role: "img", "aria-label": right ? t("Right answer") : t("Wrong answer") },
    icon(right ? "check" : "close"),
  );
  return el("div", { class: right ? "notice good reply" : "notice bad reply" }, mark, prose(html));
}

/**
 * @param {WorkedAnswer} worked
 * @param {boolean} answered Whether the learner found it, so that it need not be stated again.
 */
export function workedPanel({ html, explanation, score, cards, plans }, answered) {
  return el(
    "div",
    { class: "panel stack tight worked" },
    html && !(answered && (score || cards.length)) && prose(html),
    planSheet(plans),
    explanation && prose(explanation),
    cards.map(portraitOf),
    score && scoreSheet(score, { hand: false }),
  );
}
