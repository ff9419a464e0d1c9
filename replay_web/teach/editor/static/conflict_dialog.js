/** Asking the teacher which of two edits to keep. */
import { el } from "../../../ui/static/dom.js";
import { openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { textOf } from "./languages.js";

/**
 * @param {import("./merge.js").Conflict[]} conflicts
 * @param {import("./types.js").Lesson} lesson
 * @returns {Promise<"ours" | "theirs" | null>} null if the dialog is closed without a choice.
 */
export function askWhichToKeep(conflicts, lesson) {
  const versions = conflicts.map(({ step, field, ours, theirs }) => {
    const number = lesson.steps.findIndex(({ id }) => id === step) + 1;
    const where = number
      ? t("Step {n}", { n: number })
      : field === "steps"
        ? t("The order of the steps")
        : t("This lesson");
    return el(
      "div",
      { class: "stack tight" },
      el("h3", {}, where),
      el("p", { class: "notice good" }, el("b", {}, t("Here: ")), summary(ours)),
      el("p", { class: "notice info" }, el("b", {}, t("Elsewhere: ")), summary(theirs)),
    );
  });
  const dialog = openDialog(
    t("Two different edits"),
    el(
      "p",
      {},
      t("This lesson was also changed in another tab or on another device. All other changes from both are kept."),
    ),
    ...versions,
    el(
      "form",
      { method: "dialog", class: "row end" },
      el("button", { class: "button", value: "theirs" }, t("Keep the other edit")),
      el("button", { class: "button primary", value: "ours" }, t("Keep this edit")),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () =>
      resolve(dialog.returnValue === "ours" || dialog.returnValue === "theirs" ? dialog.returnValue : null),
    );
  });
}

/** @param {unknown} value */
function summary(value) {
  return value === undefined ? t("The step is deleted.") : visibleText(value) || t("A different setting.");
}

/**
 * The text, cards and numbers in a value, leaving out identifiers such as keys and kinds.
 * @param {any} value
 * @returns {string}
 */
function visibleText(value) {
  if (typeof value === "number") return String(value);
  if (typeof value === "string") return /^[\w-]*$/.test(value) ? "" : value;
  if (!value || typeof value !== "object") return "";
  return "zh" in value ? textOf(value) : Object.values(value).map(visibleText).filter(Boolean).join(" · ");
}
