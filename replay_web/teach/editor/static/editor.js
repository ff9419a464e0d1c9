/** The editor's page. */
import { oldApi, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, pageData } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { engineAnswers } from "./answers.js";
import { Draft } from "./draft.js";
import { button, wire } from "./buttons.js";
import { read } from "./languages.js";
import { lessonForm } from "./lesson_form.js";
import { showPane } from "./panes.js";
import { Preview } from "./preview.js";
import { publish } from "./publishing.js";
import { Saver } from "./saving.js";
import { stepForm } from "./step_form.js";
import { chooseKind, drawSteps } from "./step_list.js";

const stored = pageData("draft");
const draft = new Draft(stored.id, stored.lesson, pageData("catalogue"));
const saver = new Saver(draft, { revision: stored.revision, lesson: stored.lesson }, showStatus);
const preview = new Preview(draft, find("#preview"), { ontried: drawTried, beforeLeaving: () => saver.save() });
const form = find("#form");
const engine = el("div", { "aria-live": "polite" });
/** By step, as of the last save. @type {Map<string, string>} */
let faults = new Map();
let checked = 0;
/** Whose form is on show. @type {string | null | undefined} */
let drawn;

/** @param {string | null} id */
function open(id) {
  draft.show(id);
  showPane("form");
}

/** @param {import("./types.js").Step} step */
const faultOf = (step) => (step.id === draft.open && preview.tried ? preview.tried.fault : faults.get(step.id));

/**
 * @param {import("./saving.js").Status} status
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
    clash: [t("Not saved yet"), t("This lesson was also changed elsewhere. Choose which edit to keep.")],
    refused: [t("Not saved yet"), message],
  }[status];
  fill(find("#status"), short);
  // The warning stays while the next try is on its way, so that the page does not jump.
  if (status === "saving") return;
  find("#trouble").hidden = !long;
  fill(
    find("#trouble"),
    el("span", { class: "grow" }, long),
    status !== "offline" && button("redo", t("Try again"), () => saver.save()),
  );
  if (status === "saved") checkSteps();
}

async function checkSteps() {
  const { revision } = saver.stored;
  if (checked === revision) return;
  try {
    const found = await oldApi("GET", `${draft.path}/faults`);
    if (revision < checked) return;
    [faults, checked] = [new Map(Object.entries(found.faults)), revision];
    drawTried();
  } catch (error) {
    // The marks are brought up to date by the next save.
    if (!(error instanceof ApiError)) throw error;
  }
}

function drawTried() {
  const { step } = draft;
  const fault = step && faultOf(step);
  find("#fault").hidden = !fault;
  if (find("#fault").textContent !== fault) fill(find("#fault"), fault);
  if (step && "accept" in step && drawn === step.id) fill(engine, engineAnswers(step, preview.tried));
  drawSteps(find("#steps"), draft, faultOf, open);
}

/** Draw the form again, with the keyboard's place and the open sections as they were. */
function drawForm() {
  const controls = () => [...form.querySelectorAll("button, input, select, textarea, summary")];
  const again = drawn === draft.open;
  const active = document.activeElement;
  const [at, place] = [controls().findIndex((control) => control === active), active?.getAttribute("data-place")];
  const opened = [...form.querySelectorAll("details")].map((section) => section.open);
  fill(form, draft.step ? stepForm(draft, engine, preview) : lessonForm(draft, () => saver.save()));
  drawn = draft.open;
  if (again) form.querySelectorAll("details").forEach((section, index) => (section.open ||= opened[index]));
  const heir = controls().find((control, index) =>
    place ? control.getAttribute("data-place") === place : index === at,
  );
  if (heir instanceof HTMLElement && !heir.matches(":disabled")) heir.focus({ preventScroll: true });
  else if (at >= 0) find(".editor > .form").focus({ preventScroll: true });
  if (heir instanceof HTMLTextAreaElement && active instanceof HTMLTextAreaElement && heir.value === active.value) {
    heir.setSelectionRange(active.selectionStart, active.selectionEnd);
  }
}

/** @param {boolean} redraw */
function draw(redraw) {
  const { title, steps } = draft.lesson;
  const at = steps.findIndex(({ id }) => id === draft.open);
  fill(find("#title"), read(title) || t("Untitled lesson"));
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
  drawTried();
}

/** @param {number} by */
function turn(by) {
  const { steps } = draft.lesson;
  draft.show(steps[steps.findIndex(({ id }) => id === draft.open) + by]?.id ?? null);
  scrollTo(0, Math.min(scrollY, find("#panes").offsetTop));
}

const clicks = {
  undo: () => draft.undo(),
  redo: () => draft.redo(),
  previous: () => turn(-1),
  next: () => turn(1),
  about: () => open(null),
  add: () => chooseKind(draft, () => showPane("form")),
  publish: () => publish(draft, saver, open),
};
for (const [id, click] of Object.entries(clicks)) wire(`#${id}`, click);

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
if (wanted && draft.step) showPane("form");
saver.recover().then(() => saver.save());
