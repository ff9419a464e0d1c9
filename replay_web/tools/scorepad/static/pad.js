/** A score pad's page: the totals, the next game, and every earlier game to correct. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, icon, pageData } from "../../../ui/static/dom.js";
import { goTo, reloadPage } from "../../../ui/static/taps.js";
import { attempt, confirmed, openDialog, shareBox, toast } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";
import { gameForm } from "./game_form.js";
import { readSetup, writeSetup } from "./setup.js";

/** @import { PadChange, PadLine, PadState, WrittenGame } from "openapi" */

const FOLLOW_MS = 5000;

/** @type {PadState} */
let pad = pageData("pad");
const pad_id = pad.id;

/** @param {Partial<PadChange>} change @param {PadState} [base] The pad as it was when the change was chosen. */
async function save(change, base = pad) {
  try {
    pad = await api("PUT /pads/{pad_id}", { pad_id, body: { ...base, ...change } });
  } catch (error) {
    if (error instanceof ApiError && error.status === 409) pad = await api("GET /pads/{pad_id}", { pad_id });
    throw error;
  } finally {
    draw();
  }
}

/** @param {WrittenGame[]} games @param {string} done */
async function saveGames(games, done) {
  const before = pad.games;
  await save({ games });
  const after = pad;
  const run = () => attempt(null, () => save({ games: before }, after));
  for (const earlier of document.querySelectorAll(".toast")) earlier.remove();
  toast(done, { action: { label: t("Undo"), run } });
}

/** @param {number} points */
const withMinus = (points) => String(points).replace("-", "−");

function draw() {
  fill(find("#title"), pad.title || t("Score pad"));
  fill(find("#totals"), pad.players.map(total));
  if (pad.mine) fill(find("#next h2"), t("Game {n}", { n: pad.games.length + 1 }));
  if (!pad.games.length)
    return fill(find("#games"), el("p", { class: "muted center" }, t("No game has been written down yet.")));
  const names = pad.players.map((name) => el("th", { scope: "col" }, el("span", { class: "pad-name" }, name)));
  const fix = pad.mine && el("th", {}, el("span", { class: "visually-hidden" }, t("Corrections")));
  const head = el("tr", {}, el("th", { scope: "col" }, t("No.")), names, fix);
  const rows = pad.lines.map(gameRow).reverse();
  fill(find("#games"), el("table", { class: "data pad-games" }, el("thead", {}, head), el("tbody", {}, rows)));
}

/** @param {string} name @param {number} seat */
function total(name, seat) {
  return el(
    "div",
    {},
    el("span", { class: "pad-name" }, name),
    el("b", {}, withMinus(pad.totals[seat])),
    el("span", { class: "muted small" }, plural("{n} game won", "{n} games won", pad.wins[seat])),
    seat === pad.next_dealer && el("span", { class: "badge warn" }, t("Deals next")),
  );
}

/** @param {PadLine} line @param {number} index */
function gameRow(line, index) {
  const game = pad.games[index];
  /** @param {number} change @param {number} seat */
  const cell = (change, seat) =>
    el(
      "td",
      { class: seat === game.winner && "won" },
      el("b", {}, change > 0 ? `+${change}` : change ? withMinus(change) : "·"),
      el(
        "small",
        {},
        [
          seat === line.dealer && t("dealer"),
          seat === game.winner && t("{hu} 胡", { hu: game.hu ?? 0 }),
          seat === game.fed_by && "点炮",
        ]
          .filter(Boolean)
          .join(" · "),
      ),
    );
  const label = t("Correct game {n}", { n: index + 1 });
  const fix = el(
    "button",
    { class: "button quiet square", "aria-label": label, onclick: () => correct(index, label) },
    icon("edit"),
  );
  const drawn = el("td", { colspan: pad.players.length, class: "muted" }, t("Drawn (黄庄)"));
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, index + 1),
    game.winner === null ? drawn : line.changes.map(cell),
    pad.mine && el("td", {}, fix),
  );
}

const mostHu = () => Number(find("#next").dataset.mostHu);

/** @param {number} index @param {string} title */
function correct(index, title) {
  /** @param {WrittenGame[]} instead @param {string} done */
  const replace = async (instead, done) => {
    const { version } = pad;
    try {
      await saveGames([...pad.games.slice(0, index), ...instead, ...pad.games.slice(index + 1)], done);
    } finally {
      // After a change from elsewhere, too, this may no longer be the game of that number.
      if (pad.version !== version) dialog.close();
    }
  };
  const onclick = () => attempt(remove, () => replace([], t("Game {n} is struck out.", { n: index + 1 })));
  const remove = el("button", { class: "button danger", type: "button", onclick }, icon("trash"), t("Strike out"));
  const buttons = [remove, el("button", { class: "button primary" }, t("Save"))];
  const corrected = t("Game {n} is corrected.", { n: index + 1 });
  const dialog = openDialog(
    title,
    gameForm(pad, pad.games[index], { mostHu: mostHu(), buttons, save: (game) => replace([game], corrected) }),
  );
}

/** @param {Partial<WrittenGame>} begun */
function offerNext(begun) {
  /** @param {WrittenGame} game */
  const add = async (game) => {
    await saveGames([...pad.games, game], t("Game {n} is written down.", { n: pad.games.length + 1 }));
    offerNext({});
    find("#next h2").focus({ preventScroll: true });
  };
  const buttons = [el("button", { class: "button primary large grow" }, t("Write it down"))];
  fill(find("#next"), el("h2", { tabindex: "-1" }), gameForm(pad, begun, { mostHu: mostHu(), buttons, save: add }));
  draw();
}

async function share() {
  if (!pad.shared) await save({ shared: true });
  const onclick = () => attempt(stop, () => save({ shared: false }).then(() => dialog.close()));
  const stop = el("button", { class: "button danger", onclick }, t("Stop sharing"));
  const about = el("p", {}, t("Anyone with this link sees the score as it changes. Only you can write on it."));
  const dialog = openDialog(t("Let the others follow"), about, shareBox(location.pathname), stop);
}

function letOwnerWrite() {
  const form = find("#setup", HTMLFormElement);
  const dialog = find("#setup-dialog", HTMLDialogElement);
  find("#open-setup").addEventListener("click", () => {
    writeSetup(form, pad);
    dialog.showModal();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(event.submitter, async () => {
      await save(readSetup(form));
      dialog.close();
      offerNext({});
    });
  });
  find("#delete").addEventListener("click", async () => {
    const title = t("Delete this score pad");
    if (!(await confirmed(title, t("All its games go with it, and cannot be brought back."), title))) return;
    attempt(find("#delete"), () => api("DELETE /pads/{pad_id}", { pad_id }).then(() => goTo("/calculator/pads")));
  });
  find("#share").addEventListener("click", () => attempt(find("#share"), share));
  // The calculator sends a count along, which a reload must not offer for the next game too.
  const counted = new URLSearchParams(location.search).get("hu");
  history.replaceState(null, "", location.pathname);
  offerNext({ hu: counted ? Number(counted) : null });
}

async function follow() {
  try {
    const now = document.hidden ? pad : await api("GET /pads/{pad_id}", { pad_id });
    if (now.version !== pad.version) {
      pad = now;
      draw();
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) return reloadPage();
  }
  setTimeout(follow, FOLLOW_MS);
}

if (pad.mine) letOwnerWrite();
else {
  draw();
  setTimeout(follow, FOLLOW_MS);
}
