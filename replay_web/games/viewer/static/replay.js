/**
 * The viewer's state. A plug-in imports this from a script in its `slots/viewer_head.html`.
 * A step is an event's number: the board at step N shows the table after event N, so the
 * decision written as event N is faced at step N - 1.
 */
import { pageData } from "../../../ui/static/dom.js";

export { addTab, showTab } from "./tabs.js";

/** @import { BoardEvent, Timeline, ViewedGame } from "openapi" */
/** @import { DrawOptions } from "../../../ui/static/board.js" */
/**
 * @typedef {object} Place Where the viewer is in the game, and how it is being watched.
 * @property {number} step
 * @property {number} seat The one watched, which is drawn nearest.
 * @property {boolean} open Whether the other hands are shown.
 * @property {string | null} tab The side panel's open tab.
 * @property {boolean} ended Whether the last step has been reached. Show no result before it is.
 * @property {boolean} asking Whether the watcher is being asked about the next event, so nothing may reveal it.
 * @property {boolean} reviewed Whether the review has been asked for. While its tab is open, links lead to it.
 * @typedef {{label: string, tone?: string}} StepMark `tone` is good, warn, bad or info.
 */

/** @type {ViewedGame} */
export const game = pageData("game");
/** @type {Timeline} */
export const timeline = pageData("timeline");
export const lastStep = timeline.steps.length - 1;

const query = new URLSearchParams(location.search);
/** @type {(name: string, most: number) => number | null} */
const queryNumber = (name, most) =>
  /^\d+$/.test(query.get(name) ?? "") ? Math.min(Number(query.get(name)), most) : null;
const lastSeat = timeline.names.length - 1;
const firstSeat = queryNumber("seat", lastSeat) ?? queryNumber("review", lastSeat) ?? game.seat;
/** @param {number} seat Whether its dealt hand is known, as every seat's is unless the game was noted. */
const isKnown = (seat) => !timeline.seats[timeline.steps[0].seats[seat][1]].unknown;
const knownSeat = [timeline.dealer, ...timeline.names.keys()].find(isKnown);
const firstStep = queryNumber("step", lastStep) ?? Math.min(game.fork?.event ?? 0, lastStep);

/** @type {Readonly<Place>} Where the viewer is now. Change it with `go`. */
export let place = {
  step: firstStep,
  seat: firstSeat ?? knownSeat ?? timeline.dealer,
  open: query.has("open") ? query.get("open") === "1" : firstSeat === null,
  tab: null,
  ended: firstStep === lastStep,
  asking: false,
  reviewed: false,
};

/** @type {Map<string, DrawOptions>} */
const decorations = new Map();
/** @type {Map<string, Record<number, StepMark>>} */
const stepMarks = new Map();
const emitter = new EventTarget();

/**
 * Change any of the step, the watched seat, whether hands are open, and `asking`.
 * @param {Partial<Place>} changes
 */
export function go(changes) {
  const step = Math.max(0, Math.min(changes.step ?? place.step, lastStep));
  const next = { ...place, ...changes, step, ended: place.ended || step === lastStep };
  if (JSON.stringify(next) === JSON.stringify(place)) return;
  place = next;
  emitter.dispatchEvent(new Event("place"));
}

/** @param {(place: Readonly<Place>) => void} listener Called now, and after every change. */
export function onChange(listener) {
  emitter.addEventListener("place", () => listener(place));
  listener(place);
}

/**
 * Put bars, labels or light on the cards, or make the watched hand tappable, until called again.
 * @param {string} owner The plug-in's name. A later call with the same name replaces this one.
 * @param {DrawOptions | null} options
 */
export function decorate(owner, options) {
  if (!decorations.delete(owner) && !options) return;
  if (options) decorations.set(owner, options);
  emitter.dispatchEvent(new Event("decorated"));
}

/**
 * Put badges on events in the list and ticks on the scrubber, until called again.
 * @param {string} owner
 * @param {Record<number, StepMark>} marks By event.
 */
export function markSteps(owner, marks) {
  stepMarks.set(owner, marks);
  emitter.dispatchEvent(new Event("marked"));
}

/** @param {(options: DrawOptions) => void} listener Called with all decorations, the latest on top. */
export function onDecorated(listener) {
  const notify = () => listener(Object.assign({}, ...decorations.values()));
  emitter.addEventListener("decorated", notify);
  onChange(notify);
}

/** @param {(marksAt: (step: number) => StepMark[]) => void} listener */
export function onMarked(listener) {
  const notify = () => listener((step) => [...stepMarks.values()].flatMap((marks) => marks[step] ?? []));
  emitter.addEventListener("marked", notify);
  onChange(notify);
}

/**
 * Whether the watcher sees a seat's cards.
 * @param {number | null} seat
 */
export const sees = (seat) => place.open || seat === place.seat;

/**
 * What the watcher is told of an event: null for a pass that they could not know of.
 * @param {number} step
 */
export const toldAt = (step) => timeline.steps[step].told[Number(sees(timeline.steps[step].seat))];

/** The table as the watcher sees it now. */
export function boardNow() {
  const { turn, wall, winner, over, seats } = timeline.steps[place.step];
  const { names, bots, dealer, min_hu } = timeline;
  const { text, moved } = /** @type {BoardEvent} */ (toldAt(nearestTold(place.step, -1)));
  const shown = seats.map((looks, seat) => timeline.seats[looks[Number(sees(seat))]]);
  return {
    step: place.step,
    seat: place.seat,
    names,
    bots,
    dealer,
    min_hu,
    turn,
    wall,
    winner,
    over,
    text,
    moved,
    seats: shown,
  };
}

/**
 * The nearest step in a direction, this one included, that is not a pass hidden from the watcher.
 * @param {number} step
 * @param {number} direction 1 or -1.
 */
export function nearestTold(step, direction) {
  let at = Math.max(0, Math.min(step, lastStep));
  while (!toldAt(at) && timeline.steps[at + direction]) at += direction;
  return at;
}

/**
 * The path and query that open a step as it is being watched now.
 * @param {number} [step]
 */
export function linkTo(step = place.step) {
  const link = new URLSearchParams({ step: String(step), seat: String(place.seat) });
  if (place.open) link.set("open", "1");
  if (place.reviewed && place.tab === "review") link.set("review", String(place.seat));
  if (game.variation) link.set("variation", game.variation);
  return `/records/${game.id}?${link}`;
}
