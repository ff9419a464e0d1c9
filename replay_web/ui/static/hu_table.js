/** The 胡 table, in a dialog over whatever is being counted. The server makes it. */
import { api } from "./api.js";
import { el, icon } from "./dom.js";
import { attempt, openDialog } from "./ui.js";
import { t } from "./words.js";

/** @import { Rules } from "openapi" */

/** By its rules, each table that was opened. It then opens without a connection. @type {Map<string, string>} */
const tables = new Map();

/** @param {Rules} rules */
async function open(rules) {
  const key = JSON.stringify(rules);
  const html = tables.get(key) ?? (await api("POST /rules/hu-table", { body: { rules } })).html;
  tables.set(key, html);
  const dialog = openDialog(t("胡 table"), Object.assign(el("div"), { innerHTML: html }));
  dialog.classList.add("hu-table-dialog");
}

/** @param {() => Rules} rules Those in force when it is tapped. */
export function huTableButton(rules) {
  /** @type {HTMLButtonElement} */
  const button = el(
    "button",
    { class: "button hu-table-button", type: "button", onclick: () => attempt(button, () => open(rules())) },
    icon("book"),
    t("胡 table"),
  );
  return button;
}
