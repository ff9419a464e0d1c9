/** One tap deals a game against bots, with the options that were last chosen. */
import { find } from "../../../ui/static/dom.js";
import { openTable, loadPreference } from "./open_table.js";

const button = find("[data-deal]");
button.addEventListener("click", () => openTable(button, loadPreference("bots") ?? {}));
