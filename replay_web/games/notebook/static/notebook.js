/** A notebook's page. It sends taps as they come, and draws what the server makes of them. */
import { api } from "../../../ui/static/api.js";
import { createBoard } from "../../../ui/static/board.js";
import { fitBoard } from "../../../ui/static/board_fit.js";
import { fill, find, pageData } from "../../../ui/static/dom.js";
import { goTo, reloadPage } from "../../../ui/static/taps.js";
import { attempt, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { asides, button, changeRules, isRuledOut, notice } from "./asides.js";
import { CALLS } from "./calls.js";
import { askHu } from "./corrections.js";
import { deleteNotebook } from "./deleting.js";
import { ending } from "./ending.js";
import { keptTaps } from "./kept.js";
import { createKeys } from "./keys.js";
import { drawLines } from "./lines.js";
import { openOutbox } from "./outbox.js";
import { followPeople, readSetup, writeSetup } from "./setup.js";

/** @import { NotebookState } from "openapi" */
/** @import { Edit } from "./outbox.js" */

/** After this long without an answer, the prompt gives way to the taps that wait. */
const BEHIND_MS = 600;

/** @type {NotebookState} */
let state = pageData("notebook");
const notebook_id = state.id;
/** @type {Edit | null} A tap on a key that was off. */
let doubted = null;
let behind = false;
let fallingBehind = 0;
let drawnAsides = "";

const board = createBoard({ sentence: false });
const fitTable = fitBoard(find("#board"));
const keys = createKeys(tap);
const outbox = openOutbox(notebook_id, show);

/** @param {Edit} edit */
function make(edit) {
  doubted = null;
  outbox.add(edit);
}

/** @param {Edit} edit @param {boolean} possible */
function tap(edit, possible) {
  const inStep = !outbox.waiting().length;
  if (inStep && state.stage === "turn_up" && edit.do === "card" && edit.card === "?")
    return askHu(state.lines[state.lines.length - 1], make);
  if (possible) return make(edit);
  doubted = edit;
  drawAsides();
}

/** @param {NotebookState} [answer] */
function show(answer) {
  if (answer) {
    answer.refusals.forEach((text) => toast(text, { bad: true }));
    const isNews = answer.version >= state.version && JSON.stringify(answer) !== JSON.stringify(state);
    if (isNews) drawNotes((state = answer));
  }
  const waiting = outbox.waiting();
  if (answer || !waiting.length) {
    clearTimeout(fallingBehind);
    [fallingBehind, behind] = [0, behind && waiting.length > 0];
  }
  if (waiting.length && !behind)
    fallingBehind ||= setTimeout(() => {
      behind = true;
      show();
    }, BEHIND_MS);
  keys.draw(state, waiting, behind);
  drawAsides();
}

/** @param {NotebookState} now */
function drawNotes(now) {
  const marked = [...now.hands, ...now.lines].filter(({ fault }) => fault).length;
  board.draw(now.board);
  fitTable();
  drawLines(find("#lines"), now, make);
  fill(find("#wall"), t("Wall: {n}", { n: now.board.wall }));
  fill(find("#line-count"), marked ? `! ${marked}` : now.lines.length);
  find("#line-count").classList.toggle("bad", marked > 0);
}

function drawAsides() {
  const [trouble, over] = [outbox.trouble(), state.stage === "over" && !outbox.waiting().length];
  const kept = trouble ? outbox.waiting() : [];
  // Buttons that were replaced under a finger would lose its tap.
  const signature = JSON.stringify([state.version, state.saved, doubted, trouble?.message, over, kept]);
  if (signature === drawnAsides) return;
  drawnAsides = signature;
  // Once the game is over the keys have no use, and the last table should stay in sight.
  const end = ending(state, make, save);
  fill(
    find("#asides"),
    trouble && troubleNotice(trouble),
    doubted && doubt(doubted),
    // The questions and faults of before may well have been answered by the taps that wait.
    kept.length ? keptTaps(kept, state.board.names) : [...asides(state, make), state.stage !== "over" && end],
  );
  find(".notebook").classList.toggle("stale", kept.length > 0);
  find("#asides").querySelector(".kept > :last-child")?.scrollIntoView({ block: "nearest" });
  fill(find("#ending"), over && end);
  keys.element.classList.toggle("covered", Boolean(over && end));
}

/** @param {import("../../../ui/static/api.js").ApiError} trouble */
function troubleNotice({ code, message }) {
  if (code !== "offline") return notice("bad", message, button(t("Reload"), reloadPage));
  return notice(
    "warn",
    t(
      "No connection, so the table and the prompt stand still. Keep tapping, with this page open: it all stays on this device, and goes in later.",
    ),
  );
}

/** The table may be right and the notes wrong, so the writer can insist, and correct them later. @param {Edit} edit */
function doubt(edit) {
  const what = edit.do === "call" ? CALLS[edit.kind] : edit.do === "card" && edit.card !== "?" && edit.card;
  const text = what ? t("By the notes so far, {what} cannot come now.", { what }) : t("A discard has to be seen.");
  const dismiss = button(t("Cancel"), () => {
    doubted = null;
    drawAsides();
  });
  if (edit.do === "call" && isRuledOut(state, edit.kind))
    return notice("warn", t("This game's rules have no {call}.", { call: CALLS[edit.kind] }), changeRules(), dismiss);
  const fits = state.stage === "play" || (state.stage !== "over" && edit.do === "card");
  const insist = fits && button(t("Note it anyway"), () => make(edit));
  return notice("warn", text, insist, dismiss);
}

/** @param {Element | null} pressed @param {() => Promise<NotebookState>} request It waits for every tap. */
function ask(pressed, request) {
  return attempt(pressed, async () => {
    await outbox.emptied();
    show(await request());
    return true;
  });
}

/** @param {Element | null} pressed */
function save(pressed) {
  showLines(false);
  ask(pressed, () => api("POST /notebooks/{notebook_id}/game", { notebook_id }));
}

/** On a phone the lines take the table's place, and Back returns to it. @param {boolean} shown */
function showLines(shown) {
  if (shown === find(".notebook").matches(".with-lines")) return;
  if (shown) history.pushState({ lines: true }, "");
  else if (history.state?.lines) history.back();
  placeLines(shown);
}

/** @param {boolean} shown */
function placeLines(shown) {
  const lines = find("#lines");
  find(".notebook").classList.toggle("with-lines", shown);
  find("#show-lines").setAttribute("aria-pressed", String(shown));
  lines.scrollTop = lines.scrollHeight;
  if (shown) lines.querySelector(".bad")?.scrollIntoView({ block: "center" });
}

function offerSetup() {
  const form = find("#setup", HTMLFormElement);
  const dialog = find("#setup-dialog", HTMLDialogElement);
  followPeople(form);
  find("#open-setup").addEventListener("click", () => {
    writeSetup(form, state);
    dialog.showModal();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const request = () => api("PUT /notebooks/{notebook_id}/setup", { notebook_id, body: readSetup(form) });
    doubted = null;
    if (await ask(event.submitter, request)) dialog.close();
  });
}

/** A table can think for longer than a phone stays awake. The lock ends whenever the page is hidden. */
function keepAwake() {
  if (!document.hidden && !state.saved) navigator.wakeLock?.request("screen").catch(() => {});
}

keepAwake();
document.addEventListener("visibilitychange", keepAwake);
find("#board").append(board.element);
find("#keys").append(keys.element);
find("#show-lines").addEventListener("click", () => showLines(!find(".notebook").matches(".with-lines")));
find("#save-now").addEventListener("click", () => save(null));
find("#delete").addEventListener("click", () =>
  deleteNotebook(notebook_id, null, () => goTo("/records", { replace: true })),
);
offerSetup();
drawNotes(state);
show();
addEventListener("popstate", () => placeLines(Boolean(history.state?.lines)));
placeLines(Boolean(history.state?.lines));
