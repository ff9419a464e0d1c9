/** The crib. */
import { find } from "../../../ui/static/dom.js";
import { canDownload } from "../../../ui/static/downloads.js";
import { toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

// A chat app's browser, which saves no file, does not print either.
find("#print").addEventListener("click", () => {
  if (canDownload()) print();
  else toast(t("WeChat and QQ cannot print. Take a screenshot, or open this page in your browser."), { long: true });
});
