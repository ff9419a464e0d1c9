/** The lesson page: its steps in order, each saved as it is worked on. */
import { oldApi, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, pageData } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { keepPinyin } from "./prose.js";
import { mountStep } from "./step.js";

/** @type {{id: string, version: number, step: string, steps: {id: string, done: boolean}[]}} */
const outline = pageData("outline");
const { steps } = outline;
const stage = find("#stage");
const ending = find("#ending");
/** The place of the step on show. One past the last is the ending. */
let at = 0;
/** Requests that change something go out in order, so that a draft never overtakes an answer. */
let queue = Promise.resolve();

/**
 * @param {"PUT" | "POST"} method
 * @param {string} path
 * @param {unknown} [body]
 */
function send(method, path, body) {
  const sent = queue.then(() => oldApi(method, path, body));
  queue = sent.catch(() => {});
  return sent;
}

/**
 * @param {{id: string}} step
 * @param {string} [action]
 */
const pathOf = (step, action = "") => `/lessons/${outline.id}/steps/${step.id}${action}?version=${outline.version}`;

/**
 * @param {{id: string, done: boolean}} step
 * @param {boolean} graded
 * @returns {import("./types.js").Calls}
 */
function callsFor(step, graded) {
  /** The newest draft that is not yet on its way. @type {{draft: unknown} | null} */
  let unsent = null;
  const finish = () => {
    step.done = true;
    drawTrack();
  };
  return {
    async answer(answer) {
      const verdict = await send("POST", pathOf(step, "/answer"), { answer });
      if (verdict.right) finish();
      return verdict;
    },
    hint: (number) => send("POST", pathOf(step, "/hint"), { number }),
    async reveal() {
      const worked = await send("POST", pathOf(step, "/reveal"));
      finish();
      return worked;
    },
    table: () => send("POST", pathOf(step, "/table")),
    draft(draft) {
      const waiting = unsent;
      unsent = { draft };
      if (waiting) return;
      const put = () => {
        const body = unsent;
        unsent = null;
        return oldApi("PUT", pathOf(step), body);
      };
      // A draft that is lost costs a few taps, and the next one takes its place.
      queue = queue.then(put).catch(() => {});
    },
    next: () =>
      attempt(stage, async () => {
        if (!graded) await send("PUT", pathOf(step), { read: true });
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

/** @param {{id: string, done: boolean}} step */
async function load(step) {
  try {
    await queue;
    const loaded = await oldApi("GET", pathOf(step));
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
    await oldApi("DELETE", `/lessons/${outline.id}/progress`);
    for (const step of steps) step.done = false;
    await show(0);
  }),
);
// Coming back from a table, the browser may show the page as it was before the game.
addEventListener("pageshow", (event) => event.persisted && show(at));

keepPinyin(find(".lesson-head h1"));
keepPinyin(ending);
const wanted = [new URLSearchParams(location.search).get("step"), outline.step];
show(wanted.map((id) => steps.findIndex((step) => step.id === id)).find((place) => place >= 0) ?? 0);
