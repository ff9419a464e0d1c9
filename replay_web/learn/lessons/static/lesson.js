/** The lesson page: its steps in order, each saved as it is worked on, then the missed ones again, then how it went. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, icon, pageData } from "../../../ui/static/dom.js";
import { isLeaving, reloadPage } from "../../../ui/static/taps.js";
import { attempt, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { drawResults } from "./ending.js";
import { keepPinyin } from "./prose.js";
import { mountStep } from "./step.js";
import { enqueue, forgetWork, saveWork, sendUnsent, unsentWork } from "./unsent.js";

/** @import { LessonOutline, OpenedStep, OutlineStep } from "openapi" */
/** @import { Calls } from "./types.js" */

/** @type {LessonOutline} */
const outline = pageData("outline");
const { steps } = outline;
const stage = find("#stage");
const ending = find("#ending");
/**
 * One question of the lesson: a step, or with `again` the second try at it.
 * @typedef {{step: OutlineStep, again?: number, done: boolean}} Turn
 */
/** The steps, and then the second tries that have been set. @type {Turn[]} */
const turns = steps.map((step) => ({ step, done: step.done }));
/** The place of the turn on show. One past the last is the ending. */
let at = 0;
/** What was done before this page opened, such as the steps that a placement check passed. @type {Set<Turn>} */
const doneBefore = new Set();

/**
 * The path's parts and the query of a turn's routes.
 * @param {Turn} turn
 */
const addressOf = ({ step, again }) => ({
  lesson_id: outline.id,
  step_id: step.id,
  query: { version: outline.version, again },
});

/** Someone who is looking back at old steps gets each, and anyone else only the new ones. @param {Turn} turn */
function placeAfter(turn) {
  let place = turns.indexOf(turn) + 1;
  while (!doneBefore.has(turn) && doneBefore.has(turns[place])) place += 1;
  return place;
}

/**
 * @param {Turn} turn
 * @param {boolean} graded
 * @returns {Calls}
 */
function callsFor(turn, graded) {
  const address = addressOf(turn);
  const finish = () => {
    turn.done = true;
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
      if (turn.step.kind === "play" && !(await api("GET /lessons/{lesson_id}/steps/{step_id}", address)).saved.worked)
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
        await show(placeAfter(turn));
      }),
  };
}

function drawTrack() {
  /** @type {(turn: Turn, place: number) => string} */
  const look = ({ done, again }, place) =>
    [done && "done", again !== undefined && "again", place === at && "here"].filter(Boolean).join(" ");
  fill(
    find("#track"),
    turns.map((turn, place) => el("li", { class: look(turn, place) })),
  );
  fill(find("#place"), `${Math.min(at + 1, turns.length)} / ${turns.length}`);
  find("#back", HTMLButtonElement).disabled = at === 0;
  find("#skip", HTMLButtonElement).disabled = at === turns.length;
}

/** @param {number} place */
async function show(place) {
  at = place;
  const url = new URL(location.href);
  for (const name of ["step", "end"]) url.searchParams.delete(name);
  if (place < steps.length) url.searchParams.set("step", steps[place].id);
  else url.searchParams.set("end", "1");
  history.replaceState(null, "", url);
  drawTrack();
  // Before the ending too, whose links lead to pages that count the steps done.
  await sendUnsent();
  const latest = turns[place] ? null : await latestOutline();
  if (at !== place || isLeaving()) return;
  if (latest) addSecondTries(latest);
  await (turns[place] ? load(turns[place]) : showEnding(latest));
}

/** @param {HTMLElement} part The stage or the ending. */
function reveal(part) {
  [stage.hidden, ending.hidden] = [part !== stage, part !== ending];
  find("#second-try").hidden = turns[at]?.again === undefined;
  scrollTo(0, 0);
  part.focus({ preventScroll: true });
}

/** @param {LessonOutline} latest It also tells what was done on another device. */
function addSecondTries(latest) {
  latest.steps.forEach((step, place) => {
    const { again, done, id } = step;
    turns[place].done ||= done;
    if (again !== null && !turns.some((turn) => turn.step.id === id && turn.again === again))
      turns.push({ step, again, done: false });
  });
  drawTrack();
}

/** @param {LessonOutline | null} latest */
function showEnding(latest) {
  const finished = turns.slice(0, steps.length).every((turn) => turn.done);
  find("[data-when=finished]").hidden = !finished;
  find("[data-when=unfinished]").hidden = finished;
  drawResults(find("#results"), latest, {
    open: show,
    again: (button) =>
      attempt(button, async () => {
        await enqueue(() => api("POST /lessons/{lesson_id}/misses", { lesson_id: outline.id }));
        turns.length = steps.length;
        await show(steps.length);
      }),
  });
  reveal(ending);
}

/** Go on from the same place in the version that has been published since this page was opened. */
function openNewestVersion() {
  history.replaceState({ republished: true }, "");
  reloadPage();
}

/** Null without a connection. The ending is then that of the version which is open. */
async function latestOutline() {
  try {
    const latest = await api("GET /lessons/{lesson_id}/progress", { lesson_id: outline.id });
    if (latest.version === outline.version) return latest;
    openNewestVersion();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
  return null;
}

/** @param {Turn} turn */
async function load(turn) {
  try {
    const loaded = await api("GET /lessons/{lesson_id}/steps/{step_id}", addressOf(turn));
    if (loaded.outdated) return openNewestVersion();
    turn.done ||= Boolean(loaded.saved.worked);
    drawTrack();
    if (turns[at] === turn) mount(turn, loaded);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (turns[at] !== turn) return;
    // Another device has begun the lesson again, or gone on to a later try.
    if (error.code === "stale") return reloadPage();
    const retry = el(
      "button",
      { class: "button primary retry", type: "button", onclick: () => show(at) },
      t("Try again"),
    );
    fill(stage, el("div", { class: "empty", role: "alert" }, el("p", {}, error.message), retry));
    reveal(stage);
  }
}

/**
 * @param {Turn} turn
 * @param {OpenedStep} loaded
 */
function mount(turn, { step, saved, known }) {
  reveal(stage);
  mountStep(stage, step, callsFor(turn, step.graded), { ...saved, ...unsentWork(addressOf(turn)) });
  for (const face of known)
    for (const name of stage.querySelectorAll(`[data-portrait="${face}"] p:first-child`))
      name.append(" ", el("span", { class: "badge good" }, icon("check"), t("You know it")));
}

find("#back").addEventListener("click", () => show(at - 1));
find("#skip").addEventListener("click", () => show(at + 1));
find("#remaining").addEventListener("click", () => show(turns.findIndex((turn) => !turn.done)));
find("#again").addEventListener("click", () =>
  attempt(find("#again"), async () => {
    await enqueue(() => api("DELETE /lessons/{lesson_id}/progress", { lesson_id: outline.id }));
    forgetWork(outline.id);
    turns.length = steps.length;
    doneBefore.clear();
    for (const turn of turns) turn.done = false;
    await show(0);
  }),
);
addEventListener("online", () => stage.querySelector(".retry") && show(at));

for (const turn of turns) {
  turn.done ||= Boolean(unsentWork(addressOf(turn))?.read);
  if (turn.done) doneBefore.add(turn);
}
keepPinyin(find(".lesson-head h1"));
keepPinyin(ending);
if (history.state?.republished) toast(t("Your teacher has changed this lesson. This is the new version."));
const query = new URLSearchParams(location.search);
const [wanted, due] = [query.get("step"), outline.step].map((id) => steps.findIndex((step) => step.id === id));
const onlyMissesLeft = steps.every((step) => step.done) && steps.some((step) => step.again !== null);
show(wanted >= 0 ? wanted : query.has("end") || onlyMissesLeft ? steps.length : Math.max(due, 0));
