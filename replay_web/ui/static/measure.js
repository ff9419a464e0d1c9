/** What container units and queries would tell a stylesheet, for the browsers that lack them. */

/**
 * Each measured element, with the width below which it is narrow.
 * @type {WeakMap<Element, number>}
 */
const measured = new WeakMap();

/**
 * @param {HTMLElement} element
 * @returns {boolean} Whether its size is new.
 */
function update(element) {
  if (!element.clientWidth) return false;
  const { paddingLeft, paddingRight, paddingTop, paddingBottom, contain } = getComputedStyle(element);
  const width = element.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  const height = element.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  // A height that follows the content must not be fed back into it.
  const sizes = /size|strict/.test(contain) ? { "--cqw": width, "--cqh": height } : { "--cqw": width };
  const changed = Object.entries(sizes).filter(
    ([name, px]) => element.style.getPropertyValue(name) !== `${px / 100}px`,
  );
  for (const [name, px] of changed) element.style.setProperty(name, `${px / 100}px`);
  element.toggleAttribute("data-narrow", width < (measured.get(element) ?? 0));
  return changed.length > 0;
}

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!(target instanceof HTMLElement) || !update(target)) continue;
    // Its height and its ancestors' may now change within this frame, which an observer reports as an error.
    for (let each = /** @type {Element | null} */ (target); each; each = each.parentElement) {
      if (!measured.has(each)) continue;
      const paused = each;
      observer.unobserve(paused);
      requestAnimationFrame(() => observer.observe(paused));
    }
  }
});

/**
 * Keep `--cqw` on an element at a hundredth of its content's width, and `--cqh` likewise if it has `contain: size`.
 * Its width must not depend on its content. A template asks for the same with `data-measured`.
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {number} [narrowBelow] The width in pixels below which it has the attribute `data-narrow`.
 * @returns {Kind}
 */
export function measure(element, narrowBelow = 0) {
  measured.set(element, narrowBelow);
  observer.observe(element);
  // By then its maker has usually put it in the page.
  queueMicrotask(() => update(element));
  return element;
}

/**
 * Measure now, for a script that has just added elements and must know where they lie.
 * @param {HTMLElement} within
 */
export function measureNow(within) {
  for (const element of [within, ...within.querySelectorAll("*")]) {
    if (element instanceof HTMLElement && measured.has(element)) update(element);
  }
}
