/** The shapes that the editor's scripts share. A lesson here lacks its records and pictures. */

/**
 * @typedef {{zh: string, en: string}} Words
 * @typedef {{id: string, kind: string, text: Words, hints: Words[], [field: string]: any}} Step
 * @typedef {import("openapi").Rules} Rules
 * @typedef {{title: Words, summary: Words, rules: Rules, steps: Step[], [field: string]: any}} Lesson
 */
/**
 * @typedef {object} Catalogue What the server offers to every draft.
 * @property {Record<string, {name: string, purpose: string, blank: Step}>} kinds
 * @property {[string, string][]} bots
 * @property {string} noRecord
 * @property {{title: number, text: number, items: number, steps: number}} limits
 */
export {};
