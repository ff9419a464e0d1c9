/** Runs a round: meet the cards, then ask, answer and explain until the server says that it is over. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, icon, pageData } from "../../../ui/static/dom.js";
import { reloadPage } from "../../../ui/static/taps.js";
import { toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { markOption, questionParts } from "./question.js";
import { guardChanges } from "../../../ui/static/settling.js";
import { noteTimeZone } from "./time_zone.js";

/** @import { DrillCardLabel, DrillPage, DrillRoundState } from "openapi" */

/** @type {DrillPage} */
const page = pageData("drill-data");
const screen = find("#drill");
const progress = find("#progress", HTMLProgressElement);
const settle = guardChanges(screen);
const PAUSE_AFTER_RIGHT = page.seconds ? 120 : 650;

/** @type {DrillRoundState} */
let round;
/** Rises with every change of screen, so that work begun for an earlier one is dropped. */
let screenNumber = 0;
let deadline = 0;
/** The cards of a pile that are already answered. @type {DrillCardLabel[]} */
const read = [];

const start = () => load(() => api("POST /drills/{name}/rounds", { name: page.drill, body: { cards: page.cards } }));
const resume = (/** @type {string} */ id) => load(() => api("GET /rounds/{round_id}", { round_id: id }));

/** @param {() => Promise<DrillRoundState>} fetchRound */
async function load(fetchRound) {
  const startedOn = ++screenNumber;
  try {
    const fetched = await fetchRound();
    if (startedOn !== screenNumber) return;
    setRound(fetched);
    if (round.html) show(fromServer(round.html));
    else await ask();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404 && round) showHandedOn();
    // After Back or a reload, it was the round of whoever used this device before.
    else if (error.status === 404 && history.state?.round) startAfresh();
    else showTrouble(error.message, error.status === 404 ? start : () => load(fetchRound));
  }
}

function startAfresh() {
  history.replaceState(null, "");
  reloadPage();
}

function showHandedOn() {
  showTrouble(t("Someone else is using this device now, so this round cannot go on here."), startAfresh, t("Reload"));
}

/** A round's pictures go with the round, which may have become somebody else's. */
async function explainMissingPicture() {
  const fault = await api("GET /rounds/{round_id}", { round_id: round.id }).catch((error) => error);
  if (fault instanceof ApiError && fault.status === 404) showHandedOn();
  else showTrouble(t("The card's picture did not load."), () => resume(round.id));
}

/** @param {DrillRoundState} latest */
function setRound(latest) {
  round = latest;
  // Kept in this entry of the browser's history, so that Back and a reload bring this round, or its result.
  history.replaceState(round.asked || page.seconds ? { round: round.id } : null, "");
  deadline = !round.over && round.ms_left !== null ? performance.now() + round.ms_left : 0;
  showProgress();
}

function showProgress() {
  const left = Math.max(0, deadline - performance.now()) / 1000;
  progress.value = page.seconds ? 1 - left / page.seconds : round.asked / (round.length ?? 1);
  find("#tally").textContent = page.seconds
    ? t("{right} right · {seconds} s", { right: round.right, seconds: Math.ceil(left) })
    : `${round.asked} / ${round.length}`;
}

/** @param {Promise<unknown>} [notBefore] The pictures load while this is waited for. */
async function ask(notBefore) {
  const startedOn = ++screenNumber;
  if (round.over) {
    await notBefore;
    return show(fromServer(round.html));
  }
  const { question } = round;
  let answering = false;
  const { parts, buttons } = questionParts(question, read, async (option) => {
    if (answering || startedOn !== screenNumber) return;
    answering = true;
    answering = await answer(question.at ?? 0, option, Math.round(performance.now() - asked), buttons);
  });
  const pictures = parts.flatMap((part) => [...part.querySelectorAll("img")]);
  const [loaded] = await Promise.all([Promise.all(pictures.map((img) => img.decode())).catch(() => null), notBefore]);
  if (startedOn !== screenNumber) return undefined;
  if (!loaded) return explainMissingPicture();
  const asked = performance.now();
  show([...parts, el("p", { class: "said" })]);
  const { prompt, name, pictures: shown, at = 0 } = question;
  return speak([prompt, name?.face, name?.pinyin, shown?.[at].description].join(" "));
}

/**
 * @param {number} at The place in its pile of the card that is asked about.
 * @param {number} option
 * @param {number} ms
 * @param {HTMLElement[]} buttons
 * @returns {Promise<boolean>} false if it has to be given again.
 */
async function answer(at, option, ms, buttons) {
  const startedOn = screenNumber;
  let verdict;
  try {
    verdict = await api("POST /rounds/{round_id}/answers", {
      round_id: round.id,
      body: { number: round.asked, option, ms },
    });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "stale" || error.status === 404) resume(round.id);
    else toast(error.message, { bad: true });
    return false;
  }
  if (startedOn !== screenNumber) return true;
  read[at] = verdict.card;
  setRound(verdict.round);
  speak(verdict.message);
  if (verdict.right) {
    markOption(buttons[option], true);
    find(".said").textContent = verdict.message;
    ask(new Promise((resolve) => setTimeout(resolve, PAUSE_AFTER_RIGHT)));
  } else {
    const notice = el("p", { class: "notice bad" }, icon("close"), verdict.message);
    const onward = el("button", { class: "button primary large onward", "data-does": "ask" }, t("Continue"));
    show([el("div", { class: "panel miss" }, notice, fromServer(verdict.html ?? "")), onward]);
  }
  return true;
}

/** @param {Node[]} parts */
function show(parts) {
  fill(screen, parts);
  screen.classList.toggle("staged", screen.querySelector(".stage") !== null);
  settle();
  const main = screen.querySelector(".primary");
  (main instanceof HTMLElement ? main : screen).focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * @param {string} message
 * @param {() => unknown} retry
 */
function showTrouble(message, retry, label = t("Try again")) {
  const again = el("button", { class: "button primary", onclick: retry }, label);
  show([el("div", { class: "empty", role: "alert" }, icon("warning"), el("p", {}, message), again)]);
}

/** @param {string} html From our own templates, with no user's text in it. */
function fromServer(html) {
  const template = el("template");
  template.innerHTML = html;
  return [...template.content.children];
}

/** @param {string} text */
function speak(text) {
  const spoken = find("#spoken");
  // Appended, so that a screen reader finishes the verdict before it reads the next question.
  spoken.append(el("span", {}, `${text} `));
  if (spoken.children.length > 2) spoken.firstChild?.remove();
}

screen.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-does]:not([aria-busy])");
  if (!button) return;
  button.setAttribute("aria-busy", "true");
  if (button.getAttribute("data-does") === "start") start();
  else ask();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  const options = /** @type {NodeListOf<HTMLElement>} */ (screen.querySelectorAll(".option"));
  options[Number(event.key) - 1]?.click();
});

if (page.seconds) {
  setInterval(() => {
    if (!deadline) return;
    showProgress();
    if (performance.now() < deadline) return;
    deadline = 0;
    resume(round.id);
  }, 200);
}

noteTimeZone();
const begun = history.state?.round ?? page.left;
if (begun) {
  screen.querySelector("[data-does]")?.remove();
  resume(begun);
} else if (!page.seconds) start();
