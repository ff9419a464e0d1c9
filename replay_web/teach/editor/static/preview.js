/** The open step as a learner meets it, checked by the engine after every change. */
import { mountStep } from "../../../learn/lessons/static/step.js";
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { button } from "./buttons.js";
import { deepEqual } from "./merge.js";
import { refusalOf } from "./refusals.js";

/** @import { StepPreview, WorkedAnswer, WorkingPreview } from "openapi" */
/** @typedef {{step: import("./types.js").Step, rules: import("openapi").Rules}} PreviewRequest */

const PAUSE_MS = 300;

/**
 * Only a step that takes an answer has a button to reveal it, and such a step has a worked answer.
 * @param {WorkingPreview} preview
 */
export const workedAnswer = (preview) => /** @type {WorkedAnswer} */ (preview.worked);

export class Preview {
  /** The server's last preview, and the id of its step. @type {{id: string, result: StepPreview} | null} */
  #last = null;
  /** @type {PreviewRequest | null} */
  #requested = null;
  #pending = Promise.resolve();

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {HTMLElement} stage
   * @param {{onpreview: () => void, beforeLeaving: () => Promise<unknown>}} hooks
   */
  constructor(draft, stage, hooks) {
    this.draft = draft;
    this.stage = stage;
    this.hooks = hooks;
    draft.listen((redraw) => this.#changed(redraw ? 0 : PAUSE_MS));
    addEventListener("online", () => this.#changed(0));
  }

  /** The open step's last preview, if it has had one. It may be older than the latest edit. */
  get result() {
    return this.#last?.id === this.draft.open ? this.#last?.result : undefined;
  }

  /** Wait for the preview of the open step as it now stands. undefined if the request failed. */
  async current() {
    this.#changed(0);
    await this.#pending;
    return this.#requested ? this.result : undefined;
  }

  /** @param {number} delay */
  #changed(delay) {
    const { step, lesson } = this.draft;
    const request = step ? { step, rules: lesson.rules } : null;
    if (request && deepEqual(request, this.#requested)) return;
    this.#requested = request;
    if (!request) {
      this.#last = null;
      return this.#showNotice("eye", t("Open a step to try it here."));
    }
    if (!this.result)
      fill(this.stage, el("p", { class: "empty" }, el("span", { class: "loading" }, t("Laying out the cards…"))));
    this.stage.setAttribute("aria-busy", "true");
    this.#pending = new Promise((resolve) => setTimeout(resolve, delay)).then(() => this.#fetch(request));
  }

  /** @param {PreviewRequest} request */
  async #fetch(request) {
    if (request !== this.#requested) return;
    try {
      const result = await api("POST /drafts/{draft_id}/preview", { draft_id: this.draft.id, body: request });
      if (request !== this.#requested) return;
      this.#last = { id: request.step.id, result };
      if (result.fault !== null) this.#showNotice("warning", result.fault);
      else this.#mount(request, result);
      this.hooks.onpreview();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (request !== this.#requested) return;
      this.#requested = null;
      this.#showNotice(
        "warning",
        refusalOf(error),
        button("redo", t("Try again"), () => this.#changed(0)),
      );
    }
  }

  /**
   * @param {PreviewRequest} request
   * @param {WorkingPreview} result
   */
  #mount(request, result) {
    const draft_id = this.draft.id;
    const place = el("div");
    const again = el(
      "div",
      { class: "row end", hidden: true },
      button("undo", t("Try it afresh"), () => this.#mount(request, result), { class: "quiet" }),
    );
    /** @type {<Value>(value: Value) => Value} */
    const offerRestart = (value) => {
      again.hidden = false;
      return value;
    };
    fill(this.stage, place, again);
    this.stage.removeAttribute("aria-busy");
    mountStep(place, result.step, {
      answer: (answer) =>
        offerRestart(api("POST /drafts/{draft_id}/preview/answer", { draft_id, body: { ...request, answer } })),
      hint: async (number) => offerRestart({ html: result.hints[number] }),
      reveal: async () => offerRestart(workedAnswer(result)),
      table: () =>
        this.hooks
          .beforeLeaving()
          .then(() => api("POST /drafts/{draft_id}/preview/table", { draft_id, body: request })),
    });
  }

  /**
   * @param {string} symbol
   * @param {string} text
   * @param {HTMLElement} [action]
   */
  #showNotice(symbol, text, action) {
    fill(this.stage, el("div", { class: "empty" }, icon(symbol), el("p", {}, text), action));
    this.stage.removeAttribute("aria-busy");
  }
}
