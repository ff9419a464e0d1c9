/** The words for what a line can be. */
import { t } from "../../../ui/static/words.js";

/** @import { TapCall } from "openapi" */

/** @type {Record<TapCall["kind"], string>} The table's own, in both languages. */
export const CALLS = { dui: "对", zhao: "招", tong: "统", fan: "泛", win: "自摸", fed_win: "点炮", exhausted: "黄庄" };

/** @param {string} kind */
export const isWin = (kind) => kind === "win" || kind === "fed_win";

/** @param {string} kind */
export const whoQuestion = (kind) =>
  isWin(kind) ? t("Who wins?") : t("Who calls {call}?", { call: CALLS[/** @type {TapCall["kind"]} */ (kind)] });
