/** The place of notes and questions: under the table on a phone, and beside it elsewhere. It covers no card. */
import { find } from "../../../ui/static/dom.js";

const root = document.documentElement;
const viewer = find(".viewer");
const dock = find(".viewer-dock");
const MARGIN_PX = 4;

/** As much of the dock as the table makes room for. The rest is scrolled to. */
const noteHeight = () => Math.min(dock.offsetHeight, root.clientHeight / 4);

/** The part of the window that neither the controls nor a call back to the match cover. */
function clearBand() {
  const call = document.querySelector(".match-call.shown")?.getBoundingClientRect();
  return { top: (call?.bottom ?? 0) + MARGIN_PX, bottom: find(".scrubber").getBoundingClientRect().top - MARGIN_PX };
}

/**
 * On a phone, scroll down until the near hand and the note under it are in sight.
 * Only the other seats may leave the screen for that, and only where the table is too tall for it.
 */
export function showTable() {
  if (getComputedStyle(find(".transport")).position !== "fixed") return;
  const [table, clear] = [find(".viewer-board"), clearBand()];
  const kept = table.matches(".overfull") ? find(".viewer-board .middle") : table;
  const noteFoot = dock.offsetHeight && dock.getBoundingClientRect().top + noteHeight();
  const hidden = Math.max(table.getBoundingClientRect().bottom, noteFoot) - clear.bottom;
  scrollBy(0, Math.max(0, Math.min(kept.getBoundingClientRect().top - clear.top, hidden)));
}

/** @param {() => void} fitTable */
export function setUpDock(fitTable) {
  let docked = 0;
  function update() {
    const height = dock.offsetHeight;
    viewer.classList.toggle("docked", height > 0);
    viewer.classList.toggle("questioning", Boolean(dock.querySelector(".asking:not([hidden])")));
    viewer.style.setProperty("--docked", `${noteHeight()}px`);
    root.style.setProperty("--called", `${clearBand().top - MARGIN_PX}px`);
    viewer.style.setProperty("--above", `${viewer.getBoundingClientRect().top + scrollY}px`);
    // Unlike --vh, this stays the same while a phone's bars slide away.
    viewer.style.setProperty("--screen", `${root.clientHeight}px`);
    fitTable();
    if (height > docked) showTable();
    docked = height;
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(update));
  for (const each of [dock, document.body, ...document.querySelectorAll(".match-call")]) observer.observe(each);
  addEventListener("resize", update);
  update();
}
