/** The fields of the steps that use a game record: a move, a walk and a play. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { fixDeal } from "./deal_dialog.js";
import { button } from "./buttons.js";
import {
  addButton,
  append,
  checkField,
  choiceField,
  group,
  listItems,
  emptyWords,
  numberField,
  wordsField,
} from "./fields.js";
import { pickGame } from "./game_picker.js";
import { describeFrame, pickPosition } from "./position_dialog.js";

/** @typedef {import("./fields.js").Binding} Binding */
/** @import { DraftRecord } from "openapi" */
/** @import { Frame } from "./position_dialog.js" */
/** @typedef {Omit<DraftRecord, "frames"> & {frames: Frame[]}} Game */

export const MELDS = { dui: "对", zhao: "招", tong: "统", fan: "泛" };

/** By key; a record never changes. @type {Map<string, Game>} */
const games = new Map();

/**
 * @param {import("./draft.js").Draft} draft
 * @param {string} key
 */
async function load(draft, key) {
  if (!games.has(key))
    games.set(
      key,
      /** @type {Game} */ (await api("GET /drafts/{draft_id}/records/{key}", { draft_id: draft.id, key })),
    );
  return /** @type {Game} */ (games.get(key));
}

/**
 * The step's game, the buttons that change it, and the fields that need it.
 * @param {Binding} step
 * @param {(game: Game) => Record<string, unknown>} startAt The step's fields for a new game.
 * @param {(game: Game) => import("../../../ui/static/dom.js").Child[]} fields
 */
function withGame(step, startAt, fields) {
  const { draft } = step;
  const key = step.value.record === draft.catalogue.no_record ? null : step.value.record;
  const game = games.get(key);
  const status = el(
    "p",
    { class: key && !game ? "muted loading" : "" },
    game ? game.title : key && t("Laying out the cards…"),
  );
  if (key && !game) {
    load(draft, key).then(
      () => draft.open === step.step && draft.show(draft.open),
      (error) =>
        Object.assign(status, { className: "notice bad", textContent: error instanceof ApiError ? error.message : "" }),
    );
  }
  /** @param {string} record */
  const use = (record) => attempt(null, async () => step.assign({ record, ...startAt(await load(draft, record)) }));
  const fromLibrary = () =>
    pickGame(t("Choose a game"), async ({ id }) =>
      use((await api("POST /drafts/{draft_id}/records", { draft_id: draft.id, body: { game: id } })).key),
    );
  const buttons = [
    button("records", key ? t("Another game") : t("Choose a game"), fromLibrary),
    step.value.kind === "play" &&
      button("cards", game?.fixed ? t("Change the deal") : t("Fix a deal"), () =>
        fixDeal(draft, game?.fixed ?? null, use),
      ),
  ];
  return [
    group(
      t("The game to use"),
      key && status,
      game && !game.fixed && el("p", { class: "muted small" }, game.rules_text),
      el("div", { class: "row" }, buttons),
    ),
    ...(game ? fields(game) : []),
  ];
}

/**
 * A button that describes a position in words, and opens the board to choose another.
 * @param {string} label
 * @param {Frame[]} frames
 * @param {{step: number, seat?: number | null, decision?: boolean}} at
 * @param {(step: number) => void} onchoose
 */
function positionButton(label, frames, at, onchoose) {
  const frame = frames.find(({ step }) => step === at.step);
  const text = frame ? describeFrame(frame, Boolean(at.decision)) : t("Choose the position");
  return button("edit", text, () => pickPosition(label, frames, at, onchoose), {
    class: "position-button",
    disabled: !frames.length,
  });
}

/** @type {(game: Game) => [number, string][]} */
const seatsOf = (game) => [...game.frames[0].names.entries()];

/** @type {(game: Game) => Frame[]} */
const decisionsOf = (game) => game.frames.filter(({ actor }) => actor !== null);

/** @param {Binding} step */
export function moveInGame(step) {
  const label = t("The position");
  // The teacher's answers and replies are cleared when the position changes.
  const unanswered = { accept: [], replies: [], only_accepted: false };
  return withGame(
    step,
    (game) => ({ event: decisionsOf(game)[0]?.step ?? 0, ...unanswered }),
    (game) => {
      const onchoose = (/** @type {number} */ event) =>
        event !== step.value.event && step.assign({ event, ...unanswered });
      return [
        group(label, positionButton(label, decisionsOf(game), { step: step.value.event, decision: true }, onchoose)),
      ];
    },
  );
}

/** @param {Binding} step */
export function walkFields(step) {
  return withGame(
    step,
    () => ({ start: 0, end: null, captions: [] }),
    (game) => {
      const { start, seat } = step.value;
      const end = step.value.end ?? game.frames.length - 1;
      const within = game.frames.slice(start, end + 1);
      const captions = step.at("captions");
      const [from, to, comment] = [t("Start at"), t("Stop at"), t("Comment on a move")];
      const add = () =>
        pickPosition(comment, within, { step: captions.value.at(-1)?.event ?? start, seat }, (event) =>
          append(captions, { event, text: emptyWords() }),
        );
      return [
        group(
          from,
          positionButton(from, game.frames, { step: start, seat }, (event) =>
            step.assign(event > end ? { start: event, end: null } : { start: event }),
          ),
        ),
        group(
          to,
          positionButton(to, game.frames.slice(start), { step: end, seat }, (event) => step.at("end").set(event)),
        ),
        choiceField(t("Whose cards pupils see"), step.at("seat"), [[null, t("All hands")], ...seatsOf(game)]),
        checkField(t("Show the 胡 so far on the table"), step.at("show_hu")),
        group(
          t("Comments"),
          listItems(captions, (caption) => [
            positionButton(comment, within, { step: caption.value.event, seat }, (event) =>
              caption.at("event").set(event),
            ),
            (caption.value.event < start || caption.value.event > end) &&
              el("p", { class: "notice warn small" }, t("This comment's move is not in the part that pupils see.")),
            wordsField(t("Comment"), caption.at("text"), { bare: true }),
          ]),
          addButton(comment, captions, add),
        ),
      ];
    },
  );
}

/** @param {Binding} step */
export function playFields(step) {
  const from = t("Start at");
  return withGame(
    step,
    () => ({ event: 0, seat: 0 }),
    (game) => [
      game.frames.length > 1 &&
        group(
          from,
          positionButton(
            from,
            game.frames.filter(({ over }) => !over),
            { step: step.value.event, seat: step.value.seat },
            (event) => step.at("event").set(event),
          ),
        ),
      !game.fixed && choiceField(t("The pupil plays as"), step.at("seat"), seatsOf(game)),
      choiceField(t("Opponents"), step.at("opponents"), step.draft.catalogue.bots),
      choiceField(t("The goal"), step.at("goal"), [
        ["win", t("Win the game")],
        ["ready", t("Reach 听牌")],
        ["finish", t("Play to the end")],
        ...Object.entries(MELDS).map(
          ([goal, kind]) => /** @type {[string, string]} */ ([goal, t("Make a {kind}", { kind })]),
        ),
      ]),
      (step.value.goal === "win" || step.value.hu > 0) &&
        numberField(t("The least 胡 of the win (0 for any)"), step.at("hu")),
    ],
  );
}
