/** The table's page: it plays back what has happened, then offers the player's choices. */
import { find } from "../../../ui/static/dom.js";
import { toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { arranging, isUnsaved, resumeSaving, saveArrangement } from "./arrangement.js";
import { drawChoices, isPassingIdly } from "./choices.js";
import { clearAdvice, drawCount } from "./coaching.js";
import { connect, game } from "./connection.js";
import { drawResult } from "./result.js";
import "./gestures.js";
import * as hand from "./hand.js";
import { drawLobby } from "./lobby.js";
import { hearPhrases } from "./phrases.js";
import { announce, clearAnnouncements, drawBoard, fitTable } from "./table_board.js";
import { sound } from "./sounds.js";
import { drawTools } from "./tools.js";

/** @import { TablePosition, TableStep } from "openapi" */

/** @type {Record<string, number>} How long each kind of step stays before the next. */
const LINGER_MS = { deal: 300, ready: 350, draw: 350, discard: 650, win: 1400, exhausted: 1400 };
const CALL_MS = 850;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {TableStep[]} Steps that have arrived and are not yet shown. */
let backlog = [];
let playingBack = false;
let last = { version: -1, timeouts: Infinity, deciding: false };

connect((steps, reset) => {
  if (reset) {
    backlog = [];
    clearAnnouncements();
    stayAwake();
    resumeSaving();
  }
  for (const step of steps) {
    if (step.table && !document.hidden) backlog.push(step);
    else announce(step, false);
  }
  if (game.version !== last.version) clearAdvice();
  if (game.timeouts > last.timeouts) toast(t("Time ran out. After three timeouts a bot plays for you (托管)."));
  last = { ...last, version: game.version, timeouts: game.timeouts };
  if (playingBack) drawHand();
  else playBack();
  hearPhrases();
  // The cards that a take-back returns were not drawn.
  if (reset) hand.mark("drawn", []);
});

// A phone that locks its screen during the others' turns would be timed out.
function stayAwake() {
  if (!document.hidden && game?.timers && !game.result) navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);

async function playBack() {
  playingBack = true;
  for (let step; (step = backlog.shift());) {
    announce(step, true);
    if (!backlog.length && !game.result) break;
    drawTable(step.table ?? game, false);
    // Where clocks run, the playback must not use up the player's time.
    const hurry = game.timers && backlog.length ? 0.6 : 1;
    if (!reducedMotion.matches)
      await new Promise((done) => setTimeout(done, (LINGER_MS[step.type] ?? CALL_MS) * hurry));
  }
  playingBack = false;
  if (game.phase === "waiting") {
    showOnly(".lobby");
    drawLobby();
  } else if (game.result) {
    showOnly(".ending");
    drawResult(game.result);
  } else {
    // First, so that the hand is there before the page passes a 请统 by itself.
    if (game.seat !== null && !game.piles && !isUnsaved()) saveArrangement({ arrange: true });
    drawTable(game, true);
    drawCount();
  }
}

/** @param {string} shown */
function showOnly(shown) {
  for (const part of ["#laying", ".lobby", ".ending", ".live"]) find(part).hidden = part !== shown;
  document.body.classList.toggle("playing", shown === ".live");
}

/**
 * @param {TablePosition} position
 * @param {boolean} caughtUp False while earlier steps are still being played back.
 */
function drawTable(position, caughtUp) {
  showOnly(".live");
  find(".live").classList.toggle("watching", game.seat === null);
  drawBoard(position);
  drawHand();
  drawChoices(caughtUp);
  drawTools(caughtUp);
  fitTable();
  const deciding = caughtUp && game.actions.length > 0 && !isPassingIdly();
  if (deciding && !last.deciding) sound("turn");
  last.deciding = deciding;
}

function drawHand() {
  const withheld = backlog.flatMap((step) => (step.type === "draw" ? step.cards : []));
  if (game.piles && !isUnsaved()) hand.show(game.piles, withheld);
}

arranging.addEventListener("saved", drawHand);
