/** The page that leads a live class: on the projector, and on the teacher's phone. */
import { api } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { attempt, confirmed, openDialog, toast } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";
import { projectorViews } from "./activities.js";
import { fit, PROJECTING } from "./fit.js";
import { countdown, follow } from "./follow.js";
import { ADDRESS, ending, leaderList, lobby, qrCode, wayIn } from "./interludes.js";
import { projectedStep } from "./projected_step.js";

/** @import { LiveMove, LiveSettings, ProjectorState } from "openapi" */

/** How often the games of a play step are looked at, since a table sends the room no news. */
const GAMES_MS = 4000;
/** What a presenter's clicker sends, and the arrows. @type {Record<string, LiveMove["move"]>} */
const KEYS = { PageDown: "next", ArrowRight: "next", " ": "next", PageUp: "back", ArrowLeft: "back" };

const { room: room_id = "" } = find("#live").dataset;
const screen = find("#screen");
const timer = find("#timer", HTMLSelectElement);
const seat = find("#seat", HTMLSelectElement);
const scrubber = find("#scrubber", HTMLInputElement);
const leaderboard = find("#leaderboard", HTMLInputElement);
const menu = find("#menu", HTMLDialogElement);

/** @type {ProjectorState | undefined} */
let state;
let counting = false;
let shown = { key: "", view: /** @type {{update(state: ProjectorState): void, close(): void} | void} */ (undefined) };
/** Hands are sent one after another, so that two for one answer are not taken for a repeat. @type {Promise<unknown>} */
let hands = Promise.resolve();

/** @param {ProjectorState} latest */
function draw(latest) {
  if (latest.pulse < (state?.pulse ?? 0)) return;
  state = latest;
  drawFrame(latest);
  const { activity, step, question, ended } = latest;
  const own = activity.phase !== "lobby" && !ended && projectorViews[activity.kind];
  const countsHands = counting && question?.stage === "open" && step?.kind !== "play";
  const strip = !find("#leaders").hidden;
  const parts = own ? [] : [activity.phase, step?.id, question?.stage, countsHands, ended, latest.leaderboard, strip];
  const key = [activity.id, ...parts, JSON.stringify(latest.summary)].join();
  if (key === shown.key) return shown.view?.update(latest);
  shown.view?.close();
  shown = { key, view: undefined };
  scrollTo(0, 0);
  if (own) shown.view = own(screen, latest);
  else if (activity.phase === "lobby" && !ended) shown.view = lobby(screen, latest, change);
  else if (step && !ended) shown.view = projectedStep(screen, latest, step, countsHands ? countHand : null);
  else ending(screen, latest);
}

/** The head and the controls. @param {ProjectorState} latest */
function drawFrame(latest) {
  const { activity, question, step, code, ended, members, answered } = latest;
  const running = activity.phase === "running" && !ended;
  const open = question?.stage === "open";
  const inGame = running && activity.kind === "game";
  /** @type {Record<string, boolean>} */
  const when = {
    "under-way": !ended,
    running,
    "in-game": inGame,
    "may-ask": inGame && !question,
    "has-notes": inGame && !open && latest.noted.some((place) => place > activity.place),
    "may-time": !ended && activity.kind !== "deal" && activity.phase !== "over" && step?.kind !== "play",
    "may-count": open && step?.kind !== "play",
    "has-hands": open && counting && latest.hands > 0,
    open,
    started: activity.phase !== "lobby" && !ended,
    "may-go-on": activity.phase !== "over" && !ended,
    "may-end": activity.phase === "over" && !ended,
    over: activity.phase === "over" || ended,
  };
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-when]")))
    part.hidden = !when[part.dataset.when ?? ""];
  fill(find("#title"), activity.title);
  // A game's steps are numbered from 0, as in the viewer.
  const [here, last] = inGame ? [activity.place, activity.places - 1] : [activity.place + 1, activity.places];
  fill(find("#place"), running && activity.places > 0 && `${here} / ${last}`);
  if (code && !find("#way-in").firstChild)
    fill(find("#way-in"), qrCode(code), el("small", {}, ADDRESS), el("b", {}, code));
  const counted = latest.hands > 0 && ` + ${plural("{n} hand", "{n} hands", latest.hands)}`;
  const progress = { n: answered, all: members };
  const words = step?.kind === "play" ? t("{n} of {all} finished", progress) : t("{n} of {all} answered", progress);
  fill(find("#answered"), running && (question ? [words, counted] : [icon("people"), members]));
  find("#answered").classList.toggle("all", open && answered > 0 && answered >= members);
  setTime(question?.seconds_left ?? null);
  fill(find("#next"), nextLabel(latest), icon("right"));
  find("#count").setAttribute("aria-pressed", String(counting));
  timer.value = String(latest.seconds);
  leaderboard.checked = latest.leaderboard;
  const names = latest.seats.map((name, at) => el("option", { value: at }, name));
  if (seat.textContent !== latest.seats.join("")) fill(seat, names);
  [seat.value, seat.disabled] = [String(latest.seat), Boolean(question)];
  Object.assign(scrubber, { max: activity.places - 1, value: activity.place });
  const showsLeaders = running && Boolean(question) && !open && latest.leaders.length > 0;
  find("#leaders").hidden = !showsLeaders;
  fill(find("#leaders"), showsLeaders && leaderList(latest));
}

/** @param {ProjectorState} latest */
function nextLabel({ activity, question, step }) {
  if (activity.phase === "lobby") return t("Start");
  if (activity.kind === "deal") return activity.place ? t("Where the room first split") : t("Compare the games");
  if (question?.stage === "open") return t("Reveal");
  if (question?.stage === "results" && step?.kind !== "play") return t("Worked answer");
  return activity.place + 1 < activity.places ? t("Next") : t("Go on");
}

const setTime = countdown((seconds) => {
  find("#clock").hidden = seconds === null;
  find("#clock").classList.toggle("late", seconds !== null && seconds <= 5);
  fill(find("#clock"), icon("clock"), seconds || t("Time is up."));
});

/**
 * @param {LiveMove["move"]} wanted
 * @param {number} [to]
 */
function move(wanted, to) {
  if (!state || state.ended) return;
  const body = { version: state.version, move: wanted, to };
  attempt(find("#next"), async () => draw(await api("POST /live/{room_id}/moves", { room_id, body })));
}

/** @param {LiveSettings} body */
async function change(body) {
  const changed = await attempt(null, () => api("PATCH /live/{room_id}", { room_id, body }));
  if (changed ?? state) draw(/** @type {ProjectorState} */ (changed ?? state));
}

/** @param {unknown} answer Null takes the last one back. */
function countHand(answer) {
  const body = { question: state?.question?.id ?? "", answer };
  hands = hands.then(() => attempt(null, async () => draw(await api("POST /live/{room_id}/hands", { room_id, body }))));
}

async function refresh() {
  const latest = await api("GET /live/{room_id}/projector", { room_id });
  draw(latest);
  return latest;
}

/** What each `data-does` button does. @type {Record<string, () => unknown>} */
const actions = {
  count() {
    counting = !counting;
    if (counting) toast(t("Tap an answer once for each raised hand."));
    if (state) draw(state);
  },
  uncount: () => countHand(null),
  note: () =>
    move(
      "go",
      state?.noted.find((place) => place > (state?.activity.place ?? 0)),
    ),
  invite() {
    const code = state?.code ?? "";
    openDialog(t("Come in"), qrCode(code), ...wayIn(code)).classList.add("live-invite");
  },
  expand() {
    if (document.fullscreenElement) document.exitFullscreen();
    // It may be refused, and an iPhone has none.
    else document.documentElement.requestFullscreen?.().catch(() => {});
  },
  async end() {
    const warning = t("The code stops working, and every phone is told. The answers are kept.");
    if (await confirmed(t("End the live class"), warning, t("End the live class")))
      await attempt(null, async () => draw(await api("DELETE /live/{room_id}", { room_id })));
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-does], [data-move]");
  if (!(button instanceof HTMLElement)) return;
  menu.close();
  if (button.dataset.move) move(/** @type {LiveMove["move"]} */ (button.dataset.move));
  else actions[button.dataset.does ?? ""]();
});
document.addEventListener("keydown", (event) => {
  const { key, target, repeat, altKey, ctrlKey, metaKey } = event;
  const taken = target instanceof Element && target.closest(key === " " ? "button, a, input, select" : "input, select");
  if (!KEYS[key] || taken || repeat || altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  move(KEYS[key]);
});
for (const control of [timer, seat, scrubber])
  control.addEventListener("change", () => {
    control.blur();
    menu.close();
  });
timer.addEventListener("change", () => change({ seconds: Number(timer.value) }));
leaderboard.addEventListener("change", () => change({ leaderboard: leaderboard.checked }));
seat.addEventListener("change", () => move("seat", Number(seat.value)));
scrubber.addEventListener("change", () => move("go", Number(scrubber.value)));

/** The teacher's phone has room only for the buttons that set the pace, and keeps the rest in its menu. */
function placeOptions() {
  const options = find("#options");
  if (PROJECTING.matches) find(".live-progress").after(options);
  else leaderboard.parentElement?.before(options);
}
placeOptions();
PROJECTING.addEventListener("change", placeOptions);

const pairing = document.querySelector("#pair form");
pairing?.addEventListener("submit", (event) => {
  event.preventDefault();
  const { value: code } = find("input", HTMLInputElement, pairing);
  attempt(find("button", HTMLElement, pairing), async () => {
    await api("POST /live/{room_id}/remotes", { room_id, body: { code } });
    find("#pair", HTMLDialogElement).close();
    toast(t("Your phone leads the room too."));
  });
});

const refit = () => /** @type {NodeListOf<HTMLElement>} */ (screen.querySelectorAll(".live-fit")).forEach(fit);
new ResizeObserver(() => requestAnimationFrame(refit)).observe(screen);
// An author's picture has no size until it has loaded.
screen.addEventListener(
  "load",
  ({ target }) => target instanceof Element && target.matches(".step-picture") && refit(),
  true,
);
setInterval(
  () => state?.step?.kind === "play" && state.question?.stage === "open" && refresh().catch(() => null),
  GAMES_MS,
);
follow("GET /live/{room_id}/projector/stream", room_id, refresh, () => state?.pulse ?? 0);
