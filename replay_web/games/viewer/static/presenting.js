/** The viewer on a projector, stopping before a decision to ask the room. */
import { cardRow } from "../../../ui/static/cards.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { notesAt } from "./notes.js";
import { decorate, go, lastStep, onChange, place, showTab, timeline } from "./replay.js";
import { onKey } from "./transport.js";

const stopAlways = find("#stop-always", HTMLInputElement);
const box = el("div", { class: "asking stack tight", hidden: true });
const presenting = () => document.body.matches(".presenting");

/** @type {{step: number, votes: Record<string, number>} | null} The latest question. */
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
    go({ seat: decider(step) ?? place.seat });
  }
  box.hidden = !asking && !answered;
  if (asking) ask();
  else decorate("room", null);
  if (answered) fill(box, el("h2", {}, t("The room chose")), voteCounts());
  go({ asking });
}

function ask() {
  const { step, votes } = /** @type {NonNullable<typeof question>} */ (question);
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
  fill(box, el("h2", {}, title), el("p", { class: "small" }, t("Tap a card once for each vote.")), reveal);
  const most = Math.max(...Object.values(votes));
  const marks = Object.fromEntries(Object.entries(votes).map(([face, n]) => [face, { bar: n / most, label: `×${n}` }]));
  const onpick = (/** @type {string} */ face) => {
    votes[face] = (votes[face] ?? 0) + 1;
    ask();
  };
  decorate("room", { marks, onpick });
}

function voteCounts() {
  const votes = Object.entries(question?.votes ?? {}).sort((a, b) => b[1] - a[1]);
  return el(
    "div",
    { class: "row" },
    votes.map(([face, n]) => el("span", { class: "row" }, cardRow([face]), el("b", {}, `×${n}`))),
  );
}

export function setUpPresenting() {
  find(".viewer-dock").prepend(box);
  find("#present").addEventListener("click", start);
  find("#stop-presenting").addEventListener("click", () => present(false));
  onKey("p", () => (presenting() ? present(false) : start()));
  onKey("Escape", () => presenting() && present(false));
  document.addEventListener("fullscreenchange", () => !document.fullscreenElement && presenting() && present(false));
  stopAlways.addEventListener("change", update);
  onChange(() => presenting() && update());
  if (new URLSearchParams(location.search).has("present")) present(true);
}
