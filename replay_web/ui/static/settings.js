/** The settings of a device: appearance, the reading aid and large print, which a first visit is offered. */
import { find } from "./dom.js";

const YEAR_SECONDS = 31536000;

const root = document.documentElement;

/**
 * Kept in a cookie, so that the next page comes from the server already right.
 * @param {"theme" | "aid" | "large"} name
 * @param {string} value
 */
function keep(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=${value ? YEAR_SECONDS : 0}; samesite=lax`;
}

/**
 * @param {"theme" | "aid"} name
 * @param {string} value
 */
function choose(name, value) {
  keep(name, value);
  if (value) root.dataset[name] = value;
  else delete root.dataset[name];
}

/** @param {boolean} large */
function chooseLargePrint(large) {
  keep("large", large ? "on" : "off");
  root.toggleAttribute("data-large", large);
  find("#settings [name=large]", HTMLInputElement).checked = large;
  document.querySelector(".large-offer")?.remove();
  find(".masthead").classList.remove("offering");
  // For whatever fits itself to the window.
  dispatchEvent(new Event("resize"));
}

export function watchSettings() {
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    if (target.name === "theme") choose("theme", target.value);
    if (target.name === "aid") choose("aid", target.checked ? "on" : "");
    if (target.name === "large") chooseLargePrint(target.checked);
  });

  const offer = document.querySelector(".large-offer");
  // To go on without answering is to decline. A page that has no room for the offer leaves it to the next.
  if (offer?.clientHeight) {
    keep("large", "off");
    // So does a page that scrolls past it by itself, as a shared review does.
    const unseen = () => keep("large", "");
    const seen = () => removeEventListener("scroll", unseen);
    addEventListener("scroll", unseen, { once: true });
    for (const type of ["pointerdown", "wheel", "keydown", "click"]) addEventListener(type, seen, true);
  }
  for (const button of offer?.querySelectorAll("button") ?? []) {
    button.addEventListener("click", () => chooseLargePrint(button.value === "on"));
  }
}
