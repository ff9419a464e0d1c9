/**
 * The calculator's page. Its address always holds the hand and the rules, and so is its link. A score pad adds `pad`
 * and `game`, which its own script reads, and `fed` for a win on a discard.
 */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { describeRules, readRules, rulesKey, tableOf } from "../../../ui/static/rules.js";
import { openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { drawAnswer } from "./answer.js";
import { handInput } from "../../../ui/static/hand_input.js";

/** @import { Rules } from "openapi" */

// They have no 别杠 and no meld, so that any rules allow them.
const EXAMPLES = [
  [t("A winning hand"), "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五花五 六六六 二四"],
  [t("A hand that is waiting"), "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五花五 二三四 六"],
  [t("A hand that must discard"), "上大人 可知 化花三千 七七花七 八九子 孔孔己 四五六 二二四 十土 大"],
];

const query = new URLSearchParams(location.search);
const answer = find("#answer");
const rulesBox = find("#rules");
/** On a phone the answer lies below the keys, so its first line stands with them. */
const peek = el("a", { id: "peek", class: "button", href: "#result" });
/** With it stand rules that are not the visitor's own, such as a friend's link brings. */
const otherRules = el("small", { hidden: true });
/** @type {import("openapi").EnteredHand | null} */
let entry = null;
let onDiscard = query.get("on_discard") ?? "";
/** Whether the last card is known to have been a discard, so that the count is not final until it is named. */
let fed = query.has("fed");
let handLink = location.pathname;
let asked = 0;

const input = handInput({
  hand: query.get("hand") ?? "",
  seen: query.get("seen") ?? "",
  editSeen: true,
  rules: readRules(rulesBox),
  belowKeys: peek,
  onchange: count,
  onrefuse: count,
});

/** @param {import("openapi").EnteredHand} changed */
function count(changed) {
  entry = changed;
  refresh();
}

async function refresh() {
  if (!entry) return;
  const mine = ++asked;
  publishCount(null);
  const rules = readRules(rulesBox);
  if (!rules.win_on_discard || !entry.cards.includes(onDiscard)) onDiscard = "";
  const question = { hand: entry.text, seen: entry.seen.join(""), on_discard: onDiscard };
  keepInAddress(question, rules);
  nameOtherRules(rules);
  find("#actions").hidden = !entry.size || Boolean(entry.objection);
  if (entry.objection)
    return show(t("Impossible under these rules"), el("p", { class: "notice bad" }, entry.objection));
  if (!entry.size) return show(null, welcome());
  answer.setAttribute("aria-busy", "true");
  try {
    const found = await api("POST /hands/explain", { body: { ...question, rules } });
    if (mine !== asked) return;
    const mayBeFed = Boolean(rules.win_on_discard && found.score);
    const lacksDiscard = mayBeFed && fed && !onDiscard;
    const headline = lacksDiscard ? t("Which card was thrown?") : found.headline;
    const choice = mayBeFed && discardChoice(found.throwable ?? [], lacksDiscard);
    show(
      headline,
      lacksDiscard ? el("div", { class: "panel stack" }, el("h2", {}, headline), choice) : drawAnswer(found, choice),
    );
    const hu = found.wins && found.score && !lacksDiscard ? found.score.hu : null;
    publishCount({ hu, hand: question.hand, on_discard: question.on_discard, rules });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (mine !== asked) return;
    const again = el("button", { class: "button", onclick: refresh }, t("Try again"));
    const notice = el("div", { class: "notice bad row spread", role: "alert" }, error.message, again);
    // It may be the thrown card that the rules forbid, so that must stay open to change.
    show(null, onDiscard ? [notice, discardChoice(entry.cards, false)] : notice);
  }
}

/** @param {string | null | undefined} headline @param {HTMLElement | HTMLElement[]} content */
function show(headline, content) {
  const choosing = answer.querySelector("select") === document.activeElement;
  answer.removeAttribute("aria-busy");
  fill(answer, content);
  if (choosing) answer.querySelector("select")?.focus();
  fill(find("#spoken"), headline);
  fill(peek, headline || (entry?.size ? t("The count so far") : t("Rules and examples")), otherRules, icon("down"));
  peek.classList.toggle("gold", Boolean(headline));
}

/**
 * Tell the features in the actions' slot what is shown: it is their `data-count`, and a `count` event says it changed.
 * @param {{hu: number | null, hand: string, on_discard: string, rules: Rules} | null} count `hu` is null unless it wins.
 */
function publishCount(count) {
  find("#actions").dataset.count = JSON.stringify(count);
  find("#actions").dispatchEvent(new Event("count"));
}

/**
 * A hand's address names its rules, for readers whose table differs. An empty page's follows the visitor's table.
 * @param {Record<string, string>} question
 * @param {Rules} rules
 */
async function keepInAddress(question, rules) {
  const mine = asked;
  const isUsual = !question.hand && rulesKey(rules) === rulesKey(tableOf(rulesBox).mine);
  const named = isUsual ? [] : await rulesPairs(rules);
  if (mine !== asked) return;
  const pairs = [...Object.entries(question), ...named];
  const errand = [
    ["pad", query.get("pad")],
    ["game", query.get("game")],
    ["fed", fed && "1"],
  ];
  handLink = addressWith(pairs);
  history.replaceState(null, "", addressWith([...pairs, ...errand]));
}

/** @param {Rules} rules */
async function nameOtherRules(rules) {
  const mine = asked;
  otherRules.hidden = rulesKey(rules) === rulesKey(tableOf(rulesBox).mine);
  const summary = await describeRules(rules).catch(() => null);
  if (mine === asked) fill(otherRules, !otherRules.hidden && summary?.text);
}

/** The rules as a link names them. Offline it names every one. @param {Rules} rules */
const rulesPairs = (rules) =>
  describeRules(rules).then(
    (summary) => [...new URLSearchParams(summary.query)],
    () => Object.entries(rules).map((pair) => pair.map(String)),
  );

/** @param {unknown[][]} pairs Names and values. Those without a value are left out. */
function addressWith(pairs) {
  const search = String(new URLSearchParams(pairs.filter(([, value]) => value).map((pair) => pair.map(String))));
  return location.pathname + (search && `?${search}`);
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
    el("h3", {}, t("Or try an example")),
    el("div", { class: "row" }, buttons),
  );
}

fill(find("#input"), input.element);
show(null, welcome());
rulesBox.addEventListener("input", async () => {
  const before = ++asked;
  publishCount(null);
  answer.setAttribute("aria-busy", "true");
  await input.setRules(readRules(rulesBox));
  // The hand could not be read again, and its old count must not stand under the new rules.
  if (asked === before) refresh();
});
find("#share").addEventListener("click", () => openDialog(t("Share this hand"), shareBox(handLink)));
peek.addEventListener("click", (event) => {
  event.preventDefault();
  find("#result").focus({ preventScroll: true });
  find("#result").scrollIntoView();
});
