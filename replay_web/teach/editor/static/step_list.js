/** The list of steps, and adding, moving, copying and deleting them. */
import { el, fill, icon } from "../../../ui/static/dom.js";
import { openDialog, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { newId } from "./draft.js";
import { button } from "./buttons.js";
import { textOf } from "./languages.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./types.js").Step} Step */

const STEP_TYPE = "application/x-huapai-step";

/** @type {(draft: Draft) => number} */
const openIndex = (draft) => draft.lesson.steps.findIndex(({ id }) => id === draft.open);

/**
 * @param {Draft} draft
 * @param {Step} model The new step is a copy of it.
 * @param {number} at
 */
function insert(draft, model, at) {
  if (draft.lesson.steps.length >= draft.limits.steps)
    return toast(t("A lesson has at most {n} steps.", { n: draft.limits.steps }), { bad: true });
  const step = { ...structuredClone(model), id: newId() };
  draft.change(({ steps }) => steps.splice(at, 0, step), { open: step.id });
}

/**
 * @param {Draft} draft
 * @param {number} from
 * @param {number} to
 */
function reorder(draft, from, to) {
  draft.change(({ steps }) => steps.splice(to, 0, ...steps.splice(from, 1)));
}

/**
 * @param {Draft} draft
 * @param {() => void} onadded
 */
export function chooseKind(draft, onadded) {
  const kinds = Object.values(draft.catalogue.kinds).map(({ name, purpose, blank }) => {
    const onclick = () => {
      dialog.close();
      insert(draft, /** @type {Step} */ (blank), draft.lesson.steps.length);
      onadded();
    };
    return el(
      "button",
      { class: "choice-tile", onclick },
      el("b", {}, name),
      el("span", { class: "muted small" }, purpose),
    );
  });
  const dialog = openDialog(t("Add a step"), el("div", { class: "choice-tiles" }, kinds));
  dialog.classList.add("roomy", "broad");
}

/** @param {Draft} draft */
export function stepTools(draft) {
  const at = openIndex(draft);
  const { steps } = draft.lesson;
  const remove = () => {
    const kept = draft.lesson.steps[at];
    draft.change((lesson) => lesson.steps.splice(at, 1), { open: (steps[at + 1] ?? steps[at - 1])?.id ?? null });
    // Other edits may come before the toast is pressed, so it puts back this step alone.
    const run = () =>
      draft.change((lesson) => lesson.steps.some(({ id }) => id === kept.id) || lesson.steps.splice(at, 0, kept), {
        open: kept.id,
      });
    toast(t("The step is deleted."), { action: { label: t("Undo"), run } });
  };
  const duplicate = () => {
    if (draft.step) insert(draft, draft.step, at + 1);
    toast(t("You are now editing the copy."));
  };
  return el(
    "div",
    { class: "step-tools" },
    button("up", t("Move up"), () => reorder(draft, at, at - 1), { class: "quiet", repeats: true, disabled: at === 0 }),
    button("down", t("Move down"), () => reorder(draft, at, at + 1), {
      class: "quiet",
      repeats: true,
      disabled: at === steps.length - 1,
    }),
    button("copy", t("Duplicate"), duplicate, { class: "quiet" }),
    button("trash", t("Delete"), remove, { class: "quiet" }),
  );
}

/**
 * What tells a step apart in the list: its text without markup, or else its card or hand.
 * @param {Step} step
 */
export function firstWords(step) {
  const caption = step.kind === "walk" ? step.captions[0]?.text : undefined;
  const text = (textOf(step.text) || textOf(caption ?? step.text)).replace(/\[\[|\]\]|[*#`\\]/g, "");
  return text || String(step.card || step.hand || "");
}

/**
 * @param {HTMLElement} list
 * @param {Draft} draft
 * @param {(step: Step) => string | null | undefined} faultOf
 * @param {(id: string) => void} onopen
 */
export function drawSteps(list, draft, faultOf, onopen) {
  const focused = list.contains(document.activeElement) && document.activeElement?.getAttribute("data-step");
  const rows = draft.lesson.steps.map((step, index) => {
    const { name, purpose } = draft.catalogue.kinds[step.kind];
    const gist = firstWords(step) || purpose;
    const row = el(
      "button",
      {
        type: "button",
        "data-step": step.id,
        "aria-current": step.id === draft.open && "step",
        onclick: () => onopen(step.id),
      },
      el("span", { class: "number" }, index + 1),
      el("span", { class: "grow" }, el("b", {}, name), el("span", { class: "gist" }, gist.split("\n")[0].slice(0, 80))),
      faultOf(step) && el("span", { class: "badge warn" }, icon("warning"), t("To mend")),
    );
    /** @type {Record<string, (event: DragEvent) => void>} */
    const dragging = {
      ondragstart: (event) => event.dataTransfer?.setData(STEP_TYPE, String(index)),
      ondragover: (event) => event.dataTransfer?.types.includes(STEP_TYPE) && event.preventDefault(),
      ondrop: (event) => reorder(draft, Number(event.dataTransfer?.getData(STEP_TYPE)), index),
    };
    return el("li", { draggable: "true", ...dragging }, row);
  });
  // Replacing a row between a press and its release would lose the click.
  if (rows.length === list.children.length && rows.every((row, at) => row.isEqualNode(list.children[at]))) return;
  fill(list, rows);
  if (focused) [...list.querySelectorAll("button")].find((row) => row.dataset.step === focused)?.focus();
}
