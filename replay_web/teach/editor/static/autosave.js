/** Autosave: to localStorage at each keystroke, and to the server soon after, merging edits made elsewhere. */
import { api, ApiError } from "../../../ui/static/api.js";
import { toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { askWhichToKeep } from "./conflict_dialog.js";
import { newId } from "./draft.js";
import { withEveryRule } from "./draft.js";
import { merge, deepEqual } from "./merge.js";
import { refusalOf } from "./refusals.js";

/** @typedef {import("./types.js").Lesson} Lesson */
/** What the server is known to hold. @typedef {Pick<import("openapi").DraftState, "revision"> & {lesson: Lesson}} Stored */
/** @typedef {"saved" | "saving" | "offline" | "conflict" | "refused"} Status */

const PAUSE_MS = 600;
const RETRY_MS = 4000;

export class Saver {
  /** Lessons that were sent but never acknowledged. The server may hold any of them. @type {Lesson[]} */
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
    /** In localStorage, each tab has its own key under this prefix. */
    this.keyPrefix = `/drafts/${draft.id}/`;
    this.key = this.keyPrefix + newId();
    draft.listen(() => this.#changed());
    addEventListener("online", () => this.save());
    document.addEventListener("visibilitychange", () => this.save({ pull: !document.hidden }));
  }

  get unsaved() {
    return this.#unanswered.length > 0 || !deepEqual(this.draft.lesson, this.stored.lesson);
  }

  /** Bring back what a closed tab had not saved. */
  async recover() {
    for (const key of keysUnder(this.keyPrefix)) {
      /** @type {{base: Lesson, lesson: Lesson, unanswered: Lesson[]} | null} */
      const backup = JSON.parse(localStorage.getItem(key) ?? "null");
      if (!backup || key === this.key) continue;
      const base = backup.unanswered.find((sent) => deepEqual(sent, this.stored.lesson)) ?? backup.base;
      const { conflicts } = merge(base, backup.lesson, this.draft.lesson);
      const winner = conflicts.length ? await askWhichToKeep(conflicts, backup.lesson) : "ours";
      if (!winner) continue;
      this.draft.change((lesson) => Object.assign(lesson, merge(base, backup.lesson, lesson, winner).lesson));
      localStorage.removeItem(key);
      if (this.unsaved) toast(t("Your unsaved changes are back."));
    }
  }

  /**
   * @param {{pull?: boolean}} [options] `pull` also fetches what other tabs have saved.
   * @returns {Promise<boolean>} Whether the server now has everything.
   */
  save({ pull = false } = {}) {
    clearTimeout(this.#timer);
    return (this.#queue = this.#queue.then(() => this.#save(pull)));
  }

  /** @param {boolean} pull */
  async #save(pull) {
    try {
      for (let behind = pull; behind || this.unsaved; behind = this.unsaved && !(await this.#send())) {
        if (behind && !(await this.#catchUp())) {
          this.report("conflict");
          return false;
        }
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const temporary = error.code === "offline" || error.status === 429 || error.status >= 500;
      if (this.unsaved) this.report(temporary ? "offline" : "refused", refusalOf(error));
      if (temporary && this.unsaved) this.#saveAfter(RETRY_MS);
      return !this.unsaved;
    }
    this.report("saved");
    return true;
  }

  /** Send the lesson. False if another tab saved first. */
  async #send() {
    const { lesson } = this.draft;
    if (!this.#unanswered.includes(lesson)) this.#unanswered = [...this.#unanswered.slice(0, 3), lesson];
    this.#backUpLocally();
    try {
      const { revision } = await api("PUT /drafts/{draft_id}", {
        draft_id: this.draft.id,
        body: { revision: this.stored.revision, lesson },
      });
      this.#markStored({ revision, lesson });
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) return false;
      throw error;
    }
  }

  /** Fetch the server's version and merge it in. False if the teacher has yet to resolve a conflict. */
  async #catchUp() {
    const { revision, lesson: theirs } = await api("GET /drafts/{draft_id}", { draft_id: this.draft.id });
    const lesson = withEveryRule(theirs, this.draft.catalogue);
    const base = this.#unanswered.find((sent) => deepEqual(sent, lesson)) ?? this.stored.lesson;
    if (!deepEqual(base, lesson)) {
      const { conflicts } = merge(base, this.draft.lesson, lesson);
      const winner = conflicts.length ? await askWhichToKeep(conflicts, this.draft.lesson) : "ours";
      if (!winner) return false;
      this.stored = { revision, lesson };
      this.draft.mergeRemote(base, lesson, winner);
      toast(t("Changes made elsewhere have been brought in."));
    }
    this.#markStored({ revision, lesson });
    return true;
  }

  /** @param {Stored} stored */
  #markStored(stored) {
    this.stored = stored;
    this.#unanswered = [];
    this.#backUpLocally();
  }

  #changed() {
    this.#backUpLocally();
    if (this.unsaved) this.report("saving");
    this.#saveAfter(PAUSE_MS);
  }

  /** @param {number} delay */
  #saveAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
  }

  #backUpLocally() {
    const backup = { base: this.stored.lesson, lesson: this.draft.lesson, unanswered: this.#unanswered };
    try {
      if (this.unsaved) localStorage.setItem(this.key, JSON.stringify(backup));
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
