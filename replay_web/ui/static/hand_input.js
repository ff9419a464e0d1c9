/** Tap in or type a hand of any size. The server reads it and says which cards can be added. */
import { api, ApiError } from "./api.js";
import { card, cardRow } from "./cards.js";
import { el, fill, icon } from "./dom.js";
import { openDialog } from "./ui.js";
import { t } from "./words.js";
import { keypad } from "./keypad.js";

/** @import { EnteredHand, EnteredMeld, Rules } from "openapi" */
/** @typedef {Pick<EnteredMeld, "name" | "cards">} Meld */
/** @typedef {{hand: string, seen: string}} Typed */

const HAND = "hand";
const SEEN = "seen";
const TYPING_PAUSE_MS = 350;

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
 * @param {HTMLElement} [options.belowKeys] Something of the page's own, to stand between the keys and the text field.
 * @param {(entry: EnteredHand) => void} options.onchange Hears each good hand, the first one included.
 * @param {(entry: EnteredHand) => void} [options.onrefuse] Hears each hand that only other rules allow. It is shown
 *   with its `objection`, so that cards can be taken out.
 */
export function handInput({
  hand = "",
  seen = "",
  most = 26,
  melds = true,
  sort = true,
  editSeen = false,
  ...options
}) {
  const { belowKeys, onchange, onrefuse } = options;
  let { rules } = options;
  /** @type {EnteredHand | null} */
  let entry = null;
  let target = HAND;
  let queue = Promise.resolve();
  let typing = 0;
  /** @type {Typed[]} */
  const past = [];

  const tray = el("div", { class: "hand-tray", role: "group", tabindex: "-1", "aria-label": t("The hand") });
  const targets = el("div", { class: "segments", role: "group", "aria-label": t("Where a tapped card goes") });
  const keys = keypad(press);
  const seenRow = el("div", {
    class: "hand-seen cards tips",
    role: "group",
    tabindex: "-1",
    "aria-label": t("Seen cards"),
  });
  const problem = el("p", { class: "notice bad small", role: "alert", hidden: true });
  const handField = textField(hand, "上大人 可知礼 五花五别杠 对:六六六");
  const seenField = textField(seen, t("Discards, and the others' melds"));
  const undo = tool("undo", t("Undo"), () => enqueue(() => past.pop(), { remember: false }));
  const clear = tool("trash", t("Clear the hand"), () =>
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
      try {
        const read = await api("POST /hands/read", { body: { ...wanted, most, sort, rules, mendable: true } });
        if (remember && (read.text !== before.hand || read.seen.join("") !== before.seen)) past.push(before);
        entry = read;
        // What was typed while the answer was on its way stays, and is read next.
        if (!typed && inFields === handField.value + seenField.value)
          [handField.value, seenField.value] = [read.text, read.seen.join("")];
        fill(problem, read.objection);
        problem.hidden = !read.objection;
        draw(read);
        (read.objection ? onrefuse : onchange)?.(read);
      } catch (error) {
        if (!(error instanceof ApiError)) return reportError(error);
        fill(problem, error.message);
        problem.hidden = false;
        // A first hand that cannot be read stays in its field to be mended, over an empty tray.
        if (!entry)
          await api("POST /hands/read", { body: { hand: "", most, rules } }).then(
            (empty) => draw((entry = empty)),
            () => {},
          );
      }
    });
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
      { class: "hand-meld", type: "button", "aria-label": label, onclick },
      el("b", {}, meld.name),
      cardRow(meld.cards),
    );
  }

  /** @param {EnteredHand} now */
  function draw(now) {
    const gaps = Array.from({ length: Math.min(most, 26) - now.size }, () => el("span", { class: "hand-gap" }));
    const count = el("b", { class: "hand-count", role: "status" }, now.size, el("small", {}, `/${most}`));
    refill(tray, [
      ...now.melds.map(removableMeld),
      ...now.cards.map((face, at) => removable("cards", face, at)),
      ...gaps,
      count,
    ]);
    if (!now.size) tray.append(el("span", { class: "hand-empty muted" }, t("Tap the cards below to fill the hand.")));
    refill(seenRow, editSeen ? now.seen.map((face, at) => removable("seen", face, at)) : []);
    const places = [
      [HAND, t("In hand")],
      ...(melds ? Object.keys(now.possible_melds).map((name) => [name, name]) : []),
      ...(editSeen ? [[SEEN, t("Seen")]] : []),
    ];
    refill(
      targets,
      places.map(([place, label]) => placeButton(place, label)),
    );
    targets.hidden = places.length === 1;
    const inDeck = Object.keys(now.left).filter((face) => now.left[face]);
    keys.allow(
      target === HAND ? now.possible_cards : target === SEEN ? inDeck : now.possible_melds[target].flat(),
      now.left,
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
    el(
      "div",
      { class: "hand-typed row" },
      el("label", { class: "field grow" }, el("span", {}, t("Or type the hand")), handField),
      undo,
      clear,
    ),
    problem,
    editSeen && el("label", { class: "field" }, el("span", {}, t("Seen cards")), seenField),
    seenRow,
  );
  enqueue(() => ({ hand, seen }), { remember: false });
  return {
    element,
    /** @type {(hand: string, seen?: string) => void} */
    set: (text, others) => enqueue((now) => ({ hand: text, seen: others ?? now.seen })),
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
