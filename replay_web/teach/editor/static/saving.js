/** Keeping a draft: in this browser at each keystroke, and on the server soon after. */
import { oldApi, ApiError } from "../../../ui/static/api.js";
import { toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { askWhoWins } from "./clashes.js";
import { newId } from "./draft.js";
import { merge, same } from "./merge.js";

/** @typedef {import("./types.js").Lesson} Lesson */
/** @typedef {{revision: number, lesson: Lesson}} Stored */
/** @typedef {"saved" | "saving" | "offline" | "clash" | "refused"} Status */

const PAUSE_MS = 600;
const RETRY_MS = 4000;

export class Saver {
  /** What was sent without an answer, and so may be what the server holds. @type {Lesson[]} */
  #unanswered = [];
  #queue = Promise.resolve(true);
  #timer = 0;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {Stored} stored
   * @param {(status: Status, message?: string) => void} report
   */
  constructor(draft, stored, report) {
    this.draft = draft;
    this.stored = stored;
    this.report = report;
    this.key = `${draft.path}/${newId()}`;
    draft.listen(() => this.#changed());
    addEventListener("online", () => this.save());
    document.addEventListener("visibilitychange", () => this.save({ look: !document.hidden }));
    addEventListener("pageshow", ({ persisted }) => persisted && this.save({ look: true }));
  }

  get unsaved() {
    return this.#unanswered.length > 0 || !same(this.draft.lesson, this.stored.lesson);
  }

  /** Bring back what a closed tab had not saved. */
  async recover() {
    for (const key of keysUnder(`${this.draft.path}/`)) {
      /** @type {{base: Lesson, lesson: Lesson, unanswered: Lesson[]} | null} */
      const left = JSON.parse(localStorage.getItem(key) ?? "null");
      if (!left || key === this.key) continue;
      const base = left.unanswered.find((sent) => same(sent, this.stored.lesson)) ?? left.base;
      const { clashes } = merge(base, left.lesson, this.draft.lesson);
      const winner = clashes.length ? await askWhoWins(clashes, left.lesson) : "ours";
      if (!winner) continue;
      this.draft.change((lesson) => Object.assign(lesson, merge(base, left.lesson, lesson, winner).lesson));
      localStorage.removeItem(key);
      if (this.unsaved) toast(t("Your unsaved changes are back."));
    }
  }

  /**
   * @param {{look?: boolean}} [options] `look` also fetches what other tabs have saved.
   * @returns {Promise<boolean>} Whether the server now has everything.
   */
  save({ look = false } = {}) {
    clearTimeout(this.#timer);
    return (this.#queue = this.#queue.then(() => this.#save(look)));
  }

  /** @param {boolean} look */
  async #save(look) {
    try {
      for (let behind = look; behind || this.unsaved; behind = this.unsaved && !(await this.#send())) {
        if (behind && !(await this.#catchUp())) {
          this.report("clash");
          return false;
        }
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const passing = error.code === "offline" || error.status === 429 || error.status >= 500;
      if (this.unsaved) this.report(passing ? "offline" : "refused", error.message);
      if (passing && this.unsaved) this.#later(RETRY_MS);
      return !this.unsaved;
    }
    this.report("saved");
    return true;
  }

  /** False if another tab saved first. */
  async #send() {
    const { lesson } = this.draft;
    if (!this.#unanswered.includes(lesson)) this.#unanswered = [...this.#unanswered.slice(0, 3), lesson];
    this.#keepHere();
    try {
      const { revision } = await oldApi("PUT", this.draft.path, { revision: this.stored.revision, lesson });
      this.#settle({ revision, lesson });
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) return false;
      throw error;
    }
  }

  /** False if the teacher has yet to choose between two versions. */
  async #catchUp() {
    /** @type {Stored} */
    const { revision, lesson } = await oldApi("GET", this.draft.path);
    const base = this.#unanswered.find((sent) => same(sent, lesson)) ?? this.stored.lesson;
    if (!same(base, lesson)) {
      const { clashes } = merge(base, this.draft.lesson, lesson);
      const winner = clashes.length ? await askWhoWins(clashes, this.draft.lesson) : "ours";
      if (!winner) return false;
      this.stored = { revision, lesson };
      this.draft.takeIn(base, lesson, winner);
      toast(t("Changes made elsewhere have been brought in."));
    }
    this.#settle({ revision, lesson });
    return true;
  }

  /** @param {Stored} stored */
  #settle(stored) {
    this.stored = stored;
    this.#unanswered = [];
    this.#keepHere();
  }

  #changed() {
    this.#keepHere();
    if (this.unsaved) this.report("saving");
    this.#later(PAUSE_MS);
  }

  /** @param {number} delay */
  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
  }

  #keepHere() {
    const left = { base: this.stored.lesson, lesson: this.draft.lesson, unanswered: this.#unanswered };
    try {
      if (this.unsaved) localStorage.setItem(this.key, JSON.stringify(left));
      else localStorage.removeItem(this.key);
      onbeforeunload = null;
    } catch {
      // The browser's storage is full or forbidden, so it must ask before the tab closes.
      onbeforeunload = (event) => (this.unsaved ? event.preventDefault() : undefined);
    }
  }
}

/** @param {string} prefix */
function keysUnder(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
