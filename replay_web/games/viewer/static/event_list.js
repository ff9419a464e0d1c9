/** The list of events, each a link to its step. */
import { el, fill } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { go, lastStep, linkTo, onMarked, place, timeline, toldAt } from "./replay.js";
import { isMeld } from "./transport.js";

export function eventList() {
  const list = el("ol", { class: "events", "data-repeats": true });
  onMarked((marksAt) => {
    if (place.tab !== "events") return;
    const focused = list.contains(document.activeElement);
    fill(
      list,
      timeline.steps.map((_, step) => row(step, marksAt(step))),
    );
    const current = list.querySelector("[aria-current]");
    if (!(current instanceof HTMLElement)) return;
    if (focused) current.focus({ preventScroll: true });
    // Only the list scrolls: on a phone the page must stay on the board.
    const top = current.offsetTop - list.scrollTop;
    if (top < 0 || top + current.offsetHeight > list.clientHeight)
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
  });
  return list;
}

/**
 * @param {number} step
 * @param {import("./replay.js").StepMark[]} marks
 */
function row(step, marks) {
  const told = toldAt(step);
  const { type, over } = timeline.steps[step];
  // The event before the end would give the winner away too.
  const spoiler = step > place.step && !place.ended && timeline.steps[lastStep].over && step >= lastStep - 1;
  if (!told || (place.asking && step > place.step)) return null;
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ step });
  };
  const ending = over && el("span", { class: "badge bad" }, spoiler ? t("End") : type === "win" ? "和" : "黄庄");
  return el(
    "li",
    {},
    el(
      "a",
      {
        href: linkTo(step),
        class: over || isMeld(step) ? "marked" : null,
        "aria-current": step === place.step && "step",
        onclick,
      },
      el("span", { class: "number" }, step),
      el("span", { class: spoiler ? "grow muted" : "grow" }, spoiler ? t("Hidden until you get there.") : told.text),
      isMeld(step) && el("span", { class: "badge good" }, t("Meld")),
      ending,
      spoiler ? [] : marks.map(({ label, tone = "info" }) => el("span", { class: `badge ${tone}` }, label)),
    ),
  );
}
