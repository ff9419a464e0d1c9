/** The lesson being edited, its open step and its history. Each change makes a new lesson object. */
import { merge, deepEqual } from "./merge.js";

/** @typedef {import("./types.js").Lesson} Lesson */
/** @typedef {import("./types.js").Step} Step */
/** @typedef {{lesson: Lesson, open: string | null}} Snapshot */

const UNDO_DEPTH = 200;
// Keystrokes in one field that are closer together than this are undone as one change.
const BURST_MS = 1500;

/**
 * The server leaves out the newer rules at their defaults, and gives the oldest version that will do.
 * The editor holds every rule, under the version in which all of them apply.
 * @param {import("openapi").Lesson} stored
 * @param {import("openapi").EditorCatalogue} catalogue
 */
export function withEveryRule(stored, { setup, version }) {
  /** @param {import("openapi").Rules} [rules] */
  const stated = (rules) => ({ ...setup.default_rules, ...rules });
  const steps = stored.steps.map((step) => (step.rules ? { ...step, rules: stated(step.rules) } : step));
  return /** @type {Lesson} */ ({ ...stored, version, rules: stated(stored.rules), steps });
}

export class Draft {
  /** @type {Snapshot[]} */
  past = [];
  /** @type {Snapshot[]} */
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
   * @param {import("openapi").EditorCatalogue} catalogue
   */
  constructor(id, lesson, catalogue) {
    this.id = id;
    this.lesson = lesson;
    this.catalogue = catalogue;
    this.limits = catalogue.limits;
  }

  get step() {
    return this.lesson.steps.find((step) => step.id === this.open);
  }

  /** The open step's rules, or else the lesson's, without any that are unknown. */
  get rules() {
    return this.applied(this.step?.rules ?? this.lesson.rules);
  }

  /**
   * Routes that take a choice of rules refuse a name that they do not know.
   * @param {Lesson["rules"]} rules
   */
  applied(rules) {
    const known = Object.keys(this.catalogue.setup.default_rules);
    return /** @type {Lesson["rules"]} */ (Object.fromEntries(known.map((name) => [name, rules[name]])));
  }

  /** @param {(redraw: boolean) => void} listener `redraw` is false if the form already shows the change. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {string | null} id */
  show(id) {
    this.open = id;
    this.#notify(true);
  }

  /**
   * @param {(lesson: Lesson) => void} alter Changes a copy.
   * @param {{open?: string | null, field?: unknown}} [options] `field` is the control being typed in.
   */
  change(alter, { open = this.open, field } = {}) {
    const lesson = structuredClone(this.lesson);
    alter(lesson);
    if (deepEqual(lesson, this.lesson)) return;
    const continues = field && field === this.#burst.field && Date.now() - this.#burst.at < BURST_MS;
    if (!continues) this.past = [...this.past.slice(1 - UNDO_DEPTH), this.#snapshot()];
    this.future = [];
    this.#burst = { field, at: Date.now() };
    Object.assign(this, { lesson, open });
    this.#notify(!field);
  }

  undo() {
    this.#restore(this.past, this.future);
  }

  redo() {
    this.#restore(this.future, this.past);
  }

  /**
   * Merge in changes made in another tab or on another device. The history gets them too, so that undo never reverts them.
   * @param {Lesson} base
   * @param {Lesson} theirs
   * @param {"ours" | "theirs"} winner
   */
  mergeRemote(base, theirs, winner) {
    for (const snapshot of [...this.past, ...this.future])
      snapshot.lesson = merge(base, snapshot.lesson, theirs, "theirs").lesson;
    this.lesson = merge(base, this.lesson, theirs, winner).lesson;
    this.#notify(true);
  }

  /**
   * Go to the last snapshot of one stack, and push the present one onto the other.
   * @param {Snapshot[]} from
   * @param {Snapshot[]} to
   */
  #restore(from, to) {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push(this.#snapshot());
    Object.assign(this, snapshot);
    this.#burst = { at: 0 };
    this.#notify(true);
  }

  #snapshot() {
    return { lesson: this.lesson, open: this.open };
  }

  /** @param {boolean} redraw */
  #notify(redraw) {
    if (!this.step) this.open = null;
    for (const listener of this.#listeners) listener(redraw);
  }
}

/** A step's id, which no other tab will also choose. */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
