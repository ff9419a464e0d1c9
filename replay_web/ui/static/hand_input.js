/** Tap in or type a hand of any size. The server reads it and says which cards can be added. */
import { api, ApiError } from "./api.js";
import { card, cardRow } from "./cards.js";
import { el, fill, icon } from "./dom.js";
import { measure } from "./measure.js";
import { openDialog } from "./ui.js";
import { t } from "./words.js";
import { keypad } from "./keypad.js";

/** @import { EnteredHand, EnteredMeld, Rules } from "openapi" */
/** @typedef {Pick<EnteredMeld, "name" | "cards">} Meld */
/** @typedef {{hand: string, seen: string}} Typed */

const HAND = "hand";
const SEEN = "seen";
const TYPING_PAUSE_MS = 350;
/** More than most games give a seat. */
const DISCARD_PLACES = 21;
/** The width, in CSS pixels, from which the tray has nine columns. */
const NINE_COLUMNS_FROM = 420;

document.head.append(el("link", { rel: "stylesheet", href: new URL("hand_input.css", import.meta.url).pathname }));

/** @type {(cards: string[], melds: Meld[]) => string} */
const written = (cards, melds) => [...cards, ...melds.map((meld) => `${meld.name}:${meld.cards.join(" ")}`)].join(" ");

/** @type {<Item>(items: Item[], index: number) => Item[]} */
const without = (items, index) => items.filter((_item, at) => at !== index);

/**
 * @param {object} options
 * @param {string} [options.hand] A typed hand to begin with.
 * @param {string} [options.seen] Cards that lie elsewhere, and so cannot be tapped in.
 * @param {number} [options.most] The most cards that the hand may have, three for each meld.
 * @param {boolean} [options.melds] Whether melds can be tapped in.
 * @param {boolean} [options.sort] false keeps the cards in the order in which they were given.
 * @param {boolean} [options.editSeen] Whether the seen cards are shown, and can be changed.
 * @param {Rules} [options.rules] They decide the deck and the melds. By default the traditional ones.
 * @param {boolean} [options.discards] Whether the loose cards are a seat's discards, and not a hand.
 * @param {HTMLElement} [options.belowKeys] Something of the page's own, to stand between the keys and the text field.
 * @param {(entry: EnteredHand) => void} options.onchange Hears each good hand, the first one included.
 * @param {(entry: EnteredHand) => void} [options.onrefuse] Hears each hand that only other rules allow. It is shown
 *   with its `objection`, so that cards can be taken out.
 * @param {(message: string, wanted: Typed) => void} [options.onerror] Hears each change that cannot be read or sent.
 *   Whatever the page says of the last good hand is then out of date.
 */
export function handInput({
  hand = "",
  seen = "",
  most = 26,
  melds = true,
  sort = true,
  editSeen = false,
  discards = false,
  ...options
}) {
  const { belowKeys, onchange, onrefuse, onerror } = options;
  let { rules } = options;
  /** @type {EnteredHand | null} */
  let entry = null;
  let target = HAND;
  let queue = Promise.resolve();
  let typing = 0;
  /** @type {readonly string[]} */
  let elsewhere = [];
  /** @type {Typed[]} */
  const past = [];

  const trayName = discards ? t("Discards") : t("The hand");
  const tray = el("div", { class: "hand-tray", role: "group", tabindex: "-1", "aria-label": trayName });
  const targets = el("div", { class: "segments", role: "group", "aria-label": t("Where a tapped card goes") });
  const keys = keypad(press);
  const seenRow = el("div", {
    class: "hand-seen cards tips",
    role: "group",
    tabindex: "-1",
    "aria-label": t("Seen cards"),
  });
  const problem = el("div", { class: "hand-problem notice bad small row", role: "alert", hidden: true });
  const handField = textField(
    hand,
    discards ? `孔 土 二${melds ? " 对:六六六" : ""}` : "上大人 可知礼 五花五别杠 对:六六六",
  );
  const seenField = textField(seen, t("Discards, and the others' melds"));
  const undo = tool("undo", t("Undo"), () => enqueue(() => past.pop(), { remember: false }));
  const clear = tool("trash", discards ? t("Clear") : t("Clear the hand"), () =>
    enqueue((now) => ({ hand: "", seen: editSeen ? "" : now.seen })),
  );

  /** @param {string} value @param {string} placeholder */
  function textField(value, placeholder) {
    const read = () => enqueue(() => ({ hand: handField.value, seen: seenField.value }), { typed: true });
    /** @param {InputEvent} event */
    const oninput = (event) => {
      clearTimeout(typing);
      // Pinyin that an input method has not yet turned into characters is not a hand.
      if (!event.isComposing) typing = setTimeout(read, TYPING_PAUSE_MS);
    };
    const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
    return el("input", { value, placeholder, ...plain, oninput, oncompositionend: oninput });
  }

  /**
   * Changes wait their turn, so that quick taps are each judged against the hand before them.
   * @param {(now: Typed) => Typed | undefined} change
   * @param {{remember?: boolean, typed?: boolean}} [how]
   */
  function enqueue(change, { remember = true, typed = false } = {}) {
    queue = queue.then(async () => {
      const before = { hand: entry?.text ?? "", seen: entry?.seen.join("") ?? (editSeen ? "" : seen) };
      const wanted = change(before);
      if (!wanted) return;
      const inFields = handField.value + seenField.value;
      tray.setAttribute("aria-busy", "true");
      try {
        const read = await api("POST /hands/read", { body: { ...wanted, most, sort, rules, mendable: true } });
        if (remember && (read.text !== before.hand || read.seen.join("") !== before.seen)) past.push(before);
        entry = read;
        // What was typed while the answer was on its way stays, and is read next.
        if (!typed && inFields === handField.value + seenField.value)
          [handField.value, seenField.value] = [read.text, read.seen.join("")];
        tray.classList.remove("stale");
        draw(read);
        (read.objection ? onrefuse : onchange)?.(read);
        complain(read.objection);
      } catch (error) {
        if (!(error instanceof ApiError)) return reportError(error);
        tray.classList.toggle("stale", typed);
        onerror?.(error.message, wanted);
        // A first hand that cannot be read stays in its field to be mended. The tray has it too, if only the seen
        // cards are in its way.
        for (const text of editSeen || !wanted.seen ? [""] : [wanted.hand, ""]) {
          if (entry) break;
          entry = await api("POST /hands/read", { body: { hand: text, most, sort, rules } }).catch(() => null);
          if (entry) draw(entry);
        }
        complain(error.message, error.mayPass && (() => enqueue(() => wanted, { remember, typed })));
      } finally {
        tray.removeAttribute("aria-busy");
      }
    });
  }

  /**
   * Show what is wrong, where it is in sight together with the field that is being typed in.
   * @param {string | null | undefined} message
   * @param {false | (() => void)} [retry]
   */
  function complain(message, retry) {
    const again = retry && el("button", { class: "button", type: "button", onclick: retry }, t("Try again"));
    problem.hidden = !message;
    fill(problem, message && el("span", { class: "grow" }, message), again);
    if (!message) return;
    const focused = [handField, seenField].find((field) => field === document.activeElement);
    for (const part of [focused, problem]) part?.scrollIntoView({ block: "nearest" });
  }

  /** @param {(now: EnteredHand) => {cards?: string[], melds?: Meld[], seen?: string[]} | false} change */
  function edit(change) {
    enqueue(() => {
      const changed = entry && change(entry);
      if (!entry || !changed) return undefined;
      const next = { ...entry, ...changed };
      return { hand: written(next.cards, next.melds), seen: next.seen.join(" ") };
    });
  }

  /** @param {string} face */
  function press(face) {
    if (target === HAND) return edit((now) => now.possible_cards.includes(face) && { cards: [...now.cards, face] });
    if (target === SEEN) return edit((now) => now.left[face] > 0 && { seen: [...now.seen, face] });
    const name = target;
    const ways = (entry?.possible_melds[name] ?? []).filter((cards) => cards.includes(face));
    /** @param {string[]} cards */
    const add = (cards) => {
      target = HAND;
      edit((now) => ({ melds: [...now.melds, { name, cards }] }));
    };
    if (ways.length === 1) return add(ways[0]);
    const choices = ways.map((cards) =>
      el(
        "button",
        { class: "button", "data-closes": true, "aria-label": cards.join(" "), onclick: () => add(cards) },
        cardRow(cards),
      ),
    );
    openDialog(t("Which cards make this {kind}?", { kind: name }), el("div", { class: "hand-ways row" }, choices));
  }

  /** @param {"cards" | "seen"} from @param {string} face @param {number} at */
  function removable(from, face, at) {
    const button = card(face, { button: true });
    button.setAttribute("aria-label", t("Take out {cards}", { cards: face }));
    button.addEventListener("click", () =>
      edit((now) => ({ [from]: without(now[from], now[from][at] === face ? at : now[from].indexOf(face)) })),
    );
    return button;
  }

  /** @param {Meld} meld */
  function removableMeld(meld) {
    const label = t("Take out {cards}", { cards: written([], [meld]) });
    const onclick = () =>
      edit((now) => ({ melds: now.melds.filter((other) => String(other.cards) !== String(meld.cards)) }));
    return el(
      "button",
      { class: "hand-meld", "data-count": meld.cards.length, type: "button", "aria-label": label, onclick },
      el("b", {}, meld.name),
      cardRow(meld.cards),
    );
  }

  /** @param {EnteredHand} now */
  function draw(now) {
    const gaps = Array.from({ length: Math.min(most, discards ? DISCARD_PLACES : 26) - now.size }, () =>
      el("span", { class: "hand-gap" }),
    );
    const count = el("b", { class: "hand-count", role: "status" }, now.size, el("small", {}, `/${most}`));
    refill(tray, [
      ...now.melds.map(removableMeld),
      ...now.cards.map((face, at) => removable("cards", face, at)),
      ...gaps,
      ...(discards ? [] : [count]),
    ]);
    const invitation = discards
      ? t("Tap the discards below, the earliest first.")
      : t("Tap the cards below to fill the hand.");
    if (!now.size) tray.append(el("span", { class: "hand-empty muted" }, invitation));
    refill(seenRow, editSeen ? now.seen.map((face, at) => removable("seen", face, at)) : []);
    const places = [
      [HAND, discards ? t("Discards") : t("In hand")],
      ...(melds ? Object.keys(now.possible_melds).map((name) => [name, name]) : []),
      ...(editSeen ? [[SEEN, `${t("Seen")} ${now.seen.length || ""}`.trim()]] : []),
    ];
    refill(
      targets,
      places.map(([place, label]) => placeButton(place, label)),
    );
    targets.hidden = places.length === 1;
    const left = { ...now.left };
    for (const face of elsewhere) left[face] = Math.max(left[face] - 1, 0);
    const offered =
      target === HAND ? now.possible_cards : target === SEEN ? Object.keys(left) : now.possible_melds[target].flat();
    keys.allow(
      offered.filter((face) => left[face]),
      left,
    );
    undo.disabled = !past.length;
    clear.disabled = !now.size && !(editSeen && now.seen.length);
  }

  /** @param {string} place @param {string} label */
  function placeButton(place, label) {
    const onclick = () => {
      target = place;
      if (entry) draw(entry);
    };
    return el("button", { type: "button", "aria-pressed": String(place === target), onclick }, label);
  }

  const element = el(
    "div",
    { class: "hand-input stack tight", "data-repeats": true },
    el("div", { class: "felt" }, tray),
    targets,
    keys.element,
    belowKeys,
    problem,
    el(
      "div",
      { class: "hand-typed row" },
      el(
        "label",
        { class: "field grow" },
        el("span", {}, discards ? t("Or type the cards") : t("Or type the hand")),
        handField,
      ),
      undo,
      clear,
    ),
    editSeen && el("label", { class: "field" }, el("span", {}, t("Seen cards")), seenField),
    seenRow,
  );
  measure(element, NINE_COLUMNS_FROM);
  enqueue(() => ({ hand, seen }), { remember: false });
  return {
    element,
    /** @type {(hand: string, seen?: string) => void} */
    set: (text, others) => enqueue((now) => ({ hand: text, seen: others ?? now.seen })),
    /** Cards that the page shows in another place, and that the keys are not to offer. @param {readonly string[]} cards */
    setElsewhere(cards) {
      if (String(cards) === String(elsewhere)) return;
      elsewhere = cards;
      if (entry) draw(entry);
    },
    /** Read the hand again under other rules, and settle when that is over. @param {Rules} others */
    setRules(others) {
      rules = others;
      enqueue(() => ({ hand: handField.value, seen: seenField.value }), { typed: true });
      return queue;
    },
  };
}

/** @param {string} symbol @param {string} label @param {() => void} onclick */
function tool(symbol, label, onclick) {
  return el(
    "button",
    { class: "button square", type: "button", "aria-label": label, title: label, disabled: true, onclick },
    icon(symbol),
  );
}

/**
 * Replace an element's children, and keep the keyboard's place among them.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function refill(parent, children) {
  const at = [...parent.children].indexOf(/** @type {Element} */ (document.activeElement));
  fill(parent, children);
  if (at < 0) return;
  const buttons = children.filter((child) => child instanceof HTMLButtonElement);
  (buttons[at] ?? buttons.pop() ?? parent).focus({ preventScroll: true });
}
