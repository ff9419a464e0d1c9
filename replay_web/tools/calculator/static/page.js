/**
 * The calculator's page. A score pad adds `pad` and `game` to its address, which the pad's own script reads, and `fed`
 * for a win on a discard.
 */
import { api } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { handInput } from "../../../ui/static/hand_input.js";
import { huTableButton } from "../../../ui/static/hu_table.js";
import { pictureButton } from "../../../ui/static/pictures.js";
import { describeRules, readRules, rulesKey, tableOf } from "../../../ui/static/rules.js";
import { openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { keepInAddress, sharedLink } from "./address.js";
import { drawAdvice, drawCount } from "./answer.js";
import { asker, numberIn, reveal } from "./asking.js";
import { coachPanel } from "./coach.js";
import { disputePanel } from "./dispute.js";
import { handPictures } from "./pictures.js";
import { tableFields } from "./table.js";

/** @import { EnteredHand, ExplainedHand, Rules } from "openapi" */
/** @import { Line } from "./coach.js" */

// They have no 别杠 and no meld, so that any rules allow them.
const EXAMPLES = [
  [t("A winning hand"), "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五花五 六六六 二四"],
  [t("A hand that is waiting"), "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五花五 二三四 六"],
  [t("A hand that must discard"), "上大人 可知 化花三千 七七花七 八九子 孔孔己 四五六 二二四 十土 大"],
];

/** A hand of this many cards is one that the coach can judge. */
const BETWEEN_TURNS = 25;

const query = new URLSearchParams(location.search);
const [countBox, adviceBox, rulesBox, actions] = ["#count", "#advice", "#rules", "#actions"].map((id) => find(id));
/** On a phone the answer lies below the keys, so its first line stands above the hand. */
const peek = find("#peek");
/** What that bar can say: of the hand, of the throw, of the argument, and of rules that are not the visitor's own. */
const lines = { hand: /** @type {Line[]} */ ([]), coach: /** @type {Line | null} */ (null), said: "", rules: "" };
/** @type {EnteredHand | null} Null while what is typed cannot be read. */
let entry = null;
let typed = { hand: query.get("hand") ?? "", seen: query.get("seen") ?? "" };
let onDiscard = query.get("on_discard") ?? "";
/** Whether the last card is known to have been a discard, so that the count is not final until it is named. */
let fed = query.has("fed");
/** @type {{hand: string, values: URLSearchParams} | null} What went with the last hand that was cleared, for Undo. */
let cleared = null;
/** The question whose count is on the page. What only the coach reads does not change it. */
let shown = "";
/** @type {ExplainedHand | null} */
let explained = null;

const counting = asker(countBox, t("Working…"), () => showOnly({ text: t("Working…") }));
const dispute = disputePanel(updateAddress, (line) => {
  lines.said = line;
  drawPeek();
});
const table = tableFields(
  find("#coach details", HTMLDetailsElement),
  () => ({ rules: readRules(rulesBox), cards: `${typed.hand} ${typed.seen}` }),
  refresh,
  updateAddress,
);
const coach = coachPanel(table.wall, refresh, takeVerdict, pictures);
const countsPicture = pictureButton(pictures);
const input = handInput({
  ...typed,
  editSeen: true,
  rules: readRules(rulesBox),
  onchange: takeHand,
  onrefuse: takeHand,
  onerror(message, wanted) {
    [entry, typed] = [null, wanted];
    updateAddress();
    withdraw({ text: message, bad: true });
  },
});

/** @param {EnteredHand} changed */
function takeHand(changed) {
  if (typed.hand && !changed.size) {
    cleared = { hand: typed.hand, values: new URLSearchParams(location.search) };
    writePosition(new URLSearchParams());
  } else if (cleared?.hand === changed.text && !typed.hand) writePosition(cleared.values);
  entry = changed;
  typed = { hand: changed.text, seen: changed.seen.join("") };
  table.draw();
  refresh();
}

/** @param {Line | null} line */
function takeVerdict(line) {
  lines.coach = line;
  // A verdict has its own button, which offers every picture.
  countsPicture.hidden = Boolean(coach.place.querySelector(".picture-button"));
  drawPeek();
}

/** @param {URLSearchParams} values */
function writePosition(values) {
  for (const part of [dispute, table, coach]) part.write(values);
}

function refresh() {
  if (!entry) return;
  const hand = entry;
  const rules = readRules(rulesBox);
  const after_dui = coach.isAfterDui(hand);
  if (after_dui || !rules.win_on_discard || !hand.cards.includes(onDiscard)) onDiscard = "";
  updateAddress();
  nameOtherRules(rules);
  if (hand.objection)
    return withdraw(
      { text: t("Impossible under these rules"), bad: true },
      el("p", { class: "notice bad" }, hand.objection),
    );
  if (!hand.size) {
    input.setElsewhere([]);
    return withdraw(null, welcome());
  }
  actions.hidden = false;
  // For the features in the actions' slot.
  actions.dataset.beforeThrow = `${hand.size === BETWEEN_TURNS ? coach.entered().threw : ""} ${hand.text}`.trim();
  const body = { ...typed, on_discard: onDiscard, rules, after_dui, ...table.onTable() };
  // With cards on the table the panel stays, since that is where they are taken off.
  const hasTable = Object.values(table.entered()).some(Boolean);
  coach.offer(hand.size >= BETWEEN_TURNS || hasTable ? hand : null);
  const judge = () => coach.judge({ ...body, paying: table.paying() });
  const question = JSON.stringify([body, fed]);
  if (question === shown) return judge();
  shown = "";
  publishCount(null);
  counting.ask(
    () => api("POST /hands/explain", { body }),
    (found) => {
      showCount(found, body);
      shown = question;
      judge();
    },
    (message) => {
      // It may be the thrown card that the rules forbid, so that must stay open to change.
      if (onDiscard) countBox.append(discardChoice(hand.cards, false));
      showOnly({ text: message, bad: true });
      reveal(find("#result"), countBox);
    },
  );
}

/** @param {ExplainedHand} found @param {{hand: string, on_discard: string, rules: Rules, after_dui: boolean}} counted */
function showCount(found, { hand, on_discard, rules, after_dui }) {
  setExplained(found);
  const mayBeFed = Boolean(rules.win_on_discard && found.score && !after_dui);
  const lacksDiscard = mayBeFed && fed && !on_discard;
  const choice = mayBeFed && discardChoice(found.throwable ?? [], lacksDiscard);
  const choosing = countBox.querySelector("select") === document.activeElement;
  input.setElsewhere(found.on_table ?? []);
  coach.setOnTable(found.on_table ?? []);
  if (lacksDiscard) {
    const text = t("Which card was thrown?");
    fill(countBox, el("div", { class: "panel stack" }, el("h2", {}, text), choice));
    showOnly({ text });
  } else {
    fill(countBox, drawCount(found, choice, dispute.open));
    fill(adviceBox, drawAdvice(found));
    const heading = countBox.querySelector("h2") ?? adviceBox.querySelector("h2");
    const row = el("div", { class: "with-picture" });
    heading?.replaceWith(row);
    fill(row, heading, countsPicture);
    const isDisputable = found.score || found.other_counts?.length || (found.why_not && dispute.entered().said);
    dispute.about(isDisputable ? { hand, on_discard, rules } : null);
    const outcomes = new Set(found.other_counts?.map((other) => other.outcome));
    const disagree = outcomes.size && t("Other rules: {outcomes}", { outcomes: [...outcomes].join(" / ") });
    const said = [found.why_not, found.headline ?? t("{hu} 胡 so far", { hu: found.so_far?.hu ?? 0 }), disagree];
    lines.hand = said.flatMap((text) => (text ? { text } : []));
    drawPeek();
  }
  if (choosing) countBox.querySelector("select")?.focus();
  publishCount({ hu: found.wins && found.score && !lacksDiscard ? found.score.hu : null, hand, on_discard, rules });
}

/** Take away all that followed from the count. @param {Line | null} line What the bar says instead. */
function showOnly(line) {
  setExplained(null);
  fill(adviceBox);
  dispute.about(null);
  lines.hand = line ? [line] : [];
  drawPeek();
}

/** There is no hand to answer for. @param {Line | null} line @param {HTMLElement} [content] */
function withdraw(line, content) {
  shown = "";
  counting.drop(content);
  coach.offer(null);
  publishCount(null);
  actions.hidden = true;
  showOnly(line);
}

/** @param {ExplainedHand | null} found */
function setExplained(found) {
  explained = found;
  document.title = `${found?.title ?? t("Calculator")} · ${t("Huapai")}`;
}

function pictures() {
  const counted = { ...typed, on_discard: onDiscard, rules: readRules(rulesBox) };
  const { threw, after_dui } = coach.entered();
  const size = entry?.size ?? 0;
  const throws = size > BETWEEN_TURNS || (size === BETWEEN_TURNS && threw);
  const position = { ...counted, ...table.onTable(), paying: table.paying(), threw, after_dui: Boolean(after_dui) };
  return handPictures(counted, explained, throws ? { ...position, wall: numberIn(table.wall) } : null);
}

function drawPeek() {
  const [count, ...notes] = lines.hand;
  const ofHand = count ? [count, ...(lines.said ? [{ text: lines.said }] : notes)] : [];
  const [first, ...rest] = lines.coach ? [lines.coach, ...ofHand.slice(0, 1)] : ofHand;
  const more = first?.bad ? "" : [lines.rules, ...rest.map((line) => line.text)].filter(Boolean).join(" · ");
  fill(peek, el("span", {}, el("b", {}, first?.text), more && el("small", {}, more)), icon("down"));
  peek.className = first?.bad ? "button bad" : "button gold";
  find(".calculator-head").classList.toggle("answered", Boolean(first));
  // An error is announced where it stands.
  const spoken = first && !first.bad ? first.text : "";
  if (find("#spoken").textContent !== spoken) fill(find("#spoken"), spoken);
}

/**
 * Tell the features in the actions' slot what is shown: it is their `data-count`, and a `count` event says it changed.
 * @param {{hu: number | null, hand: string, on_discard: string, rules: Rules} | null} count `hu` is null unless it wins.
 */
function publishCount(count) {
  actions.dataset.count = JSON.stringify(count);
  actions.dispatchEvent(new Event("count"));
}

/** A hand's address names its rules and paying, for readers whose table differs. An empty page's follows the visitor's. */
function updateAddress() {
  const rules = readRules(rulesBox);
  const isUsual = !typed.hand && rulesKey(rules) === rulesKey(tableOf(rulesBox).mine);
  const position = typed.hand && { ...dispute.entered(), ...coach.entered(), ...table.entered(), ...table.paying() };
  const errand = { pad: query.get("pad"), game: query.get("game"), fed: fed && "1" };
  keepInAddress({ ...typed, on_discard: onDiscard, ...position }, isUsual ? null : rules, errand);
}

/** @param {Rules} rules */
async function nameOtherRules(rules) {
  const areMine = rulesKey(rules) === rulesKey(tableOf(rulesBox).mine);
  const summary = areMine ? null : await describeRules(rules).catch(() => null);
  if (rulesKey(rules) !== rulesKey(readRules(rulesBox))) return;
  lines.rules = summary?.text ?? "";
  drawPeek();
}

/** @param {string[]} cards @param {boolean} open Whether nothing is chosen yet. */
function discardChoice(cards, open) {
  const options = [...new Set(cards)].map((face) =>
    el("option", { value: face, selected: face === onDiscard }, t("{card}, from a discard (点炮)", { card: face })),
  );
  const onchange = () => {
    onDiscard = select.value;
    fed &&= Boolean(onDiscard);
    refresh();
  };
  const prompt = open && el("option", { disabled: true, selected: true }, t("Choose the card…"));
  const select = el("select", { onchange }, prompt, el("option", { value: "" }, t("Drawn from the wall")), options);
  return el("label", { class: "field" }, el("span", {}, t("The last card")), select);
}

function welcome() {
  const buttons = EXAMPLES.map(([label, hand]) =>
    el("button", { class: "button", onclick: () => input.set(hand, "") }, label),
  );
  return el(
    "div",
    { class: "panel stack tight" },
    el("h2", {}, t("Tap in the cards you hold")),
    el(
      "p",
      {},
      t("With 26 cards you get the count, or the best discard. With 25 you get what the hand is waiting for."),
    ),
    el(
      "p",
      { class: "muted" },
      t("For a meld, choose its kind above the keys and tap its card. To take a card out, tap it in the hand."),
    ),
    el(
      "p",
      { class: "muted" },
      t("Then say what you threw, and the coach judges it. Or say what someone else counts, and see why."),
    ),
    el("h3", {}, t("Or try an example")),
    el("div", { class: "row" }, buttons),
  );
}

fill(find("#input"), input.element);
writePosition(query);
if (!typed.hand) withdraw(null, welcome());
rulesBox.addEventListener("input", () => {
  // Until the hand is read again, its old count must not stand under the new rules.
  entry = null;
  updateAddress();
  withdraw(typed.hand ? { text: t("Working…") } : null);
  input.setRules(readRules(rulesBox));
});
rulesBox.append(huTableButton(() => readRules(rulesBox)));
find("#share").addEventListener("click", () => openDialog(t("Share this hand"), shareBox(sharedLink())));
peek.addEventListener("click", (event) => {
  event.preventDefault();
  const asked = lines.coach ? coach.place : lines.said ? find("#dispute") : null;
  const target = asked ?? document.querySelector(".hand-problem:not([hidden])") ?? find("#result");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  target.scrollIntoView();
});
