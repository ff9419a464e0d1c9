/**
 * Files that the server has to make first. The browser fetches them itself, since in-app browsers cannot save what a
 * script has fetched. The address carries a ticket, and the answer sets a cookie of that name, which ends the wait.
 */
import { el, icon } from "./dom.js";
import { float, progress } from "./progress.js";
import { toast } from "./ui.js";
import { t } from "./words.js";

const LOOK_MS = 150;

/**
 * Download a file, and show that it is being made until it begins to arrive.
 * @param {Element} control
 * @param {string} address
 * @param {string | null} name As a link's `download`. With null the browser goes to the address, and so may show the file.
 */
export function download(control, address, name = "") {
  if (control.classList.contains("loading")) return;
  const ticket = crypto.getRandomValues(new Uint32Array(2)).join("");
  const url = new URL(address, location.href);
  url.searchParams.set("ticket", ticket);
  const end = () => {
    clearInterval(timer);
    note.remove();
    control.classList.remove("loading");
  };
  const timer = setInterval(() => {
    const answer = document.cookie.match(`(?:^|; )ticket${ticket}=([^;]*)`)?.[1];
    if (answer === undefined) return;
    document.cookie = `ticket${ticket}=; path=/; max-age=0`;
    end();
    if (answer !== "ok") toast(decodeURIComponent(answer), { bad: true });
  }, LOOK_MS);
  const note = progress(t("Making the file…")).element;
  // A page is not told when its download is cancelled.
  note.append(el("button", { class: "button quiet square", "aria-label": t("Close"), onclick: end }, icon("close")));
  float(note);
  control.classList.add("loading");
  el("a", { href: url.href, download: name }).click();
}

/** Links with `data-made` lead to such files. */
export function watchDownloads() {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-made]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    download(link, link.href, link.getAttribute("download"));
  });
}
