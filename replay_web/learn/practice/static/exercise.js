/** One exercise of the endless practice. */
import { mountStep } from "../../lessons/static/step.js";
import { api } from "../../../ui/static/api.js";
import { el, find, pageData } from "../../../ui/static/dom.js";
import { guardChanges } from "../../../ui/static/settling.js";
import { openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { openNext } from "./next.js";

/** @import { SavedStep, ShownExercise } from "openapi" */
/** @import { Calls } from "../../lessons/static/types.js" */

/** @type {ShownExercise} */
const { id, topic, level, review, step, next_rules } = pageData("exercise");
const { lang } = document.documentElement;
const stage = find("#stage");
const settle = guardChanges(stage);
const skip = find("#skip");
const next = () =>
  openNext(skip, {
    topic: new URLSearchParams(location.search).has("missed") ? "missed" : topic,
    level: level ?? 1,
    after: id,
    rules: next_rules,
  });

/**
 * Kept in this entry of the browser's history, so that Back and a reload keep it and a later return starts clean.
 * What the server said is in one language, so only the draft outlasts a change of that.
 * @type {SavedStep}
 */
const saved = history.state?.lang === lang ? history.state.saved : { draft: history.state?.saved?.draft };

/** @param {SavedStep} change */
function keep(change) {
  history.replaceState({ lang, saved: Object.assign(saved, change) }, "");
  if (!change.worked) return;
  showReviewLink();
  settle();
}

/** The game's review gives the answer away, so its link is hidden until the learner has the answer. */
const showReviewLink = () => document.querySelector(".practice-source")?.removeAttribute("hidden");

/** @type {Calls} */
const calls = {
  async answer(answer) {
    const verdict = await api("POST /practice/{key}/answer", { key: id, body: { answer } });
    keep({ answer, verdict, worked: verdict.worked });
    return verdict;
  },
  async hint(number) {
    const hint = await api("POST /practice/{key}/hint", { key: id, body: { number } });
    keep({ hints: [...(saved.hints ?? []), hint.html] });
    return hint;
  },
  async reveal() {
    const worked = await api("POST /practice/{key}/reveal", { key: id });
    keep({ verdict: undefined, worked });
    return worked;
  },
  draft: (draft) => keep({ draft }),
  next,
};
mountStep(stage, step, calls, saved);
if (saved.worked) showReviewLink();
settle();

skip.addEventListener("click", next);
find("#share").addEventListener("click", () => {
  const note =
    review && el("p", { class: "small muted" }, t("Others can open this puzzle only while its game is shared."));
  openDialog(t("Link to this exercise"), shareBox(`/learn/practice/${id}`), note);
});
