/** The viewer on a projector, stopping before a decision to ask the room. */
import { api } from "../../../ui/static/api.js";
import { cardRow } from "../../../ui/static/cards.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { t, words } from "../../../ui/static/words.js";
import { notesAt } from "./notes.js";
import { decorate, game, go, lastStep, onChange, place, showTab, timeline } from "./replay.js";
import { onKey } from "./transport.js";

const stopAlways = find("#stop-always", HTMLInputElement);
const box = el("div", { class: "asking stack tight", hidden: true });
const presentersPhones = Object.assign(phonesButton(), { hidden: true });
const presenting = () => document.body.matches(".presenting");

/**
 * `votes` are by card, or by the name of any other move.
 * @typedef {{step: number, votes: Record<string, number>, choices?: import("openapi").StepChoices}} Question
 */
/** The latest. @type {Question | null} */
let question = null;

/**
 * The seat that decides the event after a step, if that is a decision.
 * @param {number} step
 */
function decider(step) {
  const next = timeline.steps[step + 1];
  return next && next.type !== "draw" ? next.seat : null;
}

/** @param {number} step */
function stopsAt(step) {
  if (!presenting() || step === lastStep) return false;
  // Every seat passes to end its 请统, which is nothing to ask about.
  const endsOpening = timeline.steps[step + 1].type === "pass" && timeline.steps[step + 1].told[0];
  return notesAt(step).some(({ ask }) => ask) || (stopAlways.checked && decider(step) === place.seat && !endsOpening);
}

/** @param {boolean} on */
function present(on) {
  document.body.classList.toggle("presenting", on);
  presentersPhones.hidden = !on;
  document.documentElement.classList.toggle("projected", on);
  scrollTo(0, 0);
  if (on) showTab("hu-count");
  else if (document.fullscreenElement) document.exitFullscreen();
  const url = new URL(location.href);
  if (on) url.searchParams.set("present", "1");
  else url.searchParams.delete("present");
  history.replaceState(null, "", url);
  question = null;
  update();
}

function start() {
  present(true);
  // If full screen is refused, or missing as on an iPhone, the presentation still fills the window.
  document.documentElement.requestFullscreen?.().catch(() => {});
}

function update() {
  const { step } = place;
  const asking = stopsAt(step);
  const answered = !asking && question?.step === step - 1 && Object.keys(question.votes).length > 0;
  if (asking && question?.step !== step) {
    question = { step, votes: {} };
    loadChoices(question);
    go({ seat: decider(step) ?? place.seat });
  }
  box.hidden = !asking && !answered;
  if (asking) ask();
  else decorate("room", null);
  if (answered) fill(box, el("h2", {}, t("The room chose")), voteCounts());
  go({ asking });
}

/** @param {Question} asked */
async function loadChoices(asked) {
  const query = { step: asked.step, variation: game.variation };
  asked.choices = await attempt(null, () => api("GET /records/{game_id}/choices", { game_id: game.id, query }));
  if (asked === question && place.asking) ask();
}

/** Put the game on the room's phones, at its next decision. */
function phonesButton() {
  const onclick = () =>
    attempt(button, async () => {
      const where = { variation: game.variation, event: place.step, seat: place.seat };
      const { id } = await api("POST /live", { body: { kind: "game", subject: game.id, ask: true, ...where } });
      goTo(`/teach/live/${id}`);
    });
  const button = el("button", { class: "button", type: "button", onclick }, icon("people"), t("Ask on phones"));
  return button;
}

function ask() {
  const { step, votes, choices } = /** @type {Question} */ (question);
  const seat = decider(step);
  const title =
    seat === null
      ? t("A question for the room")
      : seat === timeline.you
        ? t("What should you do?")
        : t("What should {name} do?", { name: timeline.names[seat] });
  const reveal = el(
    "button",
    { class: "button primary", type: "button", onclick: () => find('[data-move="next"]').click() },
    t("Show what happened"),
  );
  const onpick = (/** @type {string} */ choice) => {
    votes[choice] = (votes[choice] ?? 0) + 1;
    ask();
  };
  const others = (choices?.others ?? []).map((name) =>
    el(
      "button",
      { class: "button", type: "button", onclick: () => onpick(name) },
      name,
      votes[name] && ` ×${votes[name]}`,
    ),
  );
  const byCard = !others.length || choices?.discards;
  const how = byCard ? t("Tap a card once for each vote.") : t("Tap an answer once for each raised hand.");
  const buttons = others.length > 0 && el("div", { class: "row", "data-repeats": true }, others);
  fill(box, el("h2", {}, title), el("p", { class: "small" }, how), buttons, reveal);
  const most = Math.max(...Object.values(votes));
  const marks = Object.fromEntries(Object.entries(votes).map(([face, n]) => [face, { bar: n / most, label: `×${n}` }]));
  decorate("room", byCard ? { marks, onpick } : null);
}

function voteCounts() {
  const votes = Object.entries(question?.votes ?? {}).sort((a, b) => b[1] - a[1]);
  return el(
    "div",
    { class: "row" },
    votes.map(([choice, n]) =>
      el("span", { class: "row" }, choice in words.pinyin ? cardRow([choice]) : choice, el("b", {}, `×${n}`)),
    ),
  );
}

export function setUpPresenting() {
  find(".viewer-dock").prepend(box);
  find("#present").addEventListener("click", start);
  find("#present").after(phonesButton());
  find(".stop-always").after(presentersPhones);
  find("#stop-presenting").addEventListener("click", () => present(false));
  onKey("p", () => (presenting() ? present(false) : start()));
  onKey("Escape", () => presenting() && present(false));
  document.addEventListener("fullscreenchange", () => !document.fullscreenElement && presenting() && present(false));
  stopAlways.addEventListener("change", update);
  onChange(() => presenting() && update());
  if (new URLSearchParams(location.search).has("present")) present(true);
}
