/** "Try again": a seat's mistakes one by one, with any near-best answer accepted. */
import { el, fill, icon } from "../../../ui/static/dom.js";
import { planSheet } from "../../../ui/static/plans.js";
import { keepInTab, keptInTab } from "../../../ui/static/tab_storage.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { decorate, game, go, place } from "../../viewer/static/replay.js";
import { candidateMarks, fetchVerdict } from "./candidates.js";
import { verdictNotice } from "./ranking.js";
import { jumpTo } from "./summary.js";

/** @import { ReviewDecision, ReviewSeat } from "openapi" */
/** @typedef {{event: number, solved: number, wasOpen: boolean}} Progress `event` is the mistake being asked. */

const KEPT = `/records/${game.id}/retry`;

/** @returns {Progress | undefined} Of the retry that a reload or a change of language interrupted at this place. */
export function interrupted() {
  const kept = keptInTab(KEPT);
  return kept?.seat === place.seat && kept.event === place.step + 1 ? kept : undefined;
}

/** @param {(Progress & {seat: number}) | null} progress */
const keep = (progress) => keepInTab(KEPT, progress);

/**
 * @param {{words: HTMLElement, buttons: HTMLElement, plans: HTMLElement}} places `words` takes questions and replies.
 * @param {() => void} onend
 */
export function retry({ words, buttons, plans }, onend) {
  /** @type {{seat: number, left: ReviewDecision[], total: number, solved: number, wasOpen: boolean} | null} */
  let run = null;

  /** @type {(label: string, onclick: (event: Event) => unknown, kind?: string) => HTMLElement} */
  const button = (label, onclick, kind = "") =>
    el("button", { class: `button ${kind}`, type: "button", onclick }, label);

  /** @param {ReviewSeat} seat @param {Progress} [progress] Where to go on from. */
  function begin({ seat, decisions }, { event, solved, wasOpen } = { event: 0, solved: 0, wasOpen: place.open }) {
    const mistakes = decisions.filter(({ kind }) => kind);
    const left = mistakes.filter((decision) => decision.event >= event);
    if (!left.length) return;
    run = { seat, left, total: mistakes.length, solved, wasOpen };
    askNext();
  }

  function end() {
    const open = run?.wasOpen;
    run = null;
    keep(null);
    decorate("review", null);
    go({ asking: false, open });
    onend();
  }

  function askNext() {
    if (!run) return;
    const [decision] = run.left;
    keep({ seat: run.seat, event: decision.event, solved: run.solved, wasOpen: run.wasOpen });
    go({ step: decision.event - 1, seat: run.seat, open: false, asking: true });
    fill(plans);
    const { candidates, played } = decision;
    const heading = t("Mistake {n} of {total}", { n: run.total - run.left.length + 1, total: run.total });
    const canDiscard = candidates.some(({ action }) => action.card);
    const question = t("You chose “{move}”. Find a better move.", { move: candidates[played].name });
    fill(
      words,
      el(
        "div",
        { class: "notice info" },
        el("b", {}, heading),
        el("p", {}, question),
        canDiscard && el("p", { class: "small" }, t("Tap a card to discard it.")),
      ),
    );

    /** @type {(rank: number, pressed: Element | null, given?: boolean) => Promise<void>} */
    const answer = async (rank, pressed, given = false) => {
      const verdict = await attempt(pressed, () => fetchVerdict(decision, rank));
      if (!verdict || run?.left[0] !== decision) return;
      const picked = candidates[rank].action.card ?? null;
      const objection = given ? null : verdict.objection;
      const reason = objection ? t("{why} Try another move.", { why: objection }) : verdict.reason;
      fill(words, verdictNotice(candidates[rank].name, { ...verdict, reason }));
      fill(plans, planSheet(objection ? verdict.own_plans : verdict.plans));
      if (objection) return decorate("review", { ...asking, picked });
      run.solved += Number(!given);
      decorate("review", { marks: candidateMarks(decision, rank) });
      const onward = button(run.left.length > 1 ? t("Next mistake") : t("Finish trying"), advance, "primary grow");
      fill(buttons, el("div", { class: "row" }, onward, leave()));
      onward.focus({ preventScroll: true });
    };
    /** @type {import("../../../ui/static/board.js").DrawOptions} */
    const asking = canDiscard
      ? {
          onpick: (face) =>
            answer(
              candidates.findIndex(({ action }) => action.card === face),
              words,
            ),
        }
      : {};
    decorate("review", asking);
    // By name, since the ranked order would give the answer away.
    const others = [...candidates.entries()]
      .filter(([, { action }]) => !action.card)
      .sort(([, a], [, b]) => a.name.localeCompare(b.name));
    const choices = others.map(([rank, { name }]) => button(name, () => answer(rank, words), "grow"));
    fill(
      buttons,
      el(
        "div",
        { class: "row" },
        choices,
        button(t("Show the better move"), () => answer(played, words, true), "quiet"),
        leave(),
      ),
    );
    jumpTo(decision.event - 1);
  }

  const leave = () =>
    el("button", { class: "button quiet", type: "button", onclick: end }, icon("close"), t("Stop trying"));

  function advance() {
    if (!run) return;
    // The last mistake stays in the list, since `stillRunning` compares the viewer's place with it.
    if (run.left.length === 1) return showResult(run.solved, run.total);
    run.left.shift();
    askNext();
  }

  /** @type {(solved: number, total: number) => void} */
  function showResult(solved, total) {
    keep(null);
    fill(plans);
    fill(
      words,
      el("p", { class: "notice good" }, t("You found a better move in {n} of {total}.", { n: solved, total })),
    );
    const back = button(t("Back to the review"), end, "primary grow");
    fill(
      buttons,
      el("div", { class: "row" }, back, el("a", { class: "button grow", href: "/learn/practice" }, t("More practice"))),
    );
    back.focus({ preventScroll: true });
  }

  /** Whether a retry is going on. Stepping away from its position ends it. */
  function stillRunning() {
    if (run && (place.step !== run.left[0].event - 1 || place.seat !== run.seat || place.tab !== "review")) end();
    return run !== null;
  }

  return { begin, stillRunning };
}
