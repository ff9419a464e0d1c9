/** A phone in a live class: it comes in, and then shows whatever the room is at. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { mountStep } from "../../../learn/lessons/static/step.js";
import { phoneViews } from "./activities.js";
import { answering, playing } from "./answering.js";
import { follow } from "./follow.js";
import { liveStep } from "./live_step.js";
import { wayOut } from "./way_out.js";

/** @import { PhoneState } from "openapi" */

const { room: room_id = "" } = find("#live").dataset;
const stage = find("#stage");
const door = find("#door", HTMLFormElement);
const problem = find("[role=alert]", HTMLElement, door);
const enrol = find("[name=enrol]", HTMLInputElement, door);
const nameField = find("[name=name]", HTMLInputElement, door);

let version = 0;
/** What is on the stage, and the key that tells whether it still stands. */
let shown = { key: "", view: /** @type {{update(state: PhoneState): void, close(): void} | void} */ (undefined) };

/** @param {PhoneState} state */
function draw(state) {
  if (state.version < version) return;
  version = state.version;
  if (state.leads) return goTo(`/teach/live/${room_id}`, { replace: true });
  const { activity, step, question, name, ended } = state;
  fill(find("#title"), activity.title);
  fill(find("#who"), name, name && state.asked > 0 && [" ", icon("check"), `${state.right} / ${state.asked}`]);
  const outside = name === null && !ended;
  [find("#outside").hidden, stage.hidden] = [!outside, outside];
  find("#lead").hidden = ended || (name !== null && (Boolean(question) || activity.kind === "deal"));
  find("#enrol").hidden = state.open_class === null;
  fill(find("#enrol span"), t("I am a pupil of {name}: put me on its list", { name: state.open_class ?? "" }));
  const own = name !== null && activity.phase !== "lobby" && phoneViews[activity.kind];
  const open = question?.stage === "open";
  // An answer that was still being graded at the reveal comes after it.
  const marked = !open && JSON.stringify([state.saved.answer, state.right]);
  const parts = own ? [] : [ended, name, activity.phase, step?.id, open, marked];
  const key = [activity.id, ...parts].join();
  if (key === shown.key) return shown.view?.update(state);
  shown.view?.close();
  scrollTo(0, 0);
  shown = { key, view: own ? own(stage, state) : mount(state) };
}

/** @param {PhoneState} state */
function mount(state) {
  const { step, question, saved } = state;
  if (!step) return fill(stage, interlude(state));
  if (!question) return fill(stage, liveStep(state, step, { draft: null, change() {}, submit() {} }).root);
  if (question.stage === "open") return (step.kind === "play" ? playing : answering)(stage, state, step, question);
  // Without plans of its own, a verdict leaves room for the worked answer's words.
  mountStep(stage, step, null, { ...saved, verdict: saved.verdict && { ...saved.verdict, plans: undefined } });
}

/** The lobby, or the end. @param {PhoneState} state */
function interlude({ activity, ended, name, right, asked, homework_url }) {
  const over = ended || activity.phase === "over";
  const title = over ? t("That is the end") : t("You are in, {name}", { name: name ?? "" });
  return el(
    "div",
    { class: "empty live-interlude" },
    icon(over ? "star" : "check"),
    el("h2", {}, ended ? t("This live class has ended.") : title),
    over && asked > 0 && el("p", { class: "live-score" }, t("{right} right of {asked}", { right, asked })),
    ended ? wayOut(homework_url) : el("p", {}, t("Watch the projector. This page follows by itself.")),
  );
}

async function refresh() {
  let state = await api("GET /live/{room_id}", { room_id });
  if (state.name === null && state.known && !state.ended && !state.leads)
    state = await api("POST /live/{room_id}/members", { room_id, body: {} });
  draw(state);
  return state;
}

/** On joining a class the device may change hands, after which only a new page may write. */
const reopen = () => goTo(location.pathname, { replace: true });

door.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter, async () => {
    const body = { name: nameField.value, enrol: enrol.checked && !find("#enrol").hidden };
    try {
      const state = await api("POST /live/{room_id}/members", { room_id, body });
      if (body.enrol) reopen();
      else draw(state);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(problem, error.message);
      problem.hidden = false;
      find("#returning").hidden = !(body.enrol && error.code === "name_taken");
    }
  });
});

const returning = find("#returning", HTMLFormElement);
returning.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter, async () => {
    await api("POST /classes/return", { body: { code: String(new FormData(returning).get("code")) } });
    reopen();
  });
});

find("#lead").addEventListener("click", () =>
  attempt(find("#lead"), async () => {
    const { pairing } = await api("POST /live/{room_id}/pairing", { room_id });
    openDialog(
      t("Lead from this phone"),
      el("p", {}, t("On the laptop, open the menu, choose “Lead from my phone” and type this number.")),
      el("p", { class: "live-pairing" }, pairing),
    );
  }),
);

// The page for joining a class passes on the name that was typed there.
nameField.value = new URLSearchParams(location.hash.slice(1)).get("name") ?? "";
follow("GET /live/{room_id}/stream", room_id, refresh, () => version);
