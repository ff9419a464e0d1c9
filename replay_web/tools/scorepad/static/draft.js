/** What has been filled in on a pad and not yet saved. The tab keeps it, through the calculator, Back and a reload. */
import { keepInTab, keptInTab } from "../../../ui/static/tab_storage.js";

/** @import { WrittenGame } from "openapi" */
/** @import { Count } from "./count.js" */
/**
 * @typedef {Partial<WrittenGame> & {count?: Count}} Entry A game's form. What is not chosen yet is missing.
 * @typedef {object} Correction
 * @property {number} index
 * @property {string} games The pad's games when it was begun, as JSON: after a change, `index` may be another game's.
 * @property {Entry} entry
 * @typedef {object} Draft
 * @property {Entry} next
 * @property {{index: number, games: WrittenGame[]}} [sent] Each way in which `next` was sent. Any may have arrived.
 * @property {Correction} [correction]
 */

/** @type {Entry} */
export const BLANK = { fed_by: null };

/** @param {string} padId */
export function openDraft(padId) {
  const key = `/calculator/pads/${padId}`;
  /** @type {Draft} */
  const draft = { next: BLANK, ...keptInTab(key) };

  /** @param {Partial<Draft>} changes */
  function keep(changes) {
    Object.assign(draft, changes);
    keepInTab(key, draft);
  }

  return { draft: /** @type {Readonly<Draft>} */ (draft), keep };
}

/**
 * An entry with a count put in. A count on a discard leaves open who threw it, unless that has been chosen.
 * @param {Entry} entry
 * @param {Count} count
 * @param {boolean} asked Whether the calculator was told of the entry's 点炮, so that an own draw there overrules it.
 * @returns {Entry}
 */
export function withCount({ winner, fed_by, dealer, record }, count, asked) {
  const ownDraw = asked ? null : (fed_by ?? null);
  return {
    winner: winner ?? undefined,
    fed_by: count.on_discard ? (fed_by ?? undefined) : ownDraw,
    dealer,
    record,
    count,
  };
}
