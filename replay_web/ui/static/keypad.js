/** The 28 faces as keys. It is one stop for Tab, and the arrow keys move within it. */
import { card } from "./cards.js";
import { el } from "./dom.js";
import { t } from "./words.js";

const ROWS = [
  "上 大 人 可 知 礼 别杠",
  "孔 乙 己 化 千 土 子",
  "二 三 四 五 六 七 八",
  "九 十 花乙 花三 花五 花七 花九",
].map((row) => row.split(" "));
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -ROWS[0].length, ArrowDown: ROWS[0].length };

/** @param {(face: string) => void} onpress */
export function keypad(onpress) {
  const faces = ROWS.flat();
  const counts = faces.map(() => el("small", { title: t("Still unseen") }));
  // A key that is off can still be focused, so that taking the last copy does not lose the place.
  const keys = faces.map((face, index) => {
    const onclick = () => keys[index].getAttribute("aria-disabled") === "false" && onpress(face);
    const onfocus = () => keys.forEach((key, at) => (key.tabIndex = at === index ? 0 : -1));
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      keys[index + STEPS[event.key]]?.focus();
    };
    const attributes = { type: "button", tabindex: index ? -1 : 0, "aria-label": face, "aria-disabled": "true" };
    return el(
      "button",
      { ...attributes, onclick, onfocus, onkeydown },
      card(face),
      el("span", {}, face, counts[index]),
    );
  });
  return {
    element: el(
      "div",
      { class: "keypad", "data-repeats": true, role: "toolbar", "aria-label": t("Cards to tap in") },
      keys,
    ),
    /** @param {string[]} possible @param {Record<string, number>} left */
    allow(possible, left) {
      faces.forEach((face, index) => {
        keys[index].setAttribute("aria-disabled", String(!possible.includes(face)));
        counts[index].textContent = String(left[face]);
      });
    },
  };
}
