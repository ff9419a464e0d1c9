/** The open step as a learner meets it, tried on the engine after every change. */
import { mountStep } from "../../../learn/lessons/static/step.js";
import { oldApi, ApiError } from "../../../ui/static/api.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { button } from "./buttons.js";
import { same } from "./merge.js";

/**
 * @typedef {object} Tried What the engine made of a step.
 * @property {string | null} fault
 * @property {import("../../../learn/lessons/static/types.js").Step} step
 * @property {string[]} hints
 * @property {import("../../../learn/lessons/static/types.js").Worked} worked
 * @property {any[]} answers
 */

const PAUSE_MS = 300;

export class Preview {
  /** The last answer, and whose step it is. @type {{id: string, tried: Tried} | null} */
  #last = null;
  /** @type {object | null} */
  #asked = null;
  #asking = Promise.resolve();

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {HTMLElement} stage
   * @param {{ontried: () => void, beforeLeaving: () => Promise<unknown>}} hooks
   */
  constructor(draft, stage, hooks) {
    this.draft = draft;
    this.stage = stage;
    this.hooks = hooks;
    draft.listen((redraw) => this.#changed(redraw ? 0 : PAUSE_MS));
    addEventListener("online", () => this.#changed(0));
  }

  /** For the open step, if the engine has seen it. */
  get tried() {
    return this.#last?.id === this.draft.open ? this.#last?.tried : undefined;
  }

  /** The same for the step as it now stands, once the engine has answered. */
  async current() {
    this.#changed(0);
    await this.#asking;
    return this.#asked ? this.tried : undefined;
  }

  /** @param {number} delay */
  #changed(delay) {
    const { step, lesson } = this.draft;
    const question = step ? { step, rules: lesson.rules } : null;
    if (question && same(question, this.#asked)) return;
    this.#asked = question;
    if (!question) {
      this.#last = null;
      return this.#say("eye", t("Open a step to try it here."));
    }
    if (!this.tried)
      fill(this.stage, el("p", { class: "empty" }, el("span", { class: "loading" }, t("Laying out the cards…"))));
    this.stage.setAttribute("aria-busy", "true");
    this.#asking = new Promise((resolve) => setTimeout(resolve, delay)).then(() => this.#ask(question));
  }

  /** @param {{step: import("./types.js").Step}} question */
  async #ask(question) {
    if (question !== this.#asked) return;
    try {
      /** @type {Tried} */
      const tried = await oldApi("POST", `${this.draft.path}/preview`, question);
      if (question !== this.#asked) return;
      this.#last = { id: question.step.id, tried };
      if (tried.fault) this.#say("warning", tried.fault);
      else this.#mount(question, tried);
      this.hooks.ontried();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (question !== this.#asked) return;
      this.#asked = null;
      this.#say(
        "warning",
        error.message,
        button("redo", t("Try again"), () => this.#changed(0)),
      );
    }
  }

  /**
   * @param {object} question
   * @param {Tried} tried
   */
  #mount(question, tried) {
    const path = `${this.draft.path}/preview`;
    const place = el("div");
    const again = el(
      "div",
      { class: "row end", hidden: true },
      button("undo", t("Try it afresh"), () => this.#mount(question, tried), { class: "quiet" }),
    );
    /** @type {<Value>(value: Value) => Value} */
    const used = (value) => {
      again.hidden = false;
      return value;
    };
    fill(this.stage, place, again);
    this.stage.removeAttribute("aria-busy");
    mountStep(place, tried.step, {
      answer: (answer) => used(oldApi("POST", `${path}/answer`, { ...question, answer })),
      hint: async (number) => used({ html: tried.hints[number] }),
      reveal: async () => used(tried.worked),
      table: () => this.hooks.beforeLeaving().then(() => oldApi("POST", `${path}/table`, question)),
    });
  }

  /**
   * @param {string} symbol
   * @param {string} text
   * @param {HTMLElement} [action]
   */
  #say(symbol, text, action) {
    fill(this.stage, el("div", { class: "empty" }, icon(symbol), el("p", {}, text), action));
    this.stage.removeAttribute("aria-busy");
  }
}
