/**
 * Files that the server has to make first. The browser fetches them itself, since in-app browsers cannot save what a
 * script has fetched. The address carries a ticket, and the answer sets a cookie of that name, which ends the wait.
 */
import { el, icon } from "./dom.js";
import { float, progress } from "./progress.js";
import { copyField, openDialog, toast } from "./ui.js";
import { t } from "./words.js";

const LOOK_MS = 150;

/** WeChat's and QQ's own browsers drop a download, or pass it to another app without the visitor's cookie. */
export const canDownload = () => !/MicroMessenger|\bQQ\//.test(navigator.userAgent);

/** @param {() => void} tryAnyway Some versions do show a PDF or a picture. */
function explainInApp(tryAnyway) {
  const onclick = () => {
    dialog.close();
    tryAnyway();
  };
  const account = el("a", { href: "/account" }, t("Make an account here first, and sign in there."));
  const dialog = openDialog(
    t("Download it in your browser"),
    el(
      "p",
      {},
      t(
        "WeChat and QQ cannot save files. Tap ··· at the top right and choose “Open in browser”, or paste this link into your browser. Then download it there.",
      ),
    ),
    copyField(location.href),
    el("p", { class: "muted small" }, t("Is it your own game, class or score pad?"), " ", account),
    el("button", { class: "button quiet", type: "button", onclick }, t("Try here anyway")),
  );
}

/**
 * Begin a download, or say what to do where the browser will not make it.
 * @param {() => void} begin
 */
function whereAllowed(begin) {
  if (!canDownload()) return explainInApp(begin);
  if (!isSecureContext)
    toast(t("If the browser warns that the download is not secure, choose “Keep”."), { long: true });
  begin();
}

/**
 * @param {string} href
 * @param {string | null} name
 */
const follow = (href, name) => el("a", { href, download: name }).click();

/**
 * Download a file, and show that it is being made until it begins to arrive.
 * @param {Element} control
 * @param {string} address
 * @param {string | null} name As a link's `download`. With null the browser goes to the address, and so may show the file.
 */
export function download(control, address, name = "") {
  if (!control.classList.contains("loading")) whereAllowed(() => awaitFile(control, address, name));
}

/** @type {(control: Element, address: string, name: string | null) => void} */
function awaitFile(control, address, name) {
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
  follow(url.href, name);
}

/** Links with `data-made` lead to such files, and those with only `download` to files that are ready. */
export function watchDownloads() {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-made], a[download]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.defaultPrevented) return;
    event.preventDefault();
    const name = link.getAttribute("download");
    if (link.hasAttribute("data-made")) download(link, link.href, name);
    else whereAllowed(() => follow(link.href, name));
  });
}
