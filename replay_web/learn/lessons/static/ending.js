/** How a lesson went. */
import { el, fill, icon } from "../../../ui/static/dom.js";
import { plural, t } from "../../../ui/static/words.js";

/** @import { LessonOutline } from "openapi" */

/**
 * @param {HTMLElement} place
 * @param {LessonOutline | null} outline Null if the server could not be asked.
 * @param {{open: (step: number) => void, again: (button: HTMLElement) => void}} on
 */
export function drawResults(place, outline, on) {
  const steps = outline?.steps ?? [];
  const exercises = steps.filter((step) => step.outcome);
  const [first, again, missed] = ["first", "again", "missed"].map((outcome) =>
    exercises.filter((step) => step.outcome === outcome),
  );
  place.hidden = !exercises.length;
  /** @type {(tone: string, count: number, label: string) => HTMLElement | false} */
  const figure = (tone, count, label) =>
    (count > 0 || tone === "good") && el("li", { class: tone }, el("b", {}, count), el("span", {}, label));
  const links = missed.map((step) => {
    const at = steps.indexOf(step);
    return el(
      "button",
      { class: "button quiet", type: "button", onclick: () => on.open(at) },
      t("Back to step {n}", { n: at + 1 }),
    );
  });
  /** @type {HTMLButtonElement} */
  const retry = el(
    "button",
    { class: "button", id: "misses", type: "button", onclick: () => on.again(retry) },
    icon("undo"),
    t("Try the missed ones again"),
  );
  fill(
    place,
    el("p", { class: "muted" }, plural("{n} question answered", "{n} questions answered", exercises.length)),
    el(
      "ul",
      {},
      figure("good", first.length, t("right at the first try")),
      figure("info", again.length, t("right when asked again")),
      figure("warn", missed.length, t("still to work on")),
    ),
    missed.length > 0 && el("div", { class: "row" }, links, missed.some((step) => step.kind !== "play") && retry),
    Boolean(outline?.cards_met) &&
      el(
        "p",
        {},
        t("You have met {met} of the 28 cards, and shown that you know {known}.", {
          met: outline?.cards_met ?? 0,
          known: outline?.cards_known ?? 0,
        }),
        " ",
        el("a", { href: "/learn/drills" }, t("Keep them fresh in the drills")),
      ),
  );
}
