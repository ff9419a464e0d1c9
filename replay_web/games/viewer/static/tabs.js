/** The side panel's tabs. */
import { el, find } from "../../../ui/static/dom.js";
import { go, place } from "./replay.js";

/** @type {Map<string, {tab: HTMLElement, panel: HTMLElement}>} */
const tabs = new Map();

/**
 * Add a tab to the side panel. `place.tab` tells when it is the open one.
 * @param {string} name
 * @param {string} label One short word.
 * @param {HTMLElement} content It may be marked `hidden` until now.
 */
export function addTab(name, label, content) {
  const panel = el(
    "div",
    { id: `panel-${name}`, role: "tabpanel", "aria-labelledby": `tab-${name}`, tabindex: 0, hidden: true },
    content,
  );
  const attributes = {
    id: `tab-${name}`,
    type: "button",
    role: "tab",
    "aria-controls": panel.id,
    "aria-selected": "false",
  };
  const tab = el("button", { ...attributes, onclick: () => showTab(name) }, label);
  content.hidden = false;
  tabs.set(name, { tab, panel });
  find(".viewer-tabs").append(tab);
  find(".viewer-panels").append(panel);
  if (!place.tab) showTab(name);
}

/** @param {string} name */
export function showTab(name) {
  for (const [each, { tab, panel }] of tabs) {
    tab.setAttribute("aria-selected", String(each === name));
    panel.hidden = each !== name;
  }
  go({ tab: name });
}
