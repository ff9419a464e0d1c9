/** Record files and zips, chosen or dropped on the page, and the report on them. */
import { ApiError, api } from "../../../ui/static/api.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { openDialog } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";

/** @import { UploadedRecord } from "openapi" */

const BATCH_FILES = 50;
const BATCH_BYTES = 2 ** 21;
const FAULTS_SHOWN = 200;
const chooser = find("#files", HTMLInputElement);

export function acceptUploads() {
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
async function upload(files) {
  if (!files.length) return;
  const bar = el("progress", { max: files.length, "aria-label": t("Upload records") });
  const box = el(
    "div",
    { class: "stack", role: "status" },
    el("p", { class: "loading" }, plural("Reading {n} file…", "Reading {n} files…", files.length)),
    bar,
  );
  const dialog = openDialog(t("Upload records"), box);
  /** @type {UploadedRecord[]} */
  const results = [];
  for (const batch of batches(files)) {
    results.push(...(await send(batch)));
    bar.value += batch.length;
  }
  fill(box, report(results));
  // It may have been closed meanwhile, and the report must not be lost.
  const shown = dialog.open ? dialog : openDialog(t("Upload records"), box);
  if (results.some(({ status }) => status === "added"))
    shown.addEventListener("close", () => goTo("/records?sort=added"));
}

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
 * @returns {Promise<UploadedRecord[]>}
 */
async function send(files) {
  /** @type {(code: string, message: string) => UploadedRecord[]} */
  const refused = (code, message) =>
    files.map(({ name }) => ({ file: name, status: "refused", id: null, fault: { code, message, event: null } }));
  const most = Number(chooser.dataset.most);
  if (files[0].size >= most)
    return refused("too_large", t("This file is over {most} MB. Split it into several.", { most: most / 2 ** 20 }));
  const form = new FormData();
  for (const file of files) form.append("files", file);
  try {
    return (await api("POST /records/uploads", { body: form })).files;
  } catch (error) {
    if (error instanceof ApiError) return refused(error.code, error.message);
    throw error;
  }
}

/** @param {UploadedRecord[]} results */
function report(results) {
  const [added, known, refused] = ["added", "known", "refused"].map(
    (status) => results.filter((result) => result.status === status).length,
  );
  const faults = results.filter(({ fault }) => fault);
  const lines = faults
    .slice(0, FAULTS_SHOWN)
    .map(({ file, id, fault }) =>
      el(
        "li",
        { class: id ? "notice warn small" : "notice bad small" },
        el("b", {}, file),
        fault?.message,
        " ",
        id && el("a", { href: `/records/${id}` }, t("Watch it up to there")),
      ),
    );
  const only = results.length === 1 && !faults.length && results[0].id;
  return [
    el("p", {}, t("Added: {added}. Already in the library: {known}. Refused: {refused}.", { added, known, refused })),
    lines.length > 0 && el("ul", { class: "upload-faults stack tight", tabindex: 0 }, lines),
    faults.length > lines.length &&
      el(
        "p",
        { class: "muted" },
        t("Files with faults that are not listed: {n}.", { n: faults.length - lines.length }),
      ),
    el(
      "div",
      { class: "row end" },
      el("button", { class: only ? "button" : "button primary", type: "button", "data-closes": true }, t("Close")),
      only && el("a", { class: "button primary", href: `/records/${only}` }, t("Watch the game")),
    ),
  ];
}
