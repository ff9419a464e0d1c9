/** How far the visitor's uploads have come, and then the report on them. The server keeps both. */
import { ApiError, api } from "../../../ui/static/api.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { News } from "../../../ui/static/news.js";
import { progress } from "../../../ui/static/progress.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt, openDialog } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";

/** @import { ImportProgress, UploadedRecord } from "openapi" */

const POLL_MS = 600;
const FAULTS_SHOWN = 200;
/** @type {ImportProgress} */
const NOTHING = {
  ...{ running: false, total: 0, added: 0, known: 0, refused: 0 },
  ...{ faulty: 0, faults: [], last_game: null, stopped: null },
};

const panel = find("#importing");
const display = progress("");
const advice = el("p", { class: "small muted", role: "status" });
/** The files that never reached the server. @type {UploadedRecord[]} */
const unsent = [];
/** Goes up whenever the panel is put to a new use, which ends any earlier polling. */
let turn = 0;

/** @type {(text: string, share: number | undefined, note: string) => void} */
function show(text, share, note) {
  display.show(text, share);
  if (advice.textContent !== note) fill(advice, note);
  if (!panel.hidden) return;
  fill(panel, display.element, advice);
  panel.hidden = false;
  panel.scrollIntoView({ block: "center" });
}

/**
 * @param {number} files
 * @param {number} share Of their bytes.
 */
export function showSending(files, share) {
  turn += 1;
  const note = t("Keep this page open until they are sent.");
  if (share < 1) show(plural("Sending {n} file…", "Sending {n} files…", files), share, note);
  else show(t("Unpacking the files…"), undefined, note);
}

/**
 * @param {string} file
 * @param {ApiError} error
 */
export function addRefusal(file, { code, message }) {
  unsent.push({ file, status: "refused", id: null, fault: { code, message, event: null } });
}

/** Show the import's progress until it ends, through any time for which the server is away, and then its report. */
export async function followImport() {
  const news = new News("GET /imports/stream", {});
  await showProgress(news).finally(() => news.close());
}

/** @param {News} news */
async function showProgress(news) {
  const mine = (turn += 1);
  for (;;) {
    /** @type {ImportProgress | ApiError} */
    const state = await api("GET /imports").catch((error) =>
      error instanceof ApiError ? error : Promise.reject(error),
    );
    if (turn !== mine) return;
    if (state instanceof ApiError) {
      news.repeat();
      if (unsent.length) showReport(NOTHING);
      show(t("Waiting for the server…"), undefined, state.message);
    } else if (state.running) {
      const n = state.added + state.known + state.refused;
      const note = t("You can leave this page. The import will go on.");
      show(t("Importing: {n} of {total}", { n, total: state.total }), n / state.total, note);
    } else {
      panel.hidden = true;
      if (state.total || unsent.length) showReport(state);
      return;
    }
    await news.next(POLL_MS);
  }
}

/** @param {ImportProgress} state */
function showReport(state) {
  const box = el("div", { class: "stack", role: "status" }, report(state, unsent.splice(0)));
  const dialog = openDialog(t("Upload records"), box);
  /** @param {string | null} next */
  const dismiss = async (next) => {
    if (state.total) await attempt(null, () => api("DELETE /imports"));
    if (next) goTo(next);
  };
  dialog.addEventListener("close", () => dismiss(state.added ? "/records?sort=added" : null));
  box.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    dismiss(event.target.href);
  });
}

/**
 * @param {ImportProgress} state
 * @param {UploadedRecord[]} lost
 */
function report(state, lost) {
  const { added, known, total, stopped } = state;
  const [refused, faulty] = [state.refused + lost.length, state.faulty + lost.length];
  const lines = [...lost, ...state.faults]
    .slice(0, FAULTS_SHOWN)
    .map(({ file, id, fault }) =>
      el(
        "li",
        { class: id ? "notice warn small" : "notice bad small" },
        el("b", {}, file),
        fault?.message,
        " ",
        id && el("a", { href: `/records/${id}` }, t("Watch it up to there")),
      ),
    );
  const only = total === 1 && !faulty && state.last_game;
  const reached = { n: added + known + state.refused, total, problem: stopped ?? "" };
  const counts = refused
    ? t("Added: {added}. Already in the library: {known}. Refused: {refused}.", { added, known, refused })
    : t("Added: {added}. Already in the library: {known}.", { added, known });
  return [
    el("p", {}, counts),
    stopped && el("p", { class: "notice bad" }, t("The import stopped at {n} of {total}. {problem}", reached)),
    lines.length > 0 && el("ul", { class: "upload-faults stack tight", tabindex: 0 }, lines),
    faulty > lines.length &&
      el("p", { class: "muted" }, t("Files with faults that are not listed: {n}.", { n: faulty - lines.length })),
    el(
      "div",
      { class: "row end" },
      el("button", { class: only ? "button" : "button primary", type: "button", "data-closes": true }, t("Close")),
      only && el("a", { class: "button primary", href: `/records/${only}` }, t("Watch the game")),
    ),
  ];
}
