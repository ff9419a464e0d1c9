/** Where a phone goes once its live class has ended. */
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";

/** @param {string | null} homework_url null for a guest */
export function wayOut(homework_url) {
  const label = homework_url ? t("To my homework") : t("Back to learning");
  return el("a", { class: "button primary", href: homework_url ?? "/learn" }, label);
}
