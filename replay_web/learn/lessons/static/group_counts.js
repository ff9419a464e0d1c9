/** Count a hand group by group. The page adds the boxes up, and the server marks each. */
import { cardRow } from "../../../ui/static/cards.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { numberField, numberIn, numberKeys } from "./numbers.js";

/** @import { ShownCountHu } from "openapi" */
/** @import { Widget, WidgetContext } from "./types.js" */

/** No group reaches 100 胡. */
const GROUP_DIGITS = 2;

/**
 * @param {ShownCountHu} step
 * @param {WidgetContext<number[]>} context
 * @param {HTMLElement | false} note
 * @returns {Widget<number | number[]>}
 */
export function byGroup(step, context, note) {
  const draft = /** @type {{shares?: unknown[]} | null | undefined} */ (context.draft);
  const groups = [...step.piles.map((cards) => ({ cards, name: "" })), ...step.melds];
  const labels = groups.map((_, at) => t("胡 of group {n}", { n: at + 1 }));
  if (step.bonus_possible) labels.push(t("Extra for black 对"));
  const boxes = labels.map((label, at) => numberField(label, draft?.shares?.[at], () => changed(at)));
  const signs = boxes.map(() => el("span", { class: "sign" }));
  const total = Object.assign(numberField(t("Total 胡"), ""), { readOnly: true, tabIndex: -1 });
  /** Whether each box was right. Undefined until it is marked, and once it is changed. @type {(boolean | undefined)[]} */
  const marks = [];
  /** The box that the keys write in, and whether they have begun to. */
  let [current, begun] = [0, false];

  function addUp() {
    total.value = String(boxes.reduce((sum, box) => sum + (numberIn(box) ?? 0), 0));
  }

  /** @param {number} at */
  function changed(at) {
    setMark(at, undefined);
    addUp();
    context.change({ shares: boxes.map((box) => box.value) });
  }

  /** @type {(at: number, right: boolean | undefined) => void} */
  function setMark(at, right) {
    marks[at] = right;
    boxes[at].setAttribute("aria-invalid", String(right === false));
    fill(signs[at], right !== undefined && icon(right ? "check" : "close"));
    signs[at].className = right === undefined ? "sign" : `sign ${right ? "good" : "bad"}`;
  }

  /** Once a box is begun, the key that leads on lights up, if there is another to fill. @param {boolean} now */
  function setBegun(now) {
    begun = now;
    const more = boxes.some((_, at) => at !== current && isOpen(at));
    if (keys) keys.querySelector(".next")?.classList.toggle("gold", begun && more);
  }

  /** @param {number} at */
  function choose(at) {
    current = at;
    setBegun(false);
    boxes.forEach((box, each) => box.classList.toggle("current", each === at));
  }

  /** @param {string} text */
  function write(text) {
    boxes[current].value = text;
    changed(current);
  }

  const isOpen = (/** @type {number} */ at) => numberIn(boxes[at]) === null || marks[at] === false;

  /** Leave this box, as 0 if it is empty, for the next that is empty or wrong. Returns whether there is one. */
  function next() {
    if (!boxes[current].value.trim()) write("0");
    const places = [...boxes.keys()];
    const open = [...places.slice(current + 1), ...places.slice(0, current)].find(isOpen);
    choose(open ?? current);
    if (open !== undefined) boxes[open].focus({ preventScroll: true });
    return open !== undefined;
  }

  const keys =
    matchMedia("(pointer: coarse)").matches &&
    numberKeys({
      digit(digit) {
        write(String(Number(((begun ? boxes[current].value : "") + digit).slice(0, GROUP_DIGITS))));
        setBegun(true);
      },
      erase: () => write(""),
      next,
    });
  boxes.forEach((box, at) => {
    if (keys) box.inputMode = "none";
    box.addEventListener("focus", () => {
      choose(at);
      if (!keys) box.select();
    });
    // After the last box, Enter goes on to check the answer.
    box.addEventListener("keydown", (event) => event.key === "Enter" && next() && event.stopPropagation());
  });

  const entries = boxes.map((box, at) => el("span", { class: "entry" }, box, signs[at]));
  const cells = groups.map(({ cards, name }, at) =>
    el(
      "label",
      // Four or five cards overlap, to be as large as three.
      { style: { "--overlap": Math.max(0, (cards.length - 3) / (cards.length - 1)) } },
      cardRow(cards),
      el("span", { class: "under" }, name && el("b", {}, name), entries[at]),
    ),
  );
  const sum = el(
    "div",
    { class: "tally-sum" },
    step.bonus_possible && el("label", {}, el("span", {}, labels[groups.length]), entries[groups.length]),
    el("span", { class: "number" }, el("span", {}, t("Total")), total, el("span", { "aria-hidden": "true" }, "胡")),
  );
  addUp();
  choose(Math.max(0, [...boxes.keys()].findIndex(isOpen)));
  const hand = el("div", { class: "felt step-hand tally boxed" }, el("div", { class: "tally-groups" }, cells), sum);
  return {
    element: el("div", { class: "stack tight" }, note, hand, keys),
    answer() {
      const parts = boxes.flatMap((box) => numberIn(box) ?? []);
      return parts.length === boxes.length ? parts : null;
    },
    show(answer) {
      if (!Array.isArray(answer)) return void (total.value = String(answer));
      boxes.forEach((box, at) => (box.value = String(answer[at] ?? "")));
      addUp();
    },
    mark(answer, given) {
      if (!Array.isArray(answer)) return;
      given.forEach((right, at) => numberIn(boxes[at]) === answer[at] && setMark(at, right));
      if (marks.includes(false)) choose(marks.indexOf(false));
    },
    compare({ score }) {
      // Another 主精 may share the same total out in another way, which is as right.
      const allRight = boxes.every((_, at) => marks[at]);
      boxes.forEach((box, at) => {
        const [noted, worked] = [numberIn(box), at < groups.length ? score?.groups[at].hu : score?.bonus];
        const hu = (allRight ? noted : worked) ?? 0;
        const badge =
          noted === null || noted === hu
            ? el("span", { class: noted === null ? "badge" : "badge good" }, noted !== null && icon("check"), hu)
            : el("span", { class: "badge bad" }, t("{hu}, not {noted}", { hu, noted }));
        fill(entries[at], badge);
      });
    },
  };
}
