/** The fields that are particular to each kind of step. */
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { faceField, facesField, handField } from "./card_fields.js";
import {
  addButton,
  append,
  checkField,
  choiceField,
  group,
  listItems,
  emptyWords,
  segments,
  wordsField,
} from "./fields.js";
import { moveInGame, playFields, walkFields } from "./game_fields.js";

/** @typedef {import("./fields.js").Binding} Binding */

/** @param {Binding} step */
const cardQuestion = (step) => [
  faceField(t("The card to learn"), step.at("card")),
  facesField(t("Wrong options"), step.at("options"), {
    note: t("Leave this empty, and the card's look-alikes are used."),
    besides: [step.value.card],
  }),
  checkField(t("Show only the tip"), step.at("tip")),
];

/** @param {Binding} step */
function choice(step) {
  const options = step.at("options");
  const rows = listItems(options, (option, index) => [
    wordsField(t("Option {n}", { n: index + 1 }), option.at("text")),
    checkField(t("This option is right"), option.at("right")),
    wordsField(t("Reply to whoever picks it"), option.at("reply"), {
      bare: true,
      placeholder: t("Reply to whoever picks it"),
    }),
  ]);
  return [
    group(
      t("Options"),
      rows,
      addButton(t("Add an option"), options, () =>
        append(options, { text: emptyWords(), right: false, reply: emptyWords() }),
      ),
    ),
    checkField(t("Pupils must pick every right option"), step.at("several")),
    handField(t("A hand to show (optional)"), step.at("hand")),
  ];
}

/** @param {Binding} step */
function move(step) {
  const inGame = step.value.record !== null;
  const choose = (/** @type {boolean} */ game) =>
    game !== inGame &&
    step.assign({
      record: game ? step.draft.catalogue.no_record : null,
      hand: "",
      seen: "",
      offered: null,
      accept: [],
      replies: [],
      only_accepted: false,
    });
  const source = segments(
    t("Where the position comes from"),
    [
      [false, t("A hand that I set")],
      [true, t("A recorded game")],
    ],
    inGame,
    choose,
  );
  const showHu = checkField(t("Show the 胡 so far on the table"), step.at("show_hu"));
  if (inGame) return [source, ...moveInGame(step), showHu];
  return [
    source,
    handField(t("The hand: 26 cards to discard from, or 25 to claim with"), step.at("hand"), { seen: step.value.seen }),
    faceField(t("A discard on offer (with 25 cards)"), step.at("offered"), { optional: true }),
    handField(t("Cards already discarded (optional)"), step.at("seen"), {
      seen: step.value.hand,
      melds: false,
      most: step.draft.catalogue.setup.deck_size,
    }),
    showHu,
  ];
}

/**
 * The 精 of the step's rules, and the one that was chosen under earlier rules.
 * @param {Binding} step
 * @returns {string[]}
 */
function jingChoices({ draft, value }) {
  return [...new Set([...draft.catalogue.setup.jing[draft.rules.jing], value.main_jing].filter(Boolean))];
}

/** @type {Record<import("./types.js").Step["kind"], (step: Binding) => import("../../../ui/static/dom.js").Child[]>} */
export const KIND_FIELDS = {
  text: (step) => [
    facesField(t("Cards to introduce (optional)"), step.at("cards"), {
      note: t("Each is shown large, with its name and how to know it."),
    }),
    handField(t("A hand to show (optional)"), step.at("hand")),
    (step.value.hand || step.value.scored) && checkField(t("Show the hand's 胡, group by group"), step.at("scored")),
  ],
  name_card: cardQuestion,
  find_card: cardQuestion,
  choice,
  pick_group: (step) => [
    choiceField(t("What pupils must pick"), step.at("group"), [
      ["ju", "句"],
      ["kou", "口"],
      ["kan", "坎"],
    ]),
    handField(t("The cards to pick from, in this order"), step.at("hand"), { melds: false, sort: false }),
  ],
  arrange: (step) => [
    handField(t("A whole hand, or a few groups"), step.at("hand")),
    checkField(t("Only the arrangement with the most 胡 is right"), step.at("best")),
  ],
  count_hu: (step) => [
    handField(t("A whole hand, or a few groups"), step.at("hand")),
    choiceField(t("What pupils must count"), step.at("ask"), [
      ["hu", t("The 胡")],
      ["points", t("The points")],
    ]),
    checkField(t("Show the cards already in their groups"), step.at("grouped")),
    segments(
      t("If it is missed, the lesson asks again with"),
      [
        [0, t("The same cards")],
        [1, t("Three new groups")],
        [2, t("A new hand")],
        [3, t("A new hand with melds")],
      ],
      step.value.practice?.level ?? 0,
      (level) => step.at("practice").set(level ? { topic: "count", level } : null),
    ),
    el(
      "details",
      { "data-section": "count", open: Boolean(step.value.main_jing || step.value.on_discard) },
      el("summary", {}, t("主精 and 点炮")),
      el(
        "div",
        { class: "stack" },
        choiceField(t("The 主精, if this is only part of a hand"), step.at("main_jing"), [
          [null, t("No 主精")],
          ...jingChoices(step).map((jing) => /** @type {[string, string]} */ ([jing, jing])),
        ]),
        faceField(t("The card that came from a discard (点炮)"), step.at("on_discard"), { optional: true }),
      ),
    ),
  ],
  main_jing: (step) => [handField(t("The hand"), step.at("hand"))],
  move,
  walk: walkFields,
  play: playFields,
};
