/** The dialog that shares something by link, or stops sharing it. */
import { el, fill } from "./dom.js";
import { attempt, openDialog, shareBox } from "./ui.js";
import { t } from "./words.js";

/**
 * @param {string} title
 * @param {string} path The link, which is the same each time that it is shared.
 * @param {object} thing
 * @param {() => boolean} thing.isShared
 * @param {string} thing.whenShared Who can do what while it is shared.
 * @param {string} thing.whenPrivate
 * @param {(shared: boolean) => Promise<unknown>} [thing.setShared] Only for its owner.
 */
export function openSharing(title, path, { isShared, whenShared, whenPrivate, setShared }) {
  const box = el("div", { class: "stack" });
  const onclick = () => attempt(toggle, async () => setShared?.(!isShared()).finally(draw));
  const toggle = el("button", { type: "button", onclick });
  const sameLink = t("The link never changes. If you have shared it before, everyone who still has it gets in again.");

  function draw() {
    toggle.className = isShared() ? "button danger" : "button primary";
    fill(toggle, isShared() ? t("Stop sharing") : t("Share by link"));
    if (isShared()) fill(box, el("p", {}, whenShared), shareBox(path));
    else fill(box, el("p", {}, whenPrivate), el("p", { class: "notice small" }, sameLink));
  }

  draw();
  openDialog(title, box, setShared && toggle);
}
