/** The editor's page. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, pageData } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { engineAnswers } from "./answers.js";
import { Draft, withEveryRule } from "./draft.js";
import { button, enableButton } from "./buttons.js";
import { textOf } from "./languages.js";
import { lessonForm } from "./lesson_form.js";
import { showPane } from "./panes.js";
import { Preview } from "./preview.js";
import { publish } from "./publish.js";
import { Saver } from "./autosave.js";
import { stepForm } from "./step_form.js";
import { chooseKind, drawSteps } from "./step_list.js";

/** @import { DraftState, EditorCatalogue } from "openapi" */

/** @type {DraftState} */
const stored = pageData("draft");
/** @type {EditorCatalogue} */
const catalogue = pageData("catalogue");
const draft = new Draft(stored.id, withEveryRule(stored.lesson, catalogue), catalogue);
const saver = new Saver(draft, { revision: stored.revision, lesson: draft.lesson }, showStatus);
const preview = new Preview(draft, find("#preview"), { onpreview: drawChecks, beforeLeaving: () => saver.save() });
const form = find("#form");
const engine = el("div", { "aria-live": "polite" });
/** By step id, as of the last save. @type {Map<string, string>} */
let faults = new Map();
let checkedRevision = 0;
/** The id of the step whose form is drawn, or null for the lesson's own. @type {string | null | undefined} */
let drawn;

/** @param {string | null} id */
function open(id) {
  draft.show(id);
  showPane("form");
}

/** @param {import("./types.js").Step} step */
const faultOf = (step) => (step.id === draft.open && preview.result ? preview.result.fault : faults.get(step.id));

/**
 * @param {import("./autosave.js").Status} status
 * @param {string} [message]
 */
function showStatus(status, message) {
  const [short, long] = {
    saved: [t("All changes saved")],
    saving: [t("Saving…")],
    offline: [
      t("Kept on this device"),
      t("The server cannot be reached. Your changes are kept on this device, and saved when it is back."),
    ],
    conflict: [t("Not saved yet"), t("This lesson was also changed elsewhere. Choose which edit to keep.")],
    refused: [t("Not saved yet"), message],
  }[status];
  fill(find("#status"), short);
  // The warning stays while the next try is on its way, so that the page does not jump.
  if (status === "saving") return;
  find("#trouble").hidden = !long;
  document.body.classList.toggle("in-trouble", Boolean(long));
  fill(
    find("#trouble"),
    el("span", { class: "grow" }, long),
    status !== "offline" && button("redo", t("Try again"), () => saver.save()),
  );
  if (status === "saved") checkSteps();
}

async function checkSteps() {
  const { revision } = saver.stored;
  if (checkedRevision === revision) return;
  try {
    const found = await api("GET /drafts/{draft_id}/faults", { draft_id: draft.id });
    if (revision < checkedRevision) return;
    [faults, checkedRevision] = [new Map(Object.entries(found.faults)), revision];
    drawChecks();
  } catch (error) {
    // The marks are brought up to date by the next save.
    if (!(error instanceof ApiError)) throw error;
  }
}

/** Draw what the engine found: the open step's fault and answers, and the marks in the list. */
function drawChecks() {
  const { step } = draft;
  const fault = step && faultOf(step);
  find("#fault").hidden = !fault;
  if (find("#fault").textContent !== fault) fill(find("#fault"), fault);
  if (step && "accept" in step && drawn === step.id) fill(engine, engineAnswers(step, preview.result));
  drawSteps(find("#steps"), draft, faultOf, open);
}

/** Draw the form again, keeping the focus, the selection and the open sections. */
function drawForm() {
  const controls = () => [...form.querySelectorAll("button, input, select, textarea, summary")];
  const again = drawn === draft.open;
  const active = document.activeElement;
  const [at, place] = [controls().findIndex((control) => control === active), active?.getAttribute("data-place")];
  const opened = [...form.querySelectorAll("details")].map((section) => section.open);
  fill(form, draft.step ? stepForm(draft, engine, preview) : lessonForm(draft, () => saver.save()));
  drawn = draft.open;
  if (again) form.querySelectorAll("details").forEach((section, index) => (section.open ||= opened[index]));
  const successor = controls().find((control, index) =>
    place ? control.getAttribute("data-place") === place : index === at,
  );
  if (successor instanceof HTMLElement && !successor.matches(":disabled")) successor.focus({ preventScroll: true });
  else if (at >= 0) find(".editor > .form").focus({ preventScroll: true });
  if (
    successor instanceof HTMLTextAreaElement &&
    active instanceof HTMLTextAreaElement &&
    successor.value === active.value
  ) {
    successor.setSelectionRange(active.selectionStart, active.selectionEnd);
  }
}

/** @param {boolean} redraw */
function draw(redraw) {
  const { title, steps } = draft.lesson;
  const at = steps.findIndex(({ id }) => id === draft.open);
  fill(find("#title"), textOf(title) || t("Untitled lesson"));
  const disabled = {
    undo: !draft.past.length,
    redo: !draft.future.length,
    previous: at < 0,
    next: at === steps.length - 1,
  };
  for (const [id, off] of Object.entries(disabled)) find(`#${id}`, HTMLButtonElement).disabled = off;
  find("#about").ariaCurrent = draft.open ? null : "true";
  find("#no-steps").hidden = steps.length > 0;
  if (redraw) {
    drawForm();
    history.replaceState(history.state, "", draft.open ? `?step=${draft.open}` : location.pathname);
  }
  drawChecks();
}

/** @param {number} by -1 for the step before, 1 for the step after. */
function openNeighbour(by) {
  const { steps } = draft.lesson;
  draft.show(steps[steps.findIndex(({ id }) => id === draft.open) + by]?.id ?? null);
  scrollTo(0, Math.min(scrollY, find("#panes").offsetTop));
}

const clicks = {
  undo: () => draft.undo(),
  redo: () => draft.redo(),
  previous: () => openNeighbour(-1),
  next: () => openNeighbour(1),
  about: () => open(null),
  add: () => chooseKind(draft, () => showPane("form")),
  publish: () => publish(draft, saver, open),
};
for (const [id, click] of Object.entries(clicks)) enableButton(`#${id}`, click);

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) draft.redo();
  else draft.undo();
});

draft.listen(draw);
const wanted = new URLSearchParams(location.search).get("step");
draft.show(wanted ?? draft.lesson.steps[0]?.id ?? null);
// After Back or a reload, the history already says which pane was on show.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (wanted && draft.step && arrival?.type === "navigate") showPane("form");
saver.recover().then(() => {
  // The step that was open may be among the changes that were not saved.
  if (!draft.open && draft.lesson.steps.some(({ id }) => id === wanted)) draft.show(wanted);
  return saver.save();
});
