/** One exercise of the endless practice. */
import { mountStep } from "../../lessons/static/step.js";
import { api } from "../../../ui/static/api.js";
import { el, find, pageData } from "../../../ui/static/dom.js";
import { openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { openNext } from "./next.js";

/** @import { ShownExercise } from "openapi" */
/** @import { Calls } from "../../lessons/static/types.js" */

/** @type {ShownExercise} */
const { id, topic, level, review, step } = pageData("exercise");
const skip = find("#skip");
const next = () =>
  openNext(skip, {
    topic: new URLSearchParams(location.search).has("missed") ? "missed" : topic,
    level: level ?? 1,
    after: id,
  });

/** The game's review gives the answer away, so its link is hidden until the learner has the answer. */
const showReviewLink = () => document.querySelector(".practice-source")?.removeAttribute("hidden");

/** @type {Calls} */
const calls = {
  async answer(answer) {
    const verdict = await api("POST /practice/{key}/answer", { key: id, body: { answer } });
    if (verdict.right) showReviewLink();
    return verdict;
  },
  hint: (number) => api("POST /practice/{key}/hint", { key: id, body: { number } }),
  async reveal() {
    const worked = await api("POST /practice/{key}/reveal", { key: id });
    showReviewLink();
    return worked;
  },
  // Kept in this entry of the browser's history, so that a reload keeps it and a later return starts clean.
  draft: (draft) => history.replaceState({ draft }, ""),
  next,
};
mountStep(find("#stage"), step, calls, { draft: history.state?.draft });

skip.addEventListener("click", next);
find("#share").addEventListener("click", () => {
  const note =
    review && el("p", { class: "small muted" }, t("Others can open this puzzle only while its game is shared."));
  openDialog(t("Link to this exercise"), shareBox(`/learn/practice/${id}`), note);
});
