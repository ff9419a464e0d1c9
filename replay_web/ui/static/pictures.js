/** The button that makes a picture for a chat, and its dialog. */
import { ApiError, api } from "./api.js";
import { el, fill, icon } from "./dom.js";
import { canDownload } from "./downloads.js";
import { askText, attempt, openDialog, toast } from "./ui.js";
import { t } from "./words.js";

/** @import { PictureLink } from "openapi" */
/** @typedef {{label: string, make: () => Promise<PictureLink>}} PictureChoice */

/** As many as a picture shows. */
const NAME_LETTERS = 20;

// Linked from here, so that a page needs only this module.
document.head.append(el("link", { rel: "stylesheet", href: new URL("pictures.css", import.meta.url).href }));

/** The query by which a picture has the reader's date. */
export const localDate = () => ({ utc_offset: -new Date().getTimezoneOffset() });

/**
 * @param {() => (PictureChoice | false | null | undefined)[]} choices What the screen offers now, the likeliest first.
 */
export function pictureButton(choices) {
  const onclick = () => openPictures(choices().flatMap((choice) => choice || []));
  return el("button", { class: "button picture-button", type: "button", onclick }, icon("picture"), t("Picture"));
}

/** @param {PictureChoice[]} choices */
export function openPictures(choices) {
  const stage = el("div", { class: "picture-stage", tabindex: 0, role: "group", "aria-label": t("Picture") });
  const foot = el("div", { class: "picture-foot stack tight" });
  const tabs = choices.map(({ label }, index) => el("button", { type: "button", onclick: () => show(index) }, label));
  let latest = 0;

  /** @param {number} index */
  async function show(index) {
    const mine = ++latest;
    tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", String(at === index)));
    fill(stage, el("p", { class: "loading muted", role: "status" }, t("Drawing the picture…")));
    fill(foot);
    try {
      const link = await choices[index].make();
      const [image, file] = await load(link);
      if (mine !== latest) return;
      fill(stage, image);
      fill(foot, link.unnamed && nameButton(() => show(index)), ...waysToSend(link, file));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mine !== latest) return;
      const again = el("button", { class: "button", type: "button", onclick: () => show(index) }, t("Try again"));
      fill(stage, el("p", { class: "notice bad", role: "alert" }, error.message));
      fill(foot, error.mayPass && again);
    }
  }

  const choice = choices.length > 1 && el("div", { class: "segments", "data-repeats": true }, tabs);
  openDialog(t("A picture for the chat"), choice, stage, foot).classList.add("picture-dialog");
  show(0);
}

/**
 * For a reader whom the picture calls "Player A". The name is theirs from then on, as if given at a table.
 * @param {() => void} redraw
 */
function nameButton(redraw) {
  async function onclick() {
    const name = (await askText(t("Your name at the table"), "", NAME_LETTERS))?.trim();
    if (name && (await attempt(button, () => api("PATCH /account", { body: { name } })))) redraw();
  }
  const button = el("button", { class: "button", type: "button", onclick }, icon("edit"), t("Put my name on it"));
  return button;
}

/**
 * The share sheet opens only straight after a tap, so its file is fetched now. The image has the server's address,
 * since a chat app cannot save a blob's, and comes from the browser's cache.
 * @param {PictureLink} link
 * @returns {Promise<[HTMLImageElement, File]>}
 */
async function load({ url, text }) {
  const offline = new ApiError(0, "offline", t("The server cannot be reached. Check the connection and try again."));
  const fail = () => Promise.reject(offline);
  const response = await fetch(url).catch(fail);
  if (!response.ok)
    throw new ApiError(503, "busy", t("The picture could not be drawn just now. Try again in a minute."));
  const name = `${text.replace(/[\s/\\:*?"<>|!！？]+/g, " ").trim()}.png`;
  const file = new File([await response.blob().catch(fail)], name, { type: "image/png" });
  const image = el("img", { src: url, alt: text });
  await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: () => reject(offline) }));
  return [image, file];
}

/** @param {PictureLink} link @param {File} file */
function waysToSend({ url }, file) {
  const line = (/** @type {string} */ text) => el("p", { class: "center", role: "status" }, text);
  // A chat app's own browser has a menu on every picture instead.
  if (!canDownload()) return [line(t("Press and hold the picture, then choose “Send to chat” or “Save”."))];
  const canShare = navigator.canShare?.({ files: [file] });
  const onclick = () =>
    navigator.share({ files: [file] }).catch((error) => {
      if (error.name === "AbortError" || error.name === "InvalidStateError") return;
      toast(t("Sharing did not open. Save the picture, and send it from the chat."), { bad: true });
    });
  const share = canShare && el("button", { class: "button primary grow", onclick }, icon("share"), t("Send it"));
  const saving = { class: `button grow${canShare ? "" : " primary"}`, href: url, download: file.name };
  const how = matchMedia("(pointer: coarse)").matches
    ? t("Press and hold the picture to save it or send it to a chat.")
    : t("Right-click the picture to copy it, and paste it into a chat.");
  const save = el("a", saving, icon("download"), canShare ? t("Save") : t("Save the picture"));
  return [line(how), el("div", { class: "row" }, share, save)];
}
