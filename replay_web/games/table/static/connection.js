/** Talking to the server about this table: hearing its news, and changes that are sent one at a time. */
import { api, ApiError } from "../../../ui/static/api.js";
import { find, pageData } from "../../../ui/static/dom.js";
import { News } from "../../../ui/static/news.js";
import { goTo } from "../../../ui/static/taps.js";
import { toast } from "../../../ui/static/ui.js";

/** @import { SeatChange, StandInRequest, TableMove, TablePage, TablePhrase } from "openapi" */
/** @import { TableStep, TableTakeBack, TableView } from "openapi" */

/** @type {TablePage} */
export const page = pageData("about");

const FAST_POLL_MS = 600;
const SLOW_POLL_MS = 3000;
const TIMEOUT_MS = 8000;

/** @type {TableView} The latest view from the server. */
export let game;
/** When `game` arrived, by this browser's clock. Its seconds count from then. */
export let receivedAt = 0;
/** @type {(steps: TableStep[], reset: boolean) => void} */
let listener;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let timer = 0;
/** The stream's version when the table was last fetched. */
let fetchedFor = 0;
/** @type {AbortController | undefined} The latest fetch of the table, while it is on its way. */
let fetching;
/** @type {News | undefined} */
let news;
const notice = find(".connection");

/** Whether the last request was answered. */
export const isConnected = () => Boolean(notice.hidden);

/** Whether more than one seat is for a person. */
export const amongFriends = () => game.players.filter((player) => !player.bot).length > 1;

/**
 * Start following the table.
 * @param {(steps: TableStep[], reset: boolean) => void} onChange Called with each new view's new steps.
 *   `reset` is true for the first view and after a take-back.
 */
export function connect(onChange) {
  listener = onChange;
  // After the changes that are on their way, whose answers may bring that very news.
  news = new News("GET /tables/{table_id}/stream", { table_id: page.id }, () => queue.then(schedule), takePushed);
  poll();
  addEventListener("online", poll);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
}

/**
 * @param {TableMove} body
 * @param {string} [expected]
 */
export const sendMove = (body, expected) =>
  send((at) => api("POST /tables/{table_id}/actions", { ...at, body }), expected);

/**
 * @param {SeatChange} body
 * @param {string} [expected]
 */
export const changeSeat = (body, expected) =>
  send((at) => api("PATCH /tables/{table_id}/seat", { ...at, body }), expected);

/** @param {StandInRequest} body */
export const requestStandIn = (body) => send((at) => api("POST /tables/{table_id}/stand-in", { ...at, body }));

/** @param {TableTakeBack} body */
export const takeBack = (body) => send((at) => api("POST /tables/{table_id}/take-back", { ...at, body }));

/** @param {TablePhrase} body */
export const sayPhrase = (body) => send((at) => api("POST /tables/{table_id}/say", { ...at, body }));

export const rejoin = () => send((at) => api("POST /tables/{table_id}/join", { ...at, body: {} }));

export const leaveTable = () => send((at) => api("POST /tables/{table_id}/leave", at));

/**
 * Send a change once the earlier ones have been answered. A refusal is shown, and gives undefined.
 * @param {(at: {table_id: string, query: {since: number}}) => Promise<TableView>} call
 * @param {string} [expected] The code of a refusal that is not shown.
 * @returns {Promise<TableView | undefined>}
 */
function send(call, expected) {
  const sent = queue.then(async () => {
    try {
      return await receive(call({ table_id: page.id, query: { since: game.step } }));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 404 && page.back) leavePage();
      else if (error.code !== expected) toast(error.message, { bad: true });
      return undefined;
    } finally {
      schedule();
    }
  });
  queue = sent.catch(() => {});
  return sent;
}

/** The table is no longer the visitor's. A set deal's page then says where it has gone. */
const leavePage = () => goTo(page.back ? location.pathname + location.search : "/play", { replace: true });

async function poll() {
  clearTimeout(timer);
  fetchedFor = news?.version ?? 0;
  const mine = (fetching = new AbortController());
  try {
    // After news there is no need to ask whether there is any.
    const known = game && fetchedFor <= game.revision ? { revision: game.revision } : {};
    const query = game ? { ...known, since: game.step } : {};
    await receive(api("GET /tables/{table_id}", { table_id: page.id, query, signal: mine.signal }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) return leavePage();
  } finally {
    // If it was given up, it must not keep one of the browser's six connections.
    mine.abort();
    if (fetching === mine) fetching = undefined;
  }
  schedule();
}

/** Fetch the stream's news. Without one, poll: soon while others may move, and slowly while only this player can. */
function schedule() {
  clearTimeout(timer);
  if (fetching) return;
  const alone = game && !amongFriends();
  if (game?.result && alone) return news?.close();
  if (news?.open && game && isConnected()) {
    const { version = 0 } = news;
    if (version > game.revision) timer = setTimeout(poll, version === fetchedFor ? FAST_POLL_MS : 0);
    return;
  }
  const mine = game?.actions.length && game.phase !== "claim" && !game.players[game.seat ?? 0].trustee;
  const idle = document.hidden || game?.result || mine || (alone && game.actions.length && game.phase === "claim");
  const left = game?.clock ? receivedAt + game.clock.left * 1000 - Date.now() : SLOW_POLL_MS;
  // A move whose reply was lost may have been made, and the player must see that before trying again.
  const unsure = !isConnected() && !document.hidden;
  timer = setTimeout(poll, idle && !unsure ? Math.min(SLOW_POLL_MS, Math.max(left, FAST_POLL_MS)) : FAST_POLL_MS);
}

/**
 * Wait for a request's view, and show or hide the notice of a lost connection.
 * @param {Promise<TableView | null>} request
 */
async function receive(request) {
  // A request that a sleeping phone left hanging must not hold up the rest.
  /** @type {Promise<false>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, false));
  try {
    const answer = await Promise.race([request, timeout]);
    if (answer) update(answer);
    showConnection(answer !== false);
    return answer || undefined;
  } catch (error) {
    showConnection(!(error instanceof ApiError && (error.status === 0 || error.status >= 500)));
    throw error;
  }
}

/** @param {boolean} connected The table is drawn again, since it shows no clock while its state is unknown. */
function showConnection(connected) {
  if (connected === isConnected()) return;
  notice.hidden = connected;
  if (game) listener([], false);
}

/**
 * Show a pushed view, unless its history leaves a gap, as after another device's requests. Then it is fetched.
 * @param {TableView} view
 */
async function takePushed(view) {
  await queue;
  if (game && view.step - view.history.length <= game.step) update(view);
}

/** @param {TableView} view */
function update(view) {
  const known = game;
  if (known && view.revision <= known.revision) return;
  game = view;
  receivedAt = Date.now();
  const added = view.step - (known?.step ?? 0);
  listener(added > 0 ? view.history.slice(-added) : [], !known || added < 0);
}
