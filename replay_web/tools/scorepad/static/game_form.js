/** The form for one game: who won, with how many 胡, and on whose card; and of four, who dealt. */
import { el, fill, icon } from "../../../ui/static/dom.js";
import { huTableButton } from "../../../ui/static/hu_table.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

/** @import { PadState, WrittenGame } from "openapi" */
/** @import { Entry } from "./draft.js" */

/**
 * @param {PadState} pad
 * @param {Entry} entry What is filled in at first.
 * @param {object} options
 * @param {string} options.game The number of the game that is being corrected, or "next".
 * @param {number} options.mostHu
 * @param {HTMLElement[]} options.buttons
 * @param {(entry: Entry) => void} options.changed Called now, and after every change.
 * @param {(game: WrittenGame) => Promise<unknown>} options.save
 */
export function gameForm(pad, entry, { game, mostHu, buttons, changed, save }) {
  const { id, players, rules, rules_query, resting_by_dealer } = pad;
  let { count, dealer, record } = entry;
  const due = pad.lines[Number(game) - 1]?.dealer ?? pad.next_dealer;
  const dealers = el(
    "select",
    { "aria-label": t("Who dealt?"), oninput: () => (dealer = dealers.selectedIndex) },
    players.map((name, person) => {
      const rests = resting_by_dealer[person];
      const label =
        rests === null
          ? t("{name} deals", { name })
          : t("{name} deals, {rester} rests", { name, rester: players[rests] });
      return el("option", { selected: person === (dealer ?? due) }, label);
    }),
  );
  // Who dealt changes nothing but who rests.
  const asksDealer = resting_by_dealer[due] !== null || dealer !== undefined;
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
    value: entry.hu,
    oninput: () => (count = undefined),
  });
  const countIt = el("a", { class: "button" }, icon("calculator"), t("Count it"));
  const recount = el("p", { class: "notice warn small", role: "status" });
  const fedBy = seatChoice("fed_by", t("Who threw the winning card?"), t("Own draw"), entry.fed_by);
  const win = el(
    "fieldset",
    { class: "stack" },
    el(
      "div",
      { class: "row pad-hu" },
      el("label", { class: "field grow" }, el("span", {}, t("The winner's 胡")), hu),
      huTableButton(() => rules),
      countIt,
    ),
    recount,
    rules.win_on_discard && fedBy,
  );
  const unlink = () => {
    record = undefined;
    follow();
  };
  const noted = el(
    "p",
    { class: "notice info small row spread pad-noted" },
    t("This game has a record."),
    el("button", { class: "button quiet", type: "button", onclick: unlink }, t("Detach it")),
  );
  const noteIt = el("a", { class: "button" }, icon("records"), t("Note this game"));
  const form = el(
    "form",
    // After Back, the browser would fill in a game that has since been written down.
    { class: "stack pad-game", autocomplete: "off", oninput: follow, onsubmit },
    noted,
    asksDealer && dealers,
    seatChoice("winner", t("Who won?"), t("Nobody"), entry.winner),
    win,
    el("div", { class: "row spread" }, buttons, game === "next" && noteIt),
  );

  /** @param {string} name @returns {number | null | undefined} undefined until one is chosen. */
  function seatIn(name) {
    const chosen = form.querySelector(`[name=${name}]:checked`);
    return chosen instanceof HTMLInputElement ? JSON.parse(chosen.value) : undefined;
  }

  const thrower = () => (rules.win_on_discard ? seatIn("fed_by") : null);

  /** @param {string} name @param {(number | null | undefined)[]} people Those who cannot be chosen. */
  function ruleOut(name, people) {
    for (const option of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(`[name=${name}]`))) {
      option.disabled = people.includes(Number(option.value));
      if (option.disabled) option.checked = false;
    }
  }

  function follow() {
    const rests = resting_by_dealer[dealer ?? due];
    ruleOut("winner", [rests]);
    const winner = seatIn("winner");
    win.disabled = win.hidden = winner === null;
    ruleOut("fed_by", [rests, winner]);
    const objection = countObjection();
    fill(recount, objection);
    recount.hidden = !objection;
    if (count) hu.value = objection ? "" : String(count.hu);
    [noted.hidden, noteIt.hidden] = [!record, Boolean(record)];
    noteIt.href = pad.notebook_by_dealer[dealer ?? due];
    countIt.href = calculatorAddress();
    changed({ winner, hu: hu.value ? Number(hu.value) : null, fed_by: thrower(), dealer, record, count });
  }

  /** Why the calculator's count does not hold for the game as it is now filled in. */
  function countObjection() {
    if (!count) return null;
    if (count.rules !== rules_query) return t("The hand was counted by other house rules. Count it again.");
    if (count.on_discard) return thrower() === null ? t("The hand was counted as a 点炮. Count it again.") : null;
    return typeof thrower() === "number" ? t("The hand was counted as an own draw. Count it again.") : null;
  }

  function calculatorAddress() {
    const query = new URLSearchParams({ pad: id, game });
    if (count?.hand) query.set("hand", count.hand);
    if (thrower() !== null) query.set("fed", "1");
    if (thrower() !== null && count?.on_discard) query.set("on_discard", count.on_discard);
    return `/calculator?${query}&${rules_query}`;
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const winner = seatIn("winner") ?? null;
    const written = winner === null ? { hu: null, fed_by: null } : { hu: Number(hu.value), fed_by: thrower() ?? null };
    attempt(event.submitter, () => save({ winner, ...written, dealer, record }));
  }

  follow();
  return form;
}
