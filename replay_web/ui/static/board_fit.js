/** Makes the cards that lie on a table as large as its room allows. */

/** In pixels. The stylesheet sets the real upper limit, by the size of the hand. */
const WIDTHS = Array.from({ length: 44 }, (_, step) => 10 + 2 * step);
/** Discards that are narrower than this take room from the other cards, until those are down to READABLE_MELD. */
const READABLE_DISCARD = 24;
const READABLE_MELD = 16;

/** @param {Element} element */
const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

/** @type {(one: Element, other: Element) => boolean} */
function collide(one, other) {
  if (one.contains(other)) return false;
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.min(a.right, b.right) > Math.max(a.left, b.left) && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);
}

/** @param {Element[]} elements In the order of the page. */
const crowded = (elements) =>
  elements.some((each, at) => overflows(each) || elements.slice(at + 1).some((later) => collide(each, later)));

/**
 * Do something with a box's animations at their ends, since what is still sliding into place overflows.
 * @param {Element} box
 * @param {() => void} work
 */
function atRest(box, work) {
  const moving = box.getAnimations({ subtree: true });
  const times = moving.map((each) => each.currentTime);
  for (const each of moving) {
    const end = Number(each.effect?.getComputedTiming().endTime);
    if (Number.isFinite(end)) each.currentTime = end;
  }
  work();
  moving.forEach((each, at) => (each.currentTime = times[at]));
}

/**
 * Keep `--table-card` on a box at the greatest width at which nothing overflows it.
 * Then `--discard-card` is the greatest width to which the discards alone can grow, in the room that is left.
 * If its `--least-card` (in pixels, without a unit) is still too wide, it gets the class `overfull`, and may grow.
 * @param {HTMLElement} box Its height must not depend on its content.
 * @param {string} [parts] Selects the elements in it that must neither overflow nor run into each other.
 * @returns {() => void} To be called after each drawing. Changes of size are followed without it.
 */
export function fitBoard(box, parts = ".felt") {
  let fitted = "";
  const watched = () => [box, ...box.querySelectorAll(parts)];
  const sizes = () => watched().map((each) => [each.clientWidth, each.clientHeight, each.scrollHeight]);
  const layout = () => JSON.stringify([sizes(), box.querySelectorAll(".zones .card").length]);

  /**
   * Give a property the greatest width that leaves the box uncrowded, or else the least.
   * @param {string} property
   * @param {number} least
   * @param {number} [most]
   */
  function widen(property, least, most = Infinity) {
    let [low, high] = [WIDTHS.findIndex((width) => width >= least), WIDTHS.filter((width) => width <= most).length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      box.style.setProperty(property, `${WIDTHS[middle]}px`);
      if (crowded(watched())) high = middle - 1;
      else low = middle;
    }
    box.style.setProperty(property, `${WIDTHS[low]}px`);
    return WIDTHS[low];
  }

  const fit = () => atRest(box, search);

  function search() {
    // An overfull box has the size of its content, which says nothing of its room.
    if (!box.clientHeight || (layout() === fitted && !box.matches(".overfull"))) return;
    const least = Number(getComputedStyle(box).getPropertyValue("--least-card"));
    box.classList.remove("overfull");
    box.style.removeProperty("--discard-card");
    const width = widen("--table-card", least);
    if (widen("--discard-card", width) < READABLE_DISCARD && width > Math.max(least, READABLE_MELD)) {
      box.style.setProperty("--table-card", `${Math.max(least, READABLE_MELD)}px`);
      widen("--discard-card", width, READABLE_DISCARD);
      widen("--table-card", least, width);
    }
    box.classList.toggle("overfull", crowded(watched()));
    fitted = layout();
    for (const each of watched()) observer.observe(each);
  }

  // In the next frame, since an observer reports a change of size within its own as an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(box);
  return fit;
}
