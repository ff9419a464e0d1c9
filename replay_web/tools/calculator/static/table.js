/** What is on the table in one position: each seat's discards and melds, the wall, and who pays. */
import { fill, find } from "../../../ui/static/dom.js";
import { handButton } from "../../../ui/static/hand_button.js";
import { readMatch } from "../../../ui/static/match.js";
import { t } from "../../../ui/static/words.js";

/** @import { Rules } from "openapi" */

/** More than a seat can throw and meld in any game. */
const MOST_CARDS = 60;
const OTHERS = ["next", "previous"];
const SEATS = [...OTHERS, "discards"];
const FACE_DOWN = OTHERS.flatMap((seat) => [`${seat}_tong`, `${seat}_fan`]);

/**
 * @param {HTMLDetailsElement} box
 * @param {() => {rules: Rules, cards: string}} held The rules, and the cards of the hand input as text.
 * @param {() => void} onchange
 * @param {() => void} onedit Hears each card in a dialog that is still open.
 */
export function tableFields(box, held, onchange, onedit) {
  const wall = find("#wall", HTMLInputElement);
  /** @type {Record<string, string>} Typed, by the name that each has in a link. */
  const cards = {};
  /** @param {string} name */
  const select = (name) => find(`[name=${name}]`, HTMLSelectElement, box);
  /** @param {string} seat */
  const fieldset = (seat) => find(`[data-seat=${seat}]`, HTMLElement, box);
  const others = () => OTHERS.slice(0, Number(held().rules.seats) - 1);
  const seats = () => [...others(), "discards"];

  /** @param {string} seat */
  function drawSeat(seat) {
    const names = {
      next: others().length > 1 ? t("Next seat's discards and melds") : t("The other player's discards and melds"),
      previous: t("Previous seat's discards and melds"),
      discards: t("Your earlier discards"),
    };
    const title = names[/** @type {keyof typeof names} */ (seat)];
    const place = find(".seat-cards", HTMLElement, fieldset(seat));
    const rest = seats().flatMap((other) => (other === seat ? [] : cards[other]));
    const button = handButton(title, cards[seat], {
      discards: true,
      melds: seat !== "discards",
      sort: false,
      most: MOST_CARDS,
      deckSize: MOST_CARDS,
      rules: held().rules,
      seen: [held().cards, ...rest].join(" "),
      onchange(text) {
        cards[seat] = text;
        onedit();
      },
      onclose() {
        draw();
        place.querySelector("button")?.focus();
        onchange();
      },
    });
    const hadFocus = place.contains(document.activeElement);
    fieldset(seat).hidden = !seats().includes(seat);
    fill(find("legend", HTMLElement, fieldset(seat)), title);
    fill(place, button);
    if (hadFocus) button.focus();
  }

  const draw = () => SEATS.forEach(drawSeat);

  function paying() {
    const { losers_pay, extra, discarder_pays } = readMatch(box);
    return losers_pay ? { losers_pay, extra, discarder_pays } : {};
  }

  box.addEventListener("input", onchange);
  return {
    wall,
    draw,
    paying,
    /** @param {URLSearchParams} values */
    write(values) {
      for (const seat of SEATS) cards[seat] = values.get(seat) ?? "";
      for (const name of FACE_DOWN)
        select(name).selectedIndex = Math.max(
          [...select(name).options].findIndex((option) => option.value === values.get(name)),
          0,
        );
      wall.value = values.get("wall") ?? "";
      box.open = [...SEATS, ...FACE_DOWN, "wall"].some((name) => values.get(name));
    },
    /** As a link has it. */
    entered: () => ({
      ...Object.fromEntries(seats().map((seat) => [seat, cards[seat]])),
      ...Object.fromEntries(
        others().flatMap((seat) => [`${seat}_tong`, `${seat}_fan`].map((name) => [name, Number(select(name).value)])),
      ),
      wall: wall.value.trim(),
    }),
    /** As the API takes it. */
    onTable: () => ({
      discards: cards.discards,
      others: others().map((seat) => ({
        cards: cards[seat],
        tong: Number(select(`${seat}_tong`).value),
        fan: Number(select(`${seat}_fan`).value),
      })),
    }),
  };
}
