/** What every page does: settings, the offline notice, terms, local times, dialogs and downloads. */
import { api } from "./api.js";
import { find } from "./dom.js";
import { watchDownloads } from "./downloads.js";
import { measure } from "./measure.js";
import { watchRulesFields } from "./rules.js";
import { watchSettings } from "./settings.js";
import { guardTaps, reloadPage } from "./taps.js";
import { markTerms } from "./terms.js";

const STATUS_MS = 1000;

const root = document.documentElement;

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (opens) find(`#${opens}`, HTMLDialogElement).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog")?.close();
  const other = target.closest("a[hreflang]");
  if (other instanceof HTMLAnchorElement) {
    // A script may have changed the address since the page was rendered.
    const url = new URL(location.href);
    url.searchParams.set("lang", other.hreflang);
    other.href = url.href;
  }
});

// A closed dialog must not keep the toasts that were moved into it.
document.addEventListener("close", () => document.body.append(...document.querySelectorAll(".toasts")), true);

const showConnection = () => (find(".offline").hidden = navigator.onLine);
addEventListener("online", showConnection);
addEventListener("offline", showConnection);

/** @param {Element} notice That the server is compiling its solver. */
async function removeWhenCompiled(notice) {
  const status = await api("GET /status").catch(() => null);
  if (status && !status.compiling) notice.remove();
  else setTimeout(removeWhenCompiled, STATUS_MS, notice);
}
document.querySelectorAll(".preparing").forEach(removeWhenCompiled);

for (const time of document.querySelectorAll("time")) {
  const timeStyle = time.hasAttribute("data-clock") ? "short" : undefined;
  time.textContent = new Date(time.dateTime).toLocaleString(root.lang, { dateStyle: "medium", timeStyle });
}

// eslint-disable-next-line no-restricted-syntax -- This is the test for it.
if (!CSS.supports("height", "1dvh")) {
  const setHeight = () => root.style.setProperty("--vh", `${innerHeight / 100}px`);
  addEventListener("resize", setHeight);
  setHeight();
}

for (const element of document.querySelectorAll("[data-measured]")) {
  if (element instanceof HTMLElement) measure(element, Number(element.dataset.measured));
}
for (const element of document.querySelectorAll("[data-terms]")) markTerms(element);
watchSettings();
watchRulesFields();
guardTaps();
watchDownloads();

// Back can bring a page out of the browser's memory, as it was before whatever has been done since.
addEventListener("pageshow", ({ persisted }) => persisted && reloadPage());
