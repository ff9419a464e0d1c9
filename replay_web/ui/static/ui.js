/** Toasts, dialogs and busy buttons. */
import { ApiError } from "./api.js";
import { el, icon } from "./dom.js";
import { float, runErrand } from "./progress.js";
import { isLeaving, reloadPage } from "./taps.js";
import { t } from "./words.js";

/**
 * @param {string} text
 * @param {{bad?: boolean, long?: boolean, action?: {label: string, run: () => unknown}}} [options]
 */
export function toast(text, { bad = false, long = false, action } = {}) {
  const note = el("div", { class: bad ? "toast bad" : "toast" }, text);
  if (action) {
    const onclick = () => {
      note.remove();
      action.run();
    };
    note.append(el("button", { class: "button quiet", onclick }, action.label));
  }
  float(note);
  setTimeout(() => note.remove(), bad || long || action ? 9000 : 3500);
}

/**
 * Do what a button asks for: one press at a time, with a slow request shown, and any refusal as a toast.
 * @template Result
 * @param {Element | null} button
 * @param {() => Promise<Result>} work
 * @param {string} [doing] Words for work that is known to be slow. Without them the button only spins.
 * @returns {Promise<Result | undefined>} undefined if it was refused.
 */
export async function attempt(button, work, doing) {
  if (isLeaving() || button?.hasAttribute("aria-busy")) return undefined;
  button?.setAttribute("aria-busy", "true");
  try {
    return await runErrand(button, doing, work);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const action = error.code === "handed_on" ? { label: t("Reload"), run: reloadPage } : undefined;
    toast(error.message, { bad: true, action });
    return undefined;
  } finally {
    button?.removeAttribute("aria-busy");
  }
}

/**
 * Open a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
export function openDialog(title, ...content) {
  const close = { class: "button quiet square", "aria-label": t("Close"), onclick: () => dialog.close() };
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { "aria-label": title },
    el("div", { class: "dialog-head" }, el("h2", {}, title), el("button", close, icon("close"))),
    el("div", { class: "stack" }, content),
  );
  dialog.addEventListener("close", () => {
    document.body.append(...dialog.querySelectorAll(".toasts"));
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {string} yes The label of the button that goes ahead.
 * @param {HTMLElement | null} [picture] Shown under the text.
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, yes, picture) {
  const dialog = openDialog(title, el("p", {}, text), picture, answerForm(yes));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/**
 * Ask for one line of text.
 * @param {string} title
 * @param {string} value
 * @param {number} maxlength
 * @returns {Promise<string | null>} null if cancelled.
 */
export function askText(title, value, maxlength) {
  const input = el("input", { value, maxlength, "aria-label": title, autofocus: true });
  const dialog = openDialog(title, answerForm(t("Save"), input));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes" ? input.value : null));
  });
}

/**
 * @param {string} yes
 * @param {HTMLElement} [input]
 */
function answerForm(yes, input) {
  /** @param {{currentTarget: HTMLElement}} event */
  const onclick = (event) => event.currentTarget.closest("dialog")?.close();
  const cancel = el("button", { class: "button", type: "button", onclick }, t("Cancel"));
  const accept = el("button", { class: "button primary", value: "yes" }, yes);
  return el("form", { method: "dialog", class: "stack" }, input, el("div", { class: "row end" }, cancel, accept));
}

/**
 * A link in a field, with a button that copies it or says how to.
 * @param {string} link
 */
export function copyField(link) {
  const input = el("input", { class: "grow", readonly: true, value: link, "aria-label": t("Link") });
  const onclick = async () => {
    input.select();
    // iOS selects nothing in a read-only field without this.
    input.setSelectionRange(0, link.length);
    // The clipboard API is missing on plain HTTP, which is how a classroom is served, and WeChat may refuse it.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) toast(t("Link copied."));
    else
      toast(
        t("This browser does not let the page copy. Press and hold the link, or right-click it, and choose “Copy”."),
        { long: true },
      );
  };
  return el(
    "div",
    { class: "row" },
    input,
    el("button", { class: "button", type: "button", onclick }, icon("copy"), t("Copy")),
  );
}

/**
 * A link to hand on: its QR code, and the address with a button that copies it.
 * @param {string} path On this site, with any query or fragment.
 */
export function shareBox(path) {
  const url = new URL(path, document.documentElement.dataset.origin);
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  const src = `/qr.svg?${new URLSearchParams({ path })}`;
  return el(
    "div",
    { class: "stack" },
    el("div", { class: "center" }, el("img", { class: "qr", src, alt: t("QR code of the link") })),
    copyField(url.href),
    local &&
      el(
        "p",
        { class: "notice warn small" },
        t("This link opens only on this computer. To let phones in, start huapai with --host 0.0.0.0."),
      ),
  );
}
