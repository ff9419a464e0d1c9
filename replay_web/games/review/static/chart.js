/** Each seat's expected points through the game, with its turning points. */
import { el, fill } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { go, nearestTold, place, timeline, toldAt } from "../../viewer/static/replay.js";
import { percent, pointsText, signed } from "./formatting.js";
import { jumpTo } from "./summary.js";

/** @import { ReviewReport, ReviewTurningPoint } from "openapi" */

const SVG = "http://www.w3.org/2000/svg";

/** @param {ReviewReport} review */
export function expectedPointsChart({ steps, turning_points, unit }) {
  const last = Math.max(steps.length - 1, 1);
  // The result would flatten all that came before it, so it may run off the scale.
  const open = steps.filter((step) => step.every((seat) => !seat || seat.chance < 1));
  const figures = open.flat().map((seat) => seat?.points ?? 0);
  const tick = unit < 5 ? 0.5 : 5;
  const ceiling = Math.ceil((1.1 * Math.max(0.5 * unit, ...figures)) / tick) * tick;
  const floor = Math.floor((1.1 * Math.min(0, ...figures)) / tick) * tick;
  /** @param {number} points */
  const height = (points) => Math.min(Math.max((ceiling - points) / (ceiling - floor), 0), 1);
  /** @type {(step: number, seat: number) => [x: number, y: number]} */
  const at = (step, seat) => [step / last, height(steps[step][seat]?.points ?? 0)];
  /** @type {(step: number, seat: number) => Record<string, number>} */
  const spot = (step, seat) => ({ "--x": at(step, seat)[0], "--y": at(step, seat)[1] });

  const lines = document.createElementNS(SVG, "svg");
  lines.setAttribute("viewBox", "0 0 1 1");
  lines.setAttribute("preserveAspectRatio", "none");
  const paths = timeline.names.map(() => lines.appendChild(document.createElementNS(SVG, "polyline")));
  const cursor = el("i", { class: "cursor" });
  const pins = el("div");
  const legend = el("ul", { class: "legend" });
  const turns = el("section");
  const label = t("Average points through the game. Press it to go to a step.");
  const plot = el(
    "div",
    { class: "plot", role: "img", "aria-label": label },
    el("span", { class: "scale" }, t("{n} points on average", { n: ceiling })),
    floor < 0 && el("i", { class: "zero", style: { "--y": height(0) } }),
    floor < 0 && el("span", { class: "scale floor" }, `−${-floor}`),
    lines,
    cursor,
    pins,
  );

  /** @param {PointerEvent} event */
  function scrub(event) {
    if (!event.buttons) return;
    const { left, width } = plot.getBoundingClientRect();
    const pinned = event.type === "pointerdown" && event.target instanceof HTMLElement && event.target.dataset.event;
    go({ step: pinned ? Number(pinned) : nearestTold(Math.round(((event.clientX - left) / width) * last), -1) });
  }
  plot.addEventListener("pointerdown", scrub);
  plot.addEventListener("pointermove", (event) => event.movementX && scrub(event));

  function draw() {
    // Passes that are hidden from the watcher are left out, as a bend in a seat's line would reveal them.
    const told = steps.map((_, step) => step).filter((step) => toldAt(step));
    const shown = turning_points.filter(({ event }) => toldAt(event));
    paths.forEach((path, seat) => {
      if (!steps[0][seat]) return;
      path.setAttribute("points", told.map((step) => at(step, seat)).join(" "));
      path.setAttribute("class", `line-${seat}${seat === place.seat ? " watched" : ""}`);
    });
    cursor.style.setProperty("--x", String(place.step / last));
    fill(
      pins,
      shown.map(({ event, seat, text }, n) =>
        el("b", { class: `pin line-${seat}`, style: spot(event, seat), title: text, "data-event": event }, n + 1),
      ),
    );
    fill(
      legend,
      steps[place.step].map(
        (now, seat) =>
          now &&
          el(
            "li",
            { class: `line-${seat}` },
            el("span", {}, timeline.names[seat]),
            el(
              "small",
              {},
              t("{points} · wins {chance}", { points: pointsText(now.points), chance: percent(now.chance) }),
            ),
          ),
      ),
    );
    if (turns.dataset.shown !== String(shown.map(({ event }) => event))) listTurns(shown);
  }

  /** @param {ReviewTurningPoint[]} shown */
  function listTurns(shown) {
    turns.dataset.shown = String(shown.map(({ event }) => event));
    turns.hidden = !shown.length;
    const rows = shown.map(({ event, seat, text, swing }, n) => {
      const content = [
        el("b", { class: `pin line-${seat}` }, n + 1),
        el("span", { class: "grow" }, text),
        el("span", { class: "lost" }, signed(swing)),
      ];
      return el("li", {}, el("button", { type: "button", onclick: () => jumpTo(event) }, content));
    });
    fill(turns, el("h2", {}, t("Turning points")), el("ol", { class: "jumps" }, rows));
  }

  return { element: el("div", { class: "prospects" }, plot, legend), turns, draw };
}
