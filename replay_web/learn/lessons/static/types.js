/** What connects step.js to the page that mounts a step, and to the widget of each kind of step. */

/** @import { StepHint, StepVerdict, WorkedAnswer, Created } from "openapi" */

/**
 * How a step reaches the server. Each may throw an ApiError, which is shown as a toast.
 * @typedef {object} Calls
 * @property {(answer: unknown) => Promise<StepVerdict>} answer
 * @property {(number: number) => Promise<StepHint>} hint Numbered from 0.
 * @property {() => Promise<WorkedAnswer>} reveal
 * @property {(draft: unknown) => void} [draft] Called at each change to a half-made answer.
 * @property {() => Promise<Created>} [table] Opens a play step's table.
 * @property {() => unknown} [next] Without it, a finished step has no button to go on.
 */
/**
 * What step.js gives a widget.
 * @template Given An answer to this kind of step.
 * @typedef {object} WidgetContext
 * @property {unknown} draft The half-made answer that was saved. It may be any JSON.
 * @property {(draft: unknown) => void} change Saves a new one.
 * @property {(answer: Given) => void} submit For a step that is answered by one tap.
 */
/**
 * The part of a step that differs by its kind.
 * - `answer` gives what the Check button sends, or null while there is nothing to send.
 * - `show` puts an answer on the step, marked as right or wrong.
 * - `optionOf` gives the option or card that stands for an answer, where one tap chooses it.
 * - `blame` makes the picked card that a reply objects to the one that the next pick replaces.
 * - `mark` shows which parts of an answer were right.
 * - `compare` marks the learner's own working against the worked answer.
 * - `advance` handles a press of Continue, and returns whether it had more to show.
 * @template Given
 * @typedef {{
 *   element: HTMLElement,
 *   answer?: () => Given | null,
 *   show?(answer: Given, right: boolean): void,
 *   optionOf?(answer: Given): Element | undefined,
 *   blame?: (stray: string) => void,
 *   mark?(answer: Given, marks: boolean[]): void,
 *   compare?: (worked: WorkedAnswer) => void,
 *   advance?: () => boolean,
 * }} Widget
 */
/**
 * @template Shown, Given
 * @typedef {(step: Shown, context: WidgetContext<Given>) => Widget<Given>} MakeWidget
 */
export {};
