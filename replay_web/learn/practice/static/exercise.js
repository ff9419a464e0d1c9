/** One exercise of the endless practice. */
import { mountStep } from "../../lessons/static/step.js";
import { oldApi } from "../../../ui/static/api.js";
import { el, find, pageData } from "../../../ui/static/dom.js";
import { openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { openNext } from "./next.js";

const { id, topic, level, review, step } = pageData("exercise");
const skip = find("#skip");
const next = () =>
  openNext(skip, {
    topic: new URLSearchParams(location.search).has("missed") ? "missed" : topic,
    level: level ?? 1,
    after: id,
  });

/**
 * The game's review tells the answer, so its link waits until that is known.
 * @param {string} action
 * @param {object} body
 */
async function send(action, body) {
  const answer = await oldApi("POST", `/practice/${id}/${action}`, body);
  if (action === "reveal" || answer.right) document.querySelector(".practice-source")?.removeAttribute("hidden");
  return answer;
}

/** @type {import("../../lessons/static/types.js").Calls} */
const calls = {
  answer: (answer) => send("answer", { answer }),
  hint: (number) => send("hint", { number }),
  reveal: () => send("reveal", {}),
  // In this entry of the history, so that a reload keeps it and a later return starts clean.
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
