/** The form for one game: who won, with how many 胡, and on whose card. */
import { el, icon } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

/** @import { PadState, WrittenGame } from "openapi" */

/**
 * @param {PadState} pad
 * @param {Partial<WrittenGame>} game What is filled in at first.
 * @param {{mostHu: number, buttons: HTMLElement[], save: (game: WrittenGame) => Promise<unknown>}} options
 */
export function gameForm({ players, rules }, game, { mostHu, buttons, save }) {
  /**
   * One choice among the seats and nobody.
   * @param {"winner" | "fed_by"} name @param {string} legend @param {string} nobody @param {number | null | undefined} chosen
   */
  const seatChoice = (name, legend, nobody, chosen) => {
    /** @param {string} label @param {number | null} seat */
    const option = (label, seat) =>
      el(
        "label",
        {},
        el("input", { type: "radio", name, required: true, value: String(seat), checked: seat === chosen }),
        el("span", { class: "pad-name" }, label),
      );
    const options = el("div", { class: "segments" }, players.map(option), option(nobody, null));
    return el("fieldset", { class: "field" }, el("legend", {}, legend), options);
  };
  const hu = el("input", {
    type: "number",
    inputmode: "numeric",
    required: true,
    min: String(rules.min_hu),
    max: mostHu,
    value: game.hu,
  });
  const query = new URLSearchParams(Object.entries(rules).map(([name, value]) => [name, String(value)]));
  const fedBy = seatChoice("fed_by", t("Who threw the winning card?"), t("Own draw"), game.fed_by ?? null);
  const win = el(
    "fieldset",
    { class: "stack" },
    el(
      "div",
      { class: "row pad-hu" },
      el("label", { class: "field grow" }, el("span", {}, t("The winner's 胡")), hu),
      el("a", { class: "button", href: `/calculator?${query}` }, icon("calculator"), t("Count it")),
    ),
    rules.win_on_discard && fedBy,
  );
  const form = el(
    "form",
    { class: "stack pad-game", onchange: follow, onsubmit },
    seatChoice("winner", t("Who won?"), t("Nobody"), game.winner),
    win,
    el("div", { class: "row spread" }, buttons),
  );

  /** @param {string} name @returns {number | null} */
  const seatIn = (name) => JSON.parse(String(new FormData(form).get(name) ?? null));

  function follow() {
    const winner = new FormData(form).get("winner");
    win.disabled = win.hidden = winner === "null";
    const options = [...fedBy.querySelectorAll("input")];
    for (const option of options) {
      option.disabled = option.value === winner;
      if (option.disabled && option.checked) options[players.length].checked = true;
    }
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const winner = seatIn("winner");
    attempt(event.submitter, () =>
      save({ winner, hu: winner === null ? null : Number(hu.value), fed_by: seatIn("fed_by") }),
    );
  }

  follow();
  return form;
}
