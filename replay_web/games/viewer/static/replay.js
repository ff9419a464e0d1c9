/**
 * The viewer's state. A plug-in imports this from a script in its `slots/viewer_head.html`.
 * A step is an event's number: the board at step N shows the table after event N, so the
 * decision written as event N is faced at step N - 1.
 */
import { pageData } from "../../../ui/static/dom.js";

export { addTab, showTab } from "./tabs.js";

/**
 * @typedef {import("../../../ui/static/board.js").Board} Board
 * @typedef {import("../../../ui/static/board.js").DrawOptions} DrawOptions
 * @typedef {import("../../../ui/static/board.js").Seat & {score: import("../../../ui/static/score.js").Annotated | null}} ScoredSeat
 * @typedef {{text: string, moved: import("../../../ui/static/board.js").Moved | null}} Told
 * @typedef {object} Step Each pair is how a thing looks with its seat's cards hidden, then open.
 * @property {string} type
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {number} wall
 * @property {number | null} winner
 * @property {boolean} over
 * @property {(Told | null)[]} told
 * @property {number[][]} seats
 * @property {({hu: number, text: string} | null)[]} changes
 */
/**
 * @typedef {object} Place
 * @property {number} step
 * @property {number} seat The one watched, which is drawn nearest.
 * @property {boolean} open Whether the other hands are shown.
 * @property {string | null} tab The side panel's open tab.
 * @property {boolean} ended Whether the last step has been reached. Show no result before it is.
 * @property {boolean} asking Whether the watcher is being asked about the next event, so nothing may tell it.
 * @typedef {{label: string, tone?: string}} StepMark `tone` is good, warn, bad or info.
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string | null} title
 * @property {string} label The title, or else the players.
 * @property {boolean} own
 * @property {boolean} editable
 * @property {boolean} shared
 * @property {number | null} seat Where the owner played.
 * @property {string | null} variation null on the game's own line.
 * @property {{event: number, title: string} | null} fork Where the variation leaves the game.
 * @property {{id: string} | null} parent
 * @property {{id: string, label: string, at: string}[]} branches
 */

/** @type {Game} */
export const game = pageData("game");
/** @type {{names: string[], dealer: number, min_hu: number, seats: ScoredSeat[], steps: Step[]}} */
export const timeline = pageData("timeline");
export const lastStep = timeline.steps.length - 1;

const query = new URLSearchParams(location.search);
/** @type {(name: string, most: number) => number | null} */
const asked = (name, most) => (/^\d+$/.test(query.get(name) ?? "") ? Math.min(Number(query.get(name)), most) : null);
const firstSeat = asked("seat", 2) ?? asked("review", 2) ?? game.seat;
const firstStep = asked("step", lastStep) ?? Math.min(game.fork?.event ?? 0, lastStep);

/** @type {Readonly<Place>} Where the viewer is now. Change it with `go`. */
export let place = {
  step: firstStep,
  seat: firstSeat ?? timeline.dealer,
  open: query.has("open") ? query.get("open") === "1" : firstSeat === null,
  tab: null,
  ended: firstStep === lastStep,
  asking: false,
};

/** @type {Map<string, DrawOptions>} */
const decorations = new Map();
/** @type {Map<string, Record<number, StepMark>>} */
const stepMarks = new Map();
const news = new EventTarget();

/**
 * Change any of the step, the watched seat, whether hands are open, and `asking`.
 * @param {Partial<Place>} changes
 */
export function go(changes) {
  const step = Math.max(0, Math.min(changes.step ?? place.step, lastStep));
  const next = { ...place, ...changes, step, ended: place.ended || step === lastStep };
  if (JSON.stringify(next) === JSON.stringify(place)) return;
  place = next;
  news.dispatchEvent(new Event("place"));
}

/** @param {(place: Readonly<Place>) => void} listener Called now, and after every change. */
export function onChange(listener) {
  news.addEventListener("place", () => listener(place));
  listener(place);
}

/**
 * Put bars, labels or light on the cards, or make the watched hand tappable, until called again.
 * @param {string} owner Any name of the plug-in's own.
 * @param {DrawOptions | null} options
 */
export function decorate(owner, options) {
  if (!decorations.delete(owner) && !options) return;
  if (options) decorations.set(owner, options);
  news.dispatchEvent(new Event("decorated"));
}

/**
 * Put badges on events in the list and ticks on the scrubber, until called again.
 * @param {string} owner
 * @param {Record<number, StepMark>} marks By event.
 */
export function markSteps(owner, marks) {
  stepMarks.set(owner, marks);
  news.dispatchEvent(new Event("marked"));
}

/** @param {(options: DrawOptions) => void} listener Called with all decorations, the latest on top. */
export function onDecorated(listener) {
  const tell = () => listener(Object.assign({}, ...decorations.values()));
  news.addEventListener("decorated", tell);
  onChange(tell);
}

/** @param {(marksAt: (step: number) => StepMark[]) => void} listener */
export function onMarked(listener) {
  const tell = () => listener((step) => [...stepMarks.values()].flatMap((marks) => marks[step] ?? []));
  news.addEventListener("marked", tell);
  onChange(tell);
}

/** @param {number | null} seat Whether the watcher sees this seat's cards. */
export const sees = (seat) => place.open || seat === place.seat;

/** @param {number} step What the watcher is told of an event: null for a pass that they could not know of. */
export const toldAt = (step) => timeline.steps[step].told[Number(sees(timeline.steps[step].seat))];

/** The table as the watcher sees it now. */
export function boardNow() {
  const { turn, wall, winner, over, seats } = timeline.steps[place.step];
  const { names, dealer, min_hu } = timeline;
  const { text, moved } = /** @type {Told} */ (toldAt(nearestTold(place.step, -1)));
  const shown = seats.map((looks, seat) => timeline.seats[looks[Number(sees(seat))]]);
  return {
    step: place.step,
    seat: place.seat,
    names,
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
 * This step if the watcher is told of it, else the next such in a direction.
 * @param {number} step
 * @param {number} direction 1 or -1.
 */
export function nearestTold(step, direction) {
  let at = Math.max(0, Math.min(step, lastStep));
  while (!toldAt(at) && timeline.steps[at + direction]) at += direction;
  return at;
}

/** @param {number} [step] The path and query that open a step as it is being watched now. */
export function linkTo(step = place.step) {
  const link = new URLSearchParams({ step: String(step), seat: String(place.seat) });
  if (place.open) link.set("open", "1");
  if (game.variation) link.set("variation", game.variation);
  return `/records/${game.id}?${link}`;
}
