/** Keeping a step's question, its options and the verdict on a small screen together. */
import { find } from "../../../ui/static/dom.js";

/** In CSS pixels, between the step and whatever ends the view of it. */
const MARGIN = 4;

/**
 * The lowest point of the screen that the step's own foot does not cover.
 * @param {Element} step
 */
function floorOf(step) {
  const foot = find(".step-foot", HTMLElement, step);
  const pinned = [foot, find(".step-actions", HTMLElement, step)].find(
    (each) => getComputedStyle(each).position === "sticky",
  );
  return innerHeight - (pinned?.offsetHeight ?? 0);
}

/**
 * Whether some of this part of a step lies below the screen, or under the step's foot.
 * @param {Element} step
 * @param {Element} part
 */
export const isCovered = (step, part) => part.getBoundingClientRect().bottom > floorOf(step) + MARGIN;

/**
 * Scroll as little as shows all of a step, and never so far that its question leaves the screen.
 * A step that is too tall for that is drawn smaller. Where the verdict is not pinned to the screen, it comes before the question.
 * @param {Element} step
 */
export function bringIntoSight(step) {
  const above = () => step.getBoundingClientRect().top - MARGIN;
  /** @param {string} part */
  const below = (part) => find(part, HTMLElement, step).getBoundingClientRect().bottom + MARGIN - floorOf(step);
  if (below(".step-body") > above()) step.classList.add("cramped");
  const [room, options] = [above(), below(".step-body")];
  const all = step.querySelector(".step-worked") ? Math.max(options, below(".step-worked")) : options;
  scrollBy(0, room > 0 ? Math.min(Math.max(all, 0), room) : Math.max(Math.min(options, 0), room));
  if (getComputedStyle(find(".step-foot", HTMLElement, step)).position !== "sticky")
    step.querySelector(".step-said > *")?.scrollIntoView({ block: "nearest" });
}
