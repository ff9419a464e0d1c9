/** The lesson page: its steps in order, each saved as it is worked on. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, pageData } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { keepPinyin } from "./prose.js";
import { mountStep } from "./step.js";

/** @import { LessonOutline, OutlineStep } from "openapi" */
/** @import { Calls } from "./types.js" */

/** @type {LessonOutline} */
const outline = pageData("outline");
const { steps } = outline;
const stage = find("#stage");
const ending = find("#ending");
/** The place of the step on show. One past the last is the ending. */
let at = 0;
/** Requests that change something go out in order, so that a draft never overtakes an answer. @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Make a request once those before it are done.
 * @template Result
 * @param {() => Promise<Result>} request
 */
function enqueue(request) {
  const sent = queue.then(request);
  queue = sent.catch(() => {});
  return sent;
}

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
  /** The newest draft that is not yet on its way. @type {{draft: unknown} | null} */
  let unsent = null;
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
      finish();
      return worked;
    },
    table: () => enqueue(() => api("POST /lessons/{lesson_id}/steps/{step_id}/table", address)),
    draft(draft) {
      const waiting = unsent;
      unsent = { draft };
      if (waiting) return;
      const put = () => {
        const body = { draft: unsent?.draft };
        unsent = null;
        return api("PUT /lessons/{lesson_id}/steps/{step_id}", { ...address, body });
      };
      // A failure is ignored: a lost draft costs only a few taps, and the next one replaces it.
      queue = queue.then(put).catch(() => {});
    },
    next: () =>
      attempt(stage, async () => {
        if (!graded)
          await enqueue(() => api("PUT /lessons/{lesson_id}/steps/{step_id}", { ...address, body: { read: true } }));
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
  if (step) await load(step);
  if (at !== place) return;
  const finished = steps.every((each) => each.done);
  find("[data-when=finished]").hidden = !finished;
  find("[data-when=unfinished]").hidden = finished;
  [stage.hidden, ending.hidden] = [!step, Boolean(step)];
  scrollTo(0, 0);
  (step ? stage : ending).focus({ preventScroll: true });
}

/** @param {OutlineStep} step */
async function load(step) {
  try {
    await queue;
    const loaded = await api("GET /lessons/{lesson_id}/steps/{step_id}", addressOf(step));
    step.done ||= Boolean(loaded.saved.worked);
    drawTrack();
    if (steps[at] === step) mountStep(stage, loaded.step, callsFor(step, loaded.step.graded), loaded.saved);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const retry = el("button", { class: "button primary", type: "button", onclick: () => show(at) }, t("Try again"));
    fill(stage, el("div", { class: "empty", role: "alert" }, el("p", {}, error.message), retry));
  }
}

find("#back").addEventListener("click", () => show(at - 1));
find("#skip").addEventListener("click", () => show(at + 1));
find("#remaining").addEventListener("click", () => show(steps.findIndex((step) => !step.done)));
find("#again").addEventListener("click", () =>
  attempt(find("#again"), async () => {
    await api("DELETE /lessons/{lesson_id}/progress", { lesson_id: outline.id });
    for (const step of steps) step.done = false;
    await show(0);
  }),
);

keepPinyin(find(".lesson-head h1"));
keepPinyin(ending);
const wanted = [new URLSearchParams(location.search).get("step"), outline.step];
show(wanted.map((id) => steps.findIndex((step) => step.id === id)).find((place) => place >= 0) ?? 0);
