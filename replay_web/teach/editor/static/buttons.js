/** Making buttons, and enabling those that a template rendered. */
import { el, find, icon } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";

/**
 * Enable a template's button and set what a click does. It is rendered disabled, so that no click is lost while scripts load.
 * @param {string | Element} which
 * @param {() => unknown} work
 */
export function enableButton(which, work) {
  const element = typeof which === "string" ? find(which) : which;
  element.removeAttribute("disabled");
  element.addEventListener("click", () => attempt(element, async () => work()));
}

/**
 * @param {string} symbol
 * @param {string} label
 * @param {(event: {currentTarget: HTMLElement}) => unknown} onclick
 * @param {{bare?: boolean, disabled?: boolean, repeats?: boolean, class?: string}} [options]
 *   `bare` shows the symbol alone. One that `repeats` is meant to be tapped again and again.
 */
export function button(
  symbol,
  label,
  onclick,
  { bare = false, disabled = false, repeats = false, class: classes = "" } = {},
) {
  const named = bare ? { "aria-label": label, title: label } : {};
  const attributes = {
    class: `button ${bare ? "quiet square" : ""} ${classes}`,
    type: "button",
    disabled,
    "data-repeats": repeats,
    onclick,
    ...named,
  };
  return el("button", attributes, icon(symbol), !bare && label);
}
