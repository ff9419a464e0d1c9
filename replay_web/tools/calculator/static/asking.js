/** A part of the page that shows the answer to one question, and only ever to the latest. */
import { ApiError } from "../../../ui/static/api.js";
import { el, fill } from "../../../ui/static/dom.js";
import { PATIENCE_MS, progress } from "../../../ui/static/progress.js";
import { t } from "../../../ui/static/words.js";

/**
 * @param {HTMLElement} place Where slow work and errors are shown.
 * @param {string} doing
 * @param {() => void} [onslow] Hears that the old answer has made way for the progress display.
 */
export function asker(place, doing, onslow) {
  let asked = 0;
  let timer = 0;

  function cancel() {
    asked++;
    clearTimeout(timer);
    place.removeAttribute("aria-busy");
  }

  /**
   * @template Found
   * @param {() => Promise<Found>} request
   * @param {(found: Found) => void} onanswer
   * @param {(message: string) => void} [onerror] Called once the error is shown.
   */
  async function ask(request, onanswer, onerror) {
    cancel();
    const mine = asked;
    place.setAttribute("aria-busy", "true");
    timer = setTimeout(() => {
      fill(place, progress(doing).element);
      onslow?.();
    }, PATIENCE_MS);
    try {
      const found = await request();
      if (mine !== asked) return;
      cancel();
      onanswer(found);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mine !== asked) return;
      cancel();
      fill(place, errorNotice(error.message, error.mayPass && (() => ask(request, onanswer, onerror))));
      onerror?.(error.message);
    }
  }

  return {
    ask,
    /** Forget the question, and show something else. @param {HTMLElement} [content] */
    drop(content) {
      cancel();
      fill(place, content);
    },
  };
}

/** @param {string} message @param {false | (() => void)} [retry] */
export function errorNotice(message, retry) {
  const again = retry && el("button", { class: "button", type: "button", onclick: retry }, t("Try again"));
  return el("div", { class: "notice bad row spread", role: "alert" }, message, again);
}

/**
 * A field's whole number: null if it is empty, and NaN if it holds anything else.
 * @param {HTMLInputElement} field
 */
export function numberIn(field) {
  const text = field.value.normalize("NFKC").trim();
  return !text ? null : /^\d{1,4}$/.test(text) ? Number(text) : NaN;
}

/** Scroll to an error, unless the user is busy elsewhere on the page. @param {HTMLElement} part @param {HTMLElement} place */
export function reveal(part, place) {
  if (part.contains(document.activeElement)) place.scrollIntoView({ block: "nearest" });
}
