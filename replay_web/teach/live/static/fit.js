/** Making something as large as a box on the projector can hold. */
import { measureNow } from "../../../ui/static/measure.js";

/** A smaller screen, such as the teacher's phone, scrolls instead. */
export const PROJECTING = matchMedia("(min-width: 861px) and (min-height: 480px)");
/** The width of the screen, in CSS pixels, that the scales are for. */
const USUAL_SCREEN = 1300;
/** The cards whose size counts: the first of these that the step has. */
const CARDS = [".near .hand .card", ".made .card", ".card"];
const SCALES = [2.6, 2.3, 2.05, 1.85, 1.7, 1.55, 1.4, 1.3, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3];

/**
 * Lay the box's one child out narrower, and magnify it. Words and cards both count, so a step is also tried with its
 * words beside its cards.
 * @param {HTMLElement} box
 */
export function fit(box) {
  const content = box.firstElementChild;
  if (!(content instanceof HTMLElement) || box.hidden) return;
  if (!PROJECTING.matches) {
    content.classList.remove("beside");
    for (const name of ["width", "transform", "--fit"]) content.style.removeProperty(name);
    return measureNow(content);
  }
  const { clientWidth, clientHeight } = box;
  /** @type {(scale: number, beside: boolean) => void} */
  const layOut = (scale, beside) => {
    content.classList.toggle("beside", beside);
    content.style.setProperty("--fit", String(scale));
    content.style.width = `${Math.floor(clientWidth / scale)}px`;
    measureNow(content);
  };
  // Beyond these, a line would hold only a few words.
  const most = content.querySelector(".board .middle") ? 1.3 : content.matches(".live-step") ? Infinity : 1.85;
  const scales = SCALES.filter((scale) => scale <= most).map((scale) => (scale * innerWidth) / USUAL_SCREEN);
  const hasBoth = content.querySelectorAll(":scope > :is(.live-words, .step-body):not([hidden])").length === 2;
  let best = { scale: scales[scales.length - 1], beside: false, size: 0 };
  for (const beside of hasBoth ? [false, true] : [false]) {
    for (const scale of scales) {
      layOut(scale, beside);
      if (content.offsetHeight * scale > clientHeight || content.scrollWidth > content.clientWidth + 1) continue;
      const card = CARDS.map((each) => content.querySelector(`.step-body ${each}`)).find(Boolean);
      const size = scale * (card instanceof HTMLElement ? (card.offsetWidth * scale) ** 2 : 1);
      if (size > best.size) best = { scale, beside, size };
    }
  }
  layOut(best.scale, best.beside);
  const top = Math.max(0, clientHeight - content.offsetHeight * best.scale) / 2;
  content.style.transform = `translateY(${top}px) scale(${best.scale})`;
}
