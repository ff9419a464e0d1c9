/** The shapes that lessons/showing.py sends, and what each kind of step provides. */

/**
 * `id`, `kind`, `html`, `picture`, `graded` and `hints`, and the fields of its kind.
 * @typedef {Record<string, any>} Step
 */
/** @typedef {{face: string, meaning: string, shape: string}} Portrait */
/**
 * @typedef {object} Worked
 * @property {any} answer
 * @property {string} html
 * @property {string | null} explanation
 * @property {import("../../../ui/static/score.js").Annotated | null} score
 * @property {Portrait[]} cards
 */
/** @typedef {{right: boolean, html: string, worked: Worked | null}} Verdict */
/**
 * A step as it was left.
 * @typedef {object} Saved
 * @property {any} [draft]
 * @property {string[]} [hints]
 * @property {any} [answer]
 * @property {Verdict} [verdict]
 * @property {Worked | null} [worked]
 * @property {string | null} [table]
 */
/**
 * How a step reaches the server. Each may throw an ApiError, which is shown as a toast.
 * @typedef {object} Calls
 * @property {(answer: any) => Promise<Verdict>} answer
 * @property {(number: number) => Promise<{html: string}>} hint Numbered from 0.
 * @property {() => Promise<Worked>} reveal
 * @property {(draft: any) => void} [draft] Hears each change to a half-made answer.
 * @property {() => Promise<{id: string}>} [table] Opens a play step's table.
 * @property {() => unknown} [next] Without it, a finished step has no button to go on.
 */
/**
 * What a kind of step is given. `submit` is for those that are answered by one tap.
 * @typedef {{draft: any, change: (draft: any) => void, submit: (answer: any) => void}} Desk
 */
/**
 * What a kind of step gives back.
 * @typedef {object} Widget
 * @property {HTMLElement} element
 * @property {() => any} [answer] What the Check button sends; null while there is nothing.
 * @property {(answer: any, right: boolean) => void} [show] Puts an answer on the step, marked.
 * @property {(worked: Worked) => void} [compare] Marks the learner's own working against the worked answer.
 * @property {() => boolean} [advance] Takes a press of Continue, if it has more to show.
 */
export {};
