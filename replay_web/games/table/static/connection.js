/** The line to the server: polls, and requests that go one after another. */
import { oldApi, ApiError } from "../../../ui/static/api.js";
import { find, pageData } from "../../../ui/static/dom.js";
import { toast } from "../../../ui/static/ui.js";

/**
 * @typedef {{type: string, seat: number, card?: string, cards?: string[], hu?: number}} Action
 * @typedef {{count: number, melds: import("../../../ui/static/board.js").Meld[], discards: string[]}} Laid
 * @typedef {{phase: string, turn: number, wall: number, offered: string | null, seats: Laid[]}} Position
 * @typedef {{type: string, seat: number | null, cards: string[], taken_from: number | null, text: string, table?: Position}} Step
 * @typedef {{name: string, bot: string | null, free: boolean, ready: boolean, gone: boolean, trustee: boolean, absent_in: number | null}} Player
 * @typedef {{game: number, games: number | null, payments: number[][], totals: number[], next: string | null}} Match
 * @typedef {import("../../../ui/static/score.js").Annotated} Annotated
 * @typedef {{discard: string | null, waits: {card: string, left: number, hu: number}[]}} Ready
 * @typedef {{count: Annotated, distance: number | null, ready: Ready[]}} Live
 * @typedef {{text: string, name?: string, action?: Action}} Advice
 */
/**
 * @typedef {object} Own
 * @property {string | null} code
 * @property {number | null} seat
 * @property {number} version
 * @property {number} revision
 * @property {string[][] | null} piles
 * @property {Action[]} actions
 * @property {string | null} record
 * @property {number} step
 * @property {Step[]} history
 * @property {number} dealer
 * @property {string} rules_text
 * @property {Player[]} players
 * @property {boolean} timers
 * @property {{seat: number, left: number, limit: number} | null} clock
 * @property {number} timeouts
 * @property {Match | null} match
 * @property {{take_back: boolean, live: Live | null} | null} help
 * @property {{winner: number | null, fed_by: number | null, score: Annotated | null, seed: number | null, board: import("../../../ui/static/board.js").Board} | null} result
 * @property {Advice} [warning]
 * @property {number} received When it came, by this browser's clock.
 */
/** @typedef {Position & Own} Game */

/** @type {{id: string, heights: number[], back: string | null, bots: Record<string, string>}} */
export const about = pageData("about");
export const path = `/tables/${about.id}`;

const BRISK_MS = 600;
const IDLE_MS = 3000;
const PATIENCE_MS = 8000;

/** @type {Game} The latest that the server has said. */
export let game;
/** @type {(steps: Step[], fresh: boolean) => void} */
let listener;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let timer = 0;

/** @param {(steps: Step[], fresh: boolean) => void} onNews Hears the new steps; with `fresh`, all of them. */
export function connect(onNews) {
  listener = onNews;
  poll();
  addEventListener("online", poll);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
}

/**
 * Send a change, after those sent before it. Refusals are shown, and give undefined.
 * @param {"POST" | "PATCH"} method
 * @param {string} route
 * @param {object} body
 * @param {string} [expected] The code of a refusal that is not worth telling.
 * @returns {Promise<Game | undefined>}
 */
export function send(method, route, body, expected) {
  const sent = queue.then(async () => {
    try {
      return await request(method, `${path}/${route}?since=${game.step}`, body);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== expected) toast(error.message, { bad: true });
      return undefined;
    } finally {
      schedule();
    }
  });
  queue = sent.catch(() => {});
  return sent;
}

async function poll() {
  clearTimeout(timer);
  try {
    await request("GET", game ? `${path}?revision=${game.revision}&since=${game.step}` : path);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) return location.replace("/play");
  }
  schedule();
}

function schedule() {
  clearTimeout(timer);
  const alone = game?.players.filter((player) => !player.bot).length === 1;
  if (game?.result && alone) return;
  const mine = game?.actions.length && game.phase !== "claim" && !game.players[game.seat ?? 0].trustee;
  const idle = document.hidden || game?.result || mine || (alone && game.actions.length && game.phase === "claim");
  const left = game?.clock ? game.received + game.clock.left * 1000 - Date.now() : IDLE_MS;
  timer = setTimeout(poll, idle ? Math.min(IDLE_MS, Math.max(left, BRISK_MS)) : BRISK_MS);
}

/**
 * @param {"GET" | "POST" | "PATCH"} method
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<Game | undefined>}
 */
async function request(method, url, body) {
  const notice = find(".connection");
  // A request that a sleeping phone left hanging must not hold up the rest.
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  try {
    const answer = await Promise.race([oldApi(method, url, body), silence]);
    notice.hidden = answer !== false;
    if (answer) hear(answer);
    return answer || undefined;
  } catch (error) {
    notice.hidden = !(error instanceof ApiError && (error.status === 0 || error.status >= 500));
    throw error;
  }
}

/** @param {Game} news */
function hear(news) {
  const known = game;
  if (known && news.revision <= known.revision) return;
  game = { ...news, received: Date.now() };
  const added = news.step - (known?.step ?? 0);
  listener(added > 0 ? news.history.slice(-added) : [], !known || added < 0);
}
