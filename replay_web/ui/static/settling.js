/** On a screen that changes by itself, such as a drill's, a tap or key meant for one question can land on the next. */

/** Nobody reads a card and chooses its name as quickly as this. */
const SETTLING_MS = 300;

/**
 * @param {HTMLElement} screen
 * @returns {() => void} Call it when the screen changes. Presses that begin before it has settled are ignored.
 */
export function guardChanges(screen) {
  let settledAt = 0;
  let timer = 0;
  /** When the finger or mouse button that is now down went down. @type {number | null} */
  let pressedAt = null;

  addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), true);
  addEventListener("keydown", () => (pressedAt = null), true);
  screen.addEventListener(
    "click",
    (event) => {
      const early = (pressedAt ?? event.timeStamp) < settledAt;
      pressedAt = null;
      if (!early) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );

  return () => {
    settledAt = Infinity;
    screen.classList.add("settling");
    clearTimeout(timer);
    timer = setTimeout(() => {
      settledAt = performance.now();
      screen.classList.remove("settling");
    }, SETTLING_MS);
  };
}
