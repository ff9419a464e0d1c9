/** The teacher's page of one class. */
import { api } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { goTo, reloadPage } from "../../../ui/static/taps.js";
import { attempt, confirmed, openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { dueTime, localTime, onSubmit } from "./forms.js";

const REFRESH_MS = 10_000;
const { id: class_id = "", code, nameLength } = find("#class").dataset;

fill(find("#invite-link"), shareBox(`/join?code=${code}`));
find("#csv", HTMLAnchorElement).search = `utc_offset=${-new Date().getTimezoneOffset()}`;

onSubmit(find("#class-form", HTMLFormElement), ({ name, deck, open }) =>
  api("PATCH /classes/{class_id}", { class_id, body: { name, deck: deck || null, open: Boolean(open) } }).then(
    reloadPage,
  ),
);

/**
 * A button that asks for confirmation before it does its work.
 * @param {string} symbol
 * @param {string} label
 * @param {string} warning
 * @param {() => Promise<unknown>} work
 */
function confirmButton(symbol, label, warning, work) {
  const onclick = async () => (await confirmed(label, warning, label)) && attempt(button, work);
  /** @type {HTMLElement} */
  const button = el("button", { class: "button", type: "button", onclick }, icon(symbol), label);
  return button;
}

/**
 * One field with its Save button.
 * @param {string} label
 * @param {Record<string, unknown>} input
 * @param {(value: string) => Promise<unknown>} save
 */
function fieldForm(label, input, save) {
  const field = el("label", { class: "field grow" }, el("span", {}, label), el("input", { name: "value", ...input }));
  const form = el("form", { class: "row class-inline" }, field, el("button", { class: "button primary" }, t("Save")));
  onSubmit(form, ({ value }) => save(value));
  return form;
}

/** @param {string} [due] */
const dueInput = (due) => ({ type: "datetime-local", value: due && localTime(new Date(due)), max: "2999-12-31T23:59" });

/**
 * What each `data-does` button does, given its dataset.
 * @type {Record<string, (data: DOMStringMap) => unknown>}
 */
const actions = {
  pupil({ id: pupil_id = "", name = "" }) {
    const ids = { class_id, pupil_id };
    const reset = async () => {
      const { code } = await api("POST /classes/{class_id}/pupils/{pupil_id}/code", ids);
      dialog.close();
      const advice = t("Give it to {name} alone, to enter under “Joined before” on the joining page.", { name });
      openDialog(t("New personal code"), el("p", { class: "class-code" }, code), el("p", {}, advice));
    };
    const dialog = openDialog(
      name,
      fieldForm(t("The pupil's name"), { value: name, required: true, maxlength: nameLength }, (name) =>
        api("PATCH /classes/{class_id}/pupils/{pupil_id}", { ...ids, body: { name } }).then(reloadPage),
      ),
      confirmButton(
        "undo",
        t("Reset the personal code"),
        t("The old code stops working, and each of this pupil's devices must enter the new one. Their work is kept."),
        reset,
      ),
      confirmButton(
        "trash",
        t("Remove from the class"),
        t("{name} and their results leave this class for good.", { name }),
        () => api("DELETE /classes/{class_id}/pupils/{pupil_id}", ids).then(reloadPage),
      ),
    );
  },

  task({ id: task_id = "", name = "", due }) {
    const ids = { class_id, task_id };
    openDialog(
      name,
      fieldForm(t("Due date"), dueInput(due), (typed) =>
        api("PATCH /classes/{class_id}/tasks/{task_id}", { ...ids, body: { due_at: dueTime(typed) } }).then(reloadPage),
      ),
      confirmButton("trash", t("Remove this task"), t("It leaves the grid and every pupil's homework."), () =>
        api("DELETE /classes/{class_id}/tasks/{task_id}", ids).then(reloadPage),
      ),
    );
  },

  course({ id: course_id = "", name = "", due }) {
    const ids = { class_id, course_id };
    openDialog(
      name,
      fieldForm(t("Due date of every lesson"), dueInput(due), (typed) =>
        api("PATCH /classes/{class_id}/courses/{course_id}", { ...ids, body: { due_at: dueTime(typed) } }).then(
          reloadPage,
        ),
      ),
      confirmButton(
        "trash",
        t("Remove this course"),
        t("All its lessons leave the grid and every pupil's homework."),
        () => api("DELETE /classes/{class_id}/courses/{course_id}", ids).then(reloadPage),
      ),
    );
  },

  live({ id: task_id = "", name = "" }) {
    openDialog(
      name,
      confirmButton("trash", t("Remove this column"), t("Its answers leave the grid and the CSV for good."), () =>
        api("DELETE /classes/{class_id}/tasks/{task_id}", { class_id, task_id }).then(reloadPage),
      ),
    );
  },

  async delete() {
    const warning = t("Its list of pupils, its homework and its grid are deleted for good.");
    if (!(await confirmed(t("Delete the class"), warning, t("Delete the class")))) return;
    await attempt(null, () => api("DELETE /classes/{class_id}", { class_id }).then(() => goTo("/teach/classes")));
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-does]");
  if (button instanceof HTMLElement) actions[button.dataset.does ?? ""](button.dataset);
});

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * Complete a fresh grid with the rows and columns that the server left out, since they are shown already.
 * @param {HTMLElement} fresh
 * @param {HTMLElement} shown
 */
function completeGrid(fresh, shown) {
  /** @param {HTMLElement} grid */
  const columnsOf = (grid) => all(grid, "th[data-version]").map((head) => head.dataset.version);
  const oldColumns = columnsOf(shown);
  const oldPlaces = columnsOf(fresh).map((version) => oldColumns.indexOf(version));
  const oldRows = all(shown, "tr[data-version]");
  const byVersion = new Map(oldRows.map((row) => [row.dataset.version, row]));
  const byPupil = new Map(oldRows.map((row) => [row.dataset.pupil, row]));
  for (const row of all(fresh, "tr[data-version]")) {
    const same = byVersion.get(row.dataset.version);
    if (same) {
      row.replaceWith(same);
      continue;
    }
    const oldCells = all(byPupil.get(row.dataset.pupil) ?? row, "td");
    oldPlaces.forEach((old, place) => old >= 0 && row.children[place].after(oldCells[old]));
  }
}

/** Fetch what has changed and swap it in, keeping the grid's scroll position and the focus. */
async function refresh() {
  const results = find("#results");
  if (document.hidden || !navigator.onLine || results.querySelector(":focus-visible")) return;
  const known = [results, ...all(results, "[data-version]")].map((part) => part.dataset.version).join("");
  const response = await fetch(location.pathname, { headers: { "Known-Versions": known }, cache: "no-store" });
  if (response.status !== 200) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [fresh] = all(page, "#results");
  if (!fresh) return;
  const { scrollLeft = 0, scrollTop = 0 } = results.querySelector(".class-grid") ?? {};
  const local = new Map([...results.querySelectorAll("time")].map((time) => [time.dateTime, time.textContent]));
  for (const time of fresh.querySelectorAll("time")) time.textContent = local.get(time.dateTime) ?? time.textContent;
  completeGrid(fresh, results);
  results.dataset.version = fresh.dataset.version;
  for (const part of ["#results", "#joined", "#class p"]) {
    fill(find(part), [...(page.querySelector(part)?.childNodes ?? [])]);
  }
  results.querySelector(".class-grid")?.scrollTo(scrollLeft, scrollTop);
}

// One at a time, since an answer fits only the grid that asked. After a failure the next one catches up.
let refreshing = false;
setInterval(async () => {
  if (refreshing) return;
  refreshing = true;
  await refresh().catch(() => null);
  refreshing = false;
}, REFRESH_MS);
