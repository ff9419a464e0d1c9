/** The lesson being edited, its open step and its history. A lesson is replaced, never changed. */
import { merge, same } from "./merge.js";

/** @typedef {import("./types.js").Lesson} Lesson */
/** @typedef {import("./types.js").Step} Step */
/** @typedef {{lesson: Lesson, open: string | null}} Moment */

const UNDO_DEPTH = 200;
// Typing is undone a burst at a time.
const BURST_MS = 1500;

export class Draft {
  /** @type {Moment[]} */
  past = [];
  /** @type {Moment[]} */
  future = [];
  /** The id of the open step, or null for the lesson's own settings. @type {string | null} */
  open = null;
  /** Whether to offer both languages, although the lesson has text in only one. */
  bilingual = false;
  /** @type {((redraw: boolean) => void)[]} */
  #listeners = [];
  /** @type {{field?: unknown, at: number}} */
  #burst = { at: 0 };

  /**
   * @param {string} id
   * @param {Lesson} lesson
   * @param {import("./types.js").Catalogue} catalogue
   */
  constructor(id, lesson, catalogue) {
    /** Under /api/v1. */
    this.path = `/drafts/${id}`;
    this.lesson = lesson;
    this.catalogue = catalogue;
    this.limits = catalogue.limits;
  }

  get step() {
    return this.lesson.steps.find((step) => step.id === this.open);
  }

  /** @param {(redraw: boolean) => void} listener `redraw` is false if the form already shows the change. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {string | null} id */
  show(id) {
    this.open = id;
    this.#tell(true);
  }

  /**
   * @param {(lesson: Lesson) => void} alter Changes a copy.
   * @param {{open?: string | null, field?: unknown}} [options] `field` is the control being typed in.
   */
  change(alter, { open = this.open, field } = {}) {
    const lesson = structuredClone(this.lesson);
    alter(lesson);
    if (same(lesson, this.lesson)) return;
    const continues = field && field === this.#burst.field && Date.now() - this.#burst.at < BURST_MS;
    if (!continues) this.past = [...this.past.slice(1 - UNDO_DEPTH), this.#now()];
    this.future = [];
    this.#burst = { field, at: Date.now() };
    Object.assign(this, { lesson, open });
    this.#tell(!field);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * Take in changes made elsewhere. The history gets them too, so that undo never reverts them.
   * @param {Lesson} base
   * @param {Lesson} theirs
   * @param {"ours" | "theirs"} winner
   */
  takeIn(base, theirs, winner) {
    for (const moment of [...this.past, ...this.future])
      moment.lesson = merge(base, moment.lesson, theirs, "theirs").lesson;
    this.lesson = merge(base, this.lesson, theirs, winner).lesson;
    this.#tell(true);
  }

  /**
   * @param {Moment[]} from
   * @param {Moment[]} to
   */
  #travel(from, to) {
    const moment = from.pop();
    if (!moment) return;
    to.push(this.#now());
    Object.assign(this, moment);
    this.#burst = { at: 0 };
    this.#tell(true);
  }

  #now() {
    return { lesson: this.lesson, open: this.open };
  }

  /** @param {boolean} redraw */
  #tell(redraw) {
    if (!this.step) this.open = null;
    for (const listener of this.#listeners) listener(redraw);
  }
}

/** A step's id, which no other tab will also choose. */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
