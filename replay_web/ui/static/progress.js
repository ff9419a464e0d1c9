/** How every page shows slow work: a spinner, words that say what is going on, and a bar where the share is known. */
import { el, fill, find } from "./dom.js";
import { t } from "./words.js";

/** Work that ends sooner than this shows nothing, so that quick answers do not flicker. */
export const PATIENCE_MS = 500;

/** @typedef {{element: HTMLElement, show: (text: string, share?: number) => void}} Progress */

/**
 * A display to put in a page. `show` changes its words, and its bar if it is given a share from 0 to 1.
 * @param {string} text
 * @param {number} [share]
 * @returns {Progress}
 */
export function progress(text, share) {
  const [words, bar] = [el("p", { class: "loading" }), el("progress")];
  /** @type {Progress["show"]} */
  const show = (text, share) => {
    if (words.textContent !== text) fill(words, text);
    bar.setAttribute("aria-label", text);
    bar.hidden = share === undefined;
    bar.value = share ?? 0;
  };
  show(text, share);
  return { element: el("div", { class: "progress" }, words, bar), show };
}

/**
 * Put a note among the toasts, which screen readers announce.
 * @param {HTMLElement} note
 */
export function float(note) {
  const shelf = find(".toasts");
  // Nothing outside a modal dialog can be seen or pressed, so the toasts go inside it.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(shelf);
  shelf.append(note);
}

/** @typedef {{control: Element | null, doing?: string, watched: boolean}} Errand */

/** What the user has asked for and is waiting on, the latest last. @type {Errand[]} */
const errands = [];

/**
 * Run `work`, and show any request of its that is slow. The time that it spends asking the user shows nothing.
 * @template Result
 * @param {Element | null} control
 * @param {string | undefined} doing
 * @param {() => Promise<Result>} work
 */
export async function runErrand(control, doing, work) {
  const errand = { control, doing, watched: false };
  errands.push(errand);
  try {
    return await work();
  } finally {
    errands.splice(errands.indexOf(errand), 1);
  }
}

/**
 * For `api`, as it starts a request. One that nobody is waiting on, such as a poll, shows nothing.
 * @returns {{sent: (bytes: number, total: number) => void, end: () => void} | undefined}
 */
export function watchRequest() {
  const errand = errands[errands.length - 1];
  if (!errand || errand.watched) return undefined;
  errand.watched = true;
  const { control, doing } = errand;
  const button = control?.matches(".button") ? control : null;
  // A download may have set it spinning already, and will stop it.
  const spinner = button?.classList.contains("loading") ? null : button;
  const text = doing ?? t("Working…");
  const note = progress(text);
  let hasNews = Boolean(doing);
  const timer = setTimeout(() => {
    if (!errands.includes(errand)) return;
    spinner?.classList.add("loading");
    if (hasNews || !button?.getClientRects().length) float(note.element);
  }, PATIENCE_MS);
  return {
    sent(bytes, total) {
      hasNews = true;
      if (bytes >= total) return note.show(text);
      const [n, all] = [bytes, total].map((size) => (size / 2 ** 20).toFixed(1));
      return note.show(t("Sending: {n} of {total} MB", { n, total: all }), bytes / total);
    },
    end() {
      errand.watched = false;
      clearTimeout(timer);
      spinner?.classList.remove("loading");
      note.element.remove();
    },
  };
}
