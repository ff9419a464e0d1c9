/** A score pad's page: the totals, the next game, and every earlier game to correct. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, icon, pageData } from "../../../ui/static/dom.js";
import { localDate, pictureButton } from "../../../ui/static/pictures.js";
import { openSharing } from "../../../ui/static/sharing.js";
import { goTo, reloadPage } from "../../../ui/static/taps.js";
import { attempt, confirmed, openDialog, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { readCount } from "./count.js";
import { mindingResters, newDealingSince, withDealers } from "./dealers.js";
import { BLANK, openDraft, withCount } from "./draft.js";
import { gameForm } from "./game_form.js";
import { followPeople, readSetup, writeSetup } from "./setup.js";
import { drawSheet } from "./sheet.js";

/** @import { NotedEntry, PadChange, PadState, WrittenGame } from "openapi" */
/** @import { Entry } from "./draft.js" */

const FOLLOW_MS = 5000;

/** @type {PadState} */
let pad = pageData("pad");
const pad_id = pad.id;
const { draft, keep } = openDraft(pad_id);

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Whether the game in the form is on the pad already, as it is after a save whose reply was lost. */
const isWritten = () =>
  draft.sent?.games.some((game) => same(resultOf(game), resultOf(pad.games[draft.sent?.index ?? -1]))) ?? false;

/** A game without its dealer, whom the server keeps only if it was out of turn. @param {WrittenGame | undefined} game */
const resultOf = (game) => game && { ...game, dealer: undefined };

/** @param {PadState} now */
function show(now) {
  pad = now;
  if (isWritten()) keep({ next: BLANK, sent: undefined });
  drawSheet(pad, correct);
  offerNext();
}

/** @param {Partial<PadChange>} change @param {PadState} [base] The pad as it was when the change was chosen. */
async function save(change, base = pad) {
  try {
    show(await api("PUT /pads/{pad_id}", { pad_id, body: { ...base, ...change } }));
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    show(await api("GET /pads/{pad_id}", { pad_id }));
    // What changed the pad may have been this very change, sent before.
    if (!same({ ...pad, ...change }, pad)) throw error;
  }
}

/** @param {WrittenGame[]} games @param {string} done */
async function saveGames(games, done) {
  const before = pad.games;
  await save({ games });
  offerUndo(done, { games: before });
}

/** @param {string} done @param {Partial<PadChange>} back The change that takes back the last one. */
function offerUndo(done, back) {
  const after = pad;
  const run = () => attempt(null, () => save(back, after));
  for (const earlier of document.querySelectorAll(".toast")) earlier.remove();
  toast(done, { action: { label: t("Undo"), run } });
}

/** @type {(games: WrittenGame[], index: number, ...instead: WrittenGame[]) => WrittenGame[]} */
const replaced = (games, index, ...instead) => [...games.slice(0, index), ...instead, ...games.slice(index + 1)];

const mostHu = () => Number(find("#next").dataset.mostHu);

/** @param {number} index @param {Entry} [entry] */
function correct(index, entry = pad.games[index]) {
  const n = index + 1;
  /** @param {WrittenGame[]} instead @param {string} done */
  const replace = async (instead, done) => {
    const { version } = pad;
    try {
      await mindingResters(
        () => pad,
        pad.games.length - n,
        (games) => saveGames(replaced(games, index, ...instead), done),
      );
    } finally {
      // After a change from elsewhere, too, this may no longer be the game of that number.
      if (pad.version !== version) dialog.close();
    }
  };
  const onclick = () => attempt(remove, () => replace([], t("Game {n} is struck out.", { n })));
  const remove = el("button", { class: "button danger", type: "button", onclick }, icon("trash"), t("Strike out"));
  const games = JSON.stringify(pad.games);
  const form = gameForm(pad, entry, {
    game: String(n),
    mostHu: mostHu(),
    buttons: [remove, el("button", { class: "button primary" }, t("Save"))],
    changed: (now) => keep({ correction: { index, games, entry: now } }),
    save: (game) => replace([game], t("Game {n} is corrected.", { n })),
  });
  const dialog = openDialog(t("Correct game {n}", { n }), form);
  dialog.addEventListener("close", () => keep({ correction: undefined }));
}

/** @param {WrittenGame} game */
async function add(game) {
  const index = pad.games.length;
  const done = t("Game {n} is written down.", { n: index + 1 });
  keep({ sent: { index, games: [...(draft.sent?.index === index ? draft.sent.games : []), game] } });
  try {
    await saveGames([...pad.games, game], done);
  } catch (error) {
    if (draft.sent) throw error;
    // An earlier try had arrived, and since then either the form or the pad has been changed.
    await saveGames(replaced(pad.games, index, game), done);
  }
  find("#next h2").focus({ preventScroll: true });
}

function offerNext() {
  const form = gameForm(pad, draft.next, {
    game: "next",
    mostHu: mostHu(),
    buttons: [el("button", { class: "button primary large grow" }, t("Write it down"))],
    changed: (next) => keep({ next }),
    save: add,
  });
  fill(find("#next"), el("h2", { tabindex: "-1" }, t("Game {n}", { n: pad.games.length + 1 })), form);
}

/** Offer a game from the notebook as the next one, unless it is on the pad already. @param {NotedEntry} noted */
function offerNoted({ record, hu, winner, fed_by, dealer, doubts }) {
  const entry = { record, hu, fed_by, winner: winner ?? (hu === null ? null : undefined), dealer: dealer ?? undefined };
  const last = pad.games.at(-1);
  // Whoever keeps the score may have been quicker than whoever noted the game.
  const isLast = last && !last.record && last.winner === entry.winner && last.hu === hu && hu !== null;
  const index = pad.games.findIndex((game) => game.record === record);
  if (index >= 0) correct(index, entry);
  else {
    keep({ next: entry.dealer === pad.next_dealer ? { ...entry, dealer: undefined } : entry });
    offerNext();
    if (isLast) offerLast(record);
  }
  doubts.forEach((doubt) => toast(doubt, { bad: true }));
}

/** @param {string} record */
async function offerLast(record) {
  const n = pad.games.length;
  const text = t("Game {n} has the same winner and 胡. If it is the one that you noted, it gets the record.", { n });
  if (!(await confirmed(t("Is it on the pad already?"), text, t("It is game {n}", { n })))) return;
  attempt(null, async () => {
    await saveGames(replaced(pad.games, n - 1, { ...pad.games[n - 1], record }), t("Game {n} is corrected.", { n }));
    keep({ next: BLANK });
    offerNext();
  });
}

/** Go on where this tab stopped, with the count or the noted game that may have been sent along. */
function resume() {
  const { count, game } = readCount(location.search) ?? {};
  // A reload must not offer the count for another game too.
  history.replaceState(null, "", location.pathname);
  const begun = draft.correction;
  const outdated = begun && begun.games !== JSON.stringify(pad.games);
  keep({ correction: undefined });
  show(pad);
  /** @type {NotedEntry | null} */
  const noted = pageData("noted");
  if (noted) return offerNoted(noted);
  if (!count) return begun && !outdated ? correct(begun.index, begun.entry) : undefined;
  const index = game ? Number(game) - 1 : (begun?.index ?? NaN);
  const asked = Boolean(game);
  if (Number.isNaN(index)) {
    keep({ next: withCount(draft.next, count, asked) });
    return offerNext();
  }
  if (outdated || !pad.games[index])
    return toast(t("This score pad has changed meanwhile. Check it, then try again."), { bad: true });
  correct(index, withCount(begun?.index === index ? begun.entry : pad.games[index], count, asked));
}

function share() {
  openSharing(t("Let the others follow"), location.pathname, {
    isShared: () => pad.shared,
    whenShared: t("Anyone with this link sees the score as it changes. Only you can write on it."),
    whenPrivate: t("Only you can open this score pad."),
    setShared: (shared) => save({ shared }),
  });
}

/** @param {import("openapi").Sheet} setup @returns {Promise<boolean>} Whether it was saved. */
async function changeSetup(setup) {
  const before = pad;
  // Another first dealer is meant to move the dealers after them.
  const asks = pad.games.length > 1 && setup.dealing !== pad.dealing && setup.first_dealer === pad.first_dealer;
  const since = asks ? await newDealingSince() : "first";
  if (!since) return false;
  /** @param {WrittenGame[]} games */
  const saveWith = (games) => save({ ...setup, games });
  if (since === "next") await saveWith(withDealers(pad));
  else if (!(await mindingResters(() => pad, 0, saveWith))) return false;
  const back = Object.entries(before).filter(([name]) => name in setup || name === "games");
  if (!same(pad.totals, before.totals))
    offerUndo(t("Every game is counted afresh, and the totals have changed."), Object.fromEntries(back));
  return true;
}

function letOwnerWrite() {
  const form = find("#setup", HTMLFormElement);
  const dialog = find("#setup-dialog", HTMLDialogElement);
  followPeople(form);
  find("#open-setup").addEventListener("click", () => {
    writeSetup(form, pad);
    dialog.showModal();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(event.submitter, async () => {
      if (await changeSetup(readSetup(form))) dialog.close();
    });
  });
  find("#delete").addEventListener("click", async () => {
    const title = t("Delete this score pad");
    if (!(await confirmed(title, t("All its games go with it, and cannot be brought back."), title))) return;
    attempt(find("#delete"), () => api("DELETE /pads/{pad_id}", { pad_id }).then(() => goTo("/calculator/pads")));
  });
  find("#share").addEventListener("click", share);
  resume();
}

async function follow() {
  try {
    const now = document.hidden ? pad : await api("GET /pads/{pad_id}", { pad_id });
    if (now.version !== pad.version) {
      pad = now;
      drawSheet(pad);
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) return reloadPage();
  }
  setTimeout(follow, FOLLOW_MS);
}

const make = () => api("GET /pads/{pad_id}/picture", { pad_id, query: localDate() });
find(".pad-head").append(pictureButton(() => [{ label: t("The scores"), make }]));
if (pad.mine) letOwnerWrite();
else {
  drawSheet(pad);
  setTimeout(follow, FOLLOW_MS);
}
