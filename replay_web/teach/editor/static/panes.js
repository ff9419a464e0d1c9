/** A narrow screen shows one pane at a time: the list, the form or the preview. The Back button returns to the list. */
import { find } from "../../../ui/static/dom.js";

const panes = find("#panes");
const tabs = [...panes.querySelectorAll("[data-shows]")];
const narrow = () => getComputedStyle(find(".editor")).display !== "grid";

/** @param {string} pane */
function draw(pane) {
  panes.dataset.pane = pane;
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.getAttribute("data-shows") === pane));
}

/** @param {string} pane "steps", "form" or "preview". */
export function showPane(pane) {
  const inside = Boolean(history.state?.inside);
  if (pane === "steps" && inside) return history.back();
  if (pane !== "steps" && !inside && narrow()) history.pushState({ inside: true }, "");
  draw(pane);
  scrollTo(0, Math.min(scrollY, panes.offsetTop));
  if (narrow() && pane !== "steps") find(`.editor > .${pane}`).focus({ preventScroll: true });
}

for (const tab of tabs) tab.addEventListener("click", () => showPane(tab.getAttribute("data-shows") ?? ""));
find("#to-steps").addEventListener("click", () => showPane("steps"));
addEventListener("popstate", () => draw(history.state?.inside ? "form" : "steps"));
draw(history.state?.inside ? "form" : "steps");
