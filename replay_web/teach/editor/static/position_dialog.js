/** A dialog for choosing a position of a game, by stepping through it on the board. */
import { el } from "../../../ui/static/dom.js";
import { openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { createBoard } from "../../../ui/static/board.js";
import { button } from "./buttons.js";

/** A frame of a record always has its `step`. @typedef {Required<import("openapi").DraftFrame>} Frame */

/**
 * What has just happened and, if `decision` is set, who is to decide.
 * @param {Frame} frame
 * @param {boolean} decision
 */
export function describeFrame({ text, actor, names }, decision) {
  return decision && actor !== null
    ? t("{event} {name} is to decide.", { event: text ?? "", name: names[actor] })
    : (text ?? "");
}

/**
 * @param {string} title
 * @param {Frame[]} frames Those that may be chosen.
 * @param {{step: number, seat?: number | null, decision?: boolean}} start
 * @param {(step: number) => void} onchoose
 */
export function pickPosition(title, frames, { step, seat, decision = false }, onchoose) {
  const board = createBoard({ sentence: false });
  const told = el("p", { class: "told-position", "aria-live": "polite" });
  const slider = el("input", {
    class: "grow",
    type: "range",
    min: 0,
    max: frames.length - 1,
    "aria-label": t("Place in the game"),
  });
  /** @param {number} at */
  const go = (at) => {
    slider.valueAsNumber = at;
    const frame = frames[slider.valueAsNumber];
    board.draw({ ...frame, seat: (decision ? frame.actor : seat) ?? frame.dealer });
    told.textContent = describeFrame(frame, decision);
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  go(
    Math.max(
      0,
      frames.findLastIndex((frame) => frame.step <= step),
    ),
  );
  const onclick = () => {
    dialog.close();
    onchoose(frames[slider.valueAsNumber].step);
  };
  const dialog = openDialog(
    title,
    board.element,
    el(
      "div",
      { class: "stack tight position-controls" },
      told,
      el(
        "div",
        { class: "row" },
        button("left", t("The position before"), () => go(slider.valueAsNumber - 1), { bare: true, repeats: true }),
        slider,
        button("right", t("The position after"), () => go(slider.valueAsNumber + 1), { bare: true, repeats: true }),
      ),
      el("button", { class: "button primary", onclick }, t("Use this position")),
    ),
  );
  dialog.classList.add("roomy", "position");
  slider.focus();
}
