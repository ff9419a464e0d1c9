/** Telling the teacher, before they publish, which steps pupils will do again. */
import { el, fill } from "../../../ui/static/dom.js";
import { openDialog } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";
import { firstWords } from "./step_list.js";

/** @import { ChangedStep } from "openapi" */

/** @type {Record<ChangedStep["reason"], string>} */
const REASONS = {
  new: t("This step is new."),
  question: t("Its cards, position or task have changed."),
  answer: t("Its right answer has changed."),
  some_answers: t("Some answers that were right no longer are."),
  count: t("The 胡 that it shows have changed."),
  rules: t("Its game is played under other house rules."),
  words: t("Only its words or picture have changed."),
};

/**
 * @param {import("./draft.js").Draft} draft
 * @param {ChangedStep[]} changes
 * @returns {Promise<Record<string, boolean> | null>} By step id, whether pupils do it again. null if cancelled.
 */
export function confirmEffects(draft, changes) {
  const again = Object.fromEntries(changes.map((change) => [change.id, change.again]));
  const total = el("p", { class: "notice info", role: "status" });
  const drawTotal = () => {
    const count = changes.filter(({ id, reason }) => again[id] && reason !== "new").length;
    fill(
      total,
      count
        ? plural(
            "Pupils will do {n} step again. The rest of their work is kept.",
            "Pupils will do {n} steps again. The rest of their work is kept.",
            count,
          )
        : t("Pupils keep every step that they have done."),
    );
  };

  /** @param {ChangedStep} change */
  function row({ id, reason, optional, restored }) {
    const at = draft.lesson.steps.findIndex((step) => step.id === id);
    const step = draft.lesson.steps[at];
    // Another tab has just added it, and publishing will be refused.
    if (!step) return null;
    const name = `${t("Step {n}", { n: at + 1 })} · ${draft.catalogue.kinds[step.kind].name}`;
    const onchange = () => {
      again[id] = box.checked;
      drawTotal();
    };
    const box = el("input", { type: "checkbox", checked: again[id], onchange });
    return el(
      "div",
      { role: "group", "aria-label": name },
      el(
        "div",
        { class: "row spread" },
        el("b", {}, name),
        !optional && reason !== "new" && el("span", { class: "badge warn" }, t("To do again")),
      ),
      el("p", { class: "muted small gist" }, firstWords(step)),
      el(
        "p",
        { class: "small" },
        restored ? t("It is back as it once was. Pupils who did it then need not do it again.") : REASONS[reason],
      ),
      optional && el("label", { class: "check" }, box, t("Have pupils do it again")),
    );
  }

  drawTotal();
  const dialog = openDialog(
    t("Publish your changes?"),
    total,
    el(
      "ul",
      { class: "effects" },
      changes.map((change) => el("li", {}, row(change))),
    ),
    el("p", { class: "muted small" }, t("Homework that is already handed in stays handed in.")),
    el(
      "form",
      { method: "dialog", class: "row end stays" },
      el("button", { class: "button" }, t("Go on editing")),
      el("button", { class: "button primary", value: "yes" }, t("Publish")),
    ),
  );
  dialog.classList.add("roomy");
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes" ? again : null)),
  );
}
