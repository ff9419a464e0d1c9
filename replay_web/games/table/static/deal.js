/** One tap deals a game under the rules of "my table", against the bots that were last chosen. */
import { find } from "../../../ui/static/dom.js";
import { botTable, openTable, loadPreference } from "./open_table.js";

const button = find("[data-deal]", HTMLElement);
/** @type {import("openapi").NewTable} */
const mine = JSON.parse(button.dataset.deal ?? "");
button.addEventListener("click", () =>
  openTable(button, { ...mine, ...botTable(loadPreference("form") ?? {}, mine.rules ?? {}) }),
);
