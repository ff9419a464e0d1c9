/** The lesson page: its steps in order, each saved as it is worked on. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, pageData } from "../../../ui/static/dom.js";
import { isLeaving, reloadPage } from "../../../ui/static/taps.js";
import { attempt, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { keepPinyin } from "./prose.js";
import { mountStep } from "./step.js";
import { enqueue, forgetWork, saveWork, sendUnsent, unsentWork } from "./unsent.js";

/** @import { LessonOutline, OutlineStep } from "openapi" */
/** @import { Calls } from "./types.js" */

/** @type {LessonOutline} */
const outline = pageData("outline");
const { steps } = outline;
const stage = find("#stage");
const ending = find("#ending");
/** The place of the step on show. One past the last is the ending. */
let at = 0;

/**
 * The path's parts and the query of a step's routes.
 * @param {OutlineStep} step
 */
const addressOf = (step) => ({ lesson_id: outline.id, step_id: step.id, query: { version: outline.version } });

/**
 * @param {OutlineStep} step
 * @param {boolean} graded
 * @returns {Calls}
 */
function callsFor(step, graded) {
  const address = addressOf(step);
  const finish = () => {
    step.done = true;
    drawTrack();
  };
  return {
    async answer(answer) {
      const verdict = await enqueue(() =>
        api("POST /lessons/{lesson_id}/steps/{step_id}/answer", { ...address, body: { answer } }),
      );
      if (verdict.right) finish();
      return verdict;
    },
    hint: (number) =>
      enqueue(() => api("POST /lessons/{lesson_id}/steps/{step_id}/hint", { ...address, body: { number } })),
    async reveal() {
      const worked = await enqueue(() => api("POST /lessons/{lesson_id}/steps/{step_id}/reveal", address));
      if (step.kind === "play" && !(await api("GET /lessons/{lesson_id}/steps/{step_id}", address)).saved.worked)
        throw new ApiError(409, "unplayed", t("First play one game to its end yourself, or skip this step."));
      finish();
      return worked;
    },
    table: () => enqueue(() => api("POST /lessons/{lesson_id}/steps/{step_id}/table", address)),
    draft: (draft) => saveWork(address, { draft }),
    next: () =>
      attempt(stage, async () => {
        if (!graded) saveWork(address, { read: true });
        finish();
        await show(steps.indexOf(step) + 1);
      }),
  };
}

function drawTrack() {
  fill(
    find("#track"),
    steps.map((step, place) => el("li", { class: `${step.done ? "done" : ""} ${place === at ? "here" : ""}` })),
  );
  fill(find("#place"), `${Math.min(at + 1, steps.length)} / ${steps.length}`);
  find("#back", HTMLButtonElement).disabled = at === 0;
  find("#skip", HTMLButtonElement).disabled = at === steps.length;
}

/** @param {number} place */
async function show(place) {
  at = place;
  const step = steps[place];
  const url = new URL(location.href);
  if (step) url.searchParams.set("step", step.id);
  else url.searchParams.delete("step");
  history.replaceState(null, "", url);
  drawTrack();
  // Before the ending too, whose links lead to pages that count the steps done.
  await sendUnsent();
  await (step ? load(step) : checkVersion());
  if (at !== place || isLeaving()) return;
  const finished = steps.every((each) => each.done);
  find("[data-when=finished]").hidden = !finished;
  find("[data-when=unfinished]").hidden = finished;
  [stage.hidden, ending.hidden] = [!step, Boolean(step)];
  scrollTo(0, 0);
  (step ? stage : ending).focus({ preventScroll: true });
}

/** Go on from the same place in the version that has been published since this page was opened. */
function openNewestVersion() {
  history.replaceState({ republished: true, ended: at === steps.length }, "");
  reloadPage();
}

/** Without a connection, the ending is that of the version which is open. */
async function checkVersion() {
  try {
    const { version } = await api("GET /lessons/{lesson_id}/progress", { lesson_id: outline.id });
    if (version !== outline.version) openNewestVersion();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
}

/** @param {OutlineStep} step */
async function load(step) {
  try {
    const loaded = await api("GET /lessons/{lesson_id}/steps/{step_id}", addressOf(step));
    if (loaded.outdated) openNewestVersion();
    step.done ||= Boolean(loaded.saved.worked);
    drawTrack();
    const saved = { ...loaded.saved, ...unsentWork(addressOf(step)) };
    if (steps[at] === step && !loaded.outdated)
      mountStep(stage, loaded.step, callsFor(step, loaded.step.graded), saved);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (steps[at] !== step) return;
    const retry = el(
      "button",
      { class: "button primary retry", type: "button", onclick: () => show(at) },
      t("Try again"),
    );
    fill(stage, el("div", { class: "empty", role: "alert" }, el("p", {}, error.message), retry));
  }
}

find("#back").addEventListener("click", () => show(at - 1));
find("#skip").addEventListener("click", () => show(at + 1));
find("#remaining").addEventListener("click", () => show(steps.findIndex((step) => !step.done)));
find("#again").addEventListener("click", () =>
  attempt(find("#again"), async () => {
    await enqueue(() => api("DELETE /lessons/{lesson_id}/progress", { lesson_id: outline.id }));
    forgetWork(outline.id);
    for (const step of steps) step.done = false;
    await show(0);
  }),
);
addEventListener("online", () => stage.querySelector(".retry") && show(at));

for (const step of steps) step.done ||= Boolean(unsentWork(addressOf(step))?.read);
keepPinyin(find(".lesson-head h1"));
keepPinyin(ending);
if (history.state?.republished) toast(t("Your teacher has changed this lesson. This is the new version."));
const wanted = [new URLSearchParams(location.search).get("step"), outline.step];
const places = wanted.map((id) => steps.findIndex((step) => step.id === id));
show(history.state?.ended ? steps.length : (places.find((place) => place >= 0) ?? 0));
