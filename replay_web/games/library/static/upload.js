/** Sending record files and zips, chosen or dropped on the page. */
import { ApiError, api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { addRefusal, followImport, showSending } from "./import_progress.js";

const BATCH_FILES = 500;
const BATCH_BYTES = 2 ** 22;
const chooser = find("#files", HTMLInputElement);
/** Files that are chosen during an upload wait for it. */
let sending = Promise.resolve();

export function acceptUploads() {
  if ("unread" in chooser.dataset) followImport();
  const cover = find(".drop-cover");
  find("#upload").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    upload([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    cover.hidden = false;
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => (cover.hidden ||= !relatedTarget));
  document.addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    cover.hidden = true;
    const { files, items } = event.dataTransfer;
    const dropped = [...items]
      .filter((item) => item.kind === "file")
      .map((item, at) => {
        const entry = item.webkitGetAsEntry();
        return entry?.isDirectory ? filesIn(entry) : [files[at]];
      });
    upload((await Promise.all(dropped)).flat());
  });
}

/**
 * The records and zips under a dropped folder.
 * @param {any} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.isFile)
    return /^[^.].*\.(json|zip)$/i.test(entry.name) ? [await new Promise((done) => entry.file(done))] : [];
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise((done) => reader.readEntries(done))).length;) found.push(...some);
  return (await Promise.all(found.map(filesIn))).flat();
}

/** @param {File[]} files */
function upload(files) {
  if (files.length) sending = sending.then(() => sendAll(files)).then(() => void followImport());
}

/** @param {File[]} files */
async function sendAll(files) {
  const total = bytesOf(files) || 1;
  let sent = 0;
  const showSent = (/** @type {number} */ bytes) => showSending(files.length, bytes / total);
  showSent(0);
  for (const batch of batches(files)) {
    const size = bytesOf(batch);
    const refusal = await send(batch, (share) => showSent(sent + share * size));
    if (refusal) for (const { name } of batch) addRefusal(name, refusal);
    sent += size;
  }
}

/** @param {File[]} files */
const bytesOf = (files) => files.reduce((sum, file) => sum + file.size, 0);

/** @param {File[]} files */
function batches(files) {
  /** @type {File[][]} */
  const all = [];
  let bytes = Infinity;
  for (const file of files) {
    bytes += file.size;
    if (bytes > BATCH_BYTES || all[all.length - 1].length === BATCH_FILES) {
      all.push([]);
      bytes = file.size;
    }
    all[all.length - 1].push(file);
  }
  return all;
}

/**
 * @param {File[]} files
 * @param {(share: number) => void} onprogress
 * @returns {Promise<ApiError | null>} Why they did not reach the server's queue.
 */
async function send(files, onprogress) {
  const most = Number(chooser.dataset.most);
  if (files[0].size >= most) {
    const message = t("This file is over {most} MB. Split it into several.", { most: most / 2 ** 20 });
    return new ApiError(413, "too_large", message);
  }
  const body = new FormData();
  for (const file of files) body.append("files", file);
  try {
    return await api("POST /imports", { body, onprogress });
  } catch (error) {
    if (error instanceof ApiError) return error;
    throw error;
  }
}
