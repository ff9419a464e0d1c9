/** A course's form, which saves each change. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find, pageData } from "../../../ui/static/dom.js";
import { keepInTab, keptInTab } from "../../../ui/static/tab_storage.js";
import { goTo, reloadPage } from "../../../ui/static/taps.js";
import { confirmed, openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { button, enableButton } from "./buttons.js";
import { deepEqual } from "./merge.js";

/** @import { CourseChange, CourseLesson, CourseState } from "openapi" */

const PAUSE_MS = 500;

/** @type {CourseState} */
const course = pageData("course");
const course_id = course.id;
const [title, summary] = [find("#title", HTMLInputElement), find("#summary", HTMLInputElement)];
const list = find("#lessons");
let queue = Promise.resolve();
let [timer, changes, saved] = [0, 0, 0];

/** A change that was sent and not answered. The server may hold it, so it is sent again first. @type {CourseChange | null} */
let unanswered = null;
const backupKey = `/courses/${course_id}`;

/** @param {CourseChange} body */
async function put(body) {
  unanswered = body;
  backUp();
  try {
    course.revision = (await api("PUT /courses/{course_id}", { course_id, body })).revision;
    unanswered = null;
  } catch (error) {
    if (error instanceof ApiError && error.code !== "offline") unanswered = null;
    throw error;
  }
}

/** Keep what is not saved yet, in case the page is left and Back returns to it. */
function backUp() {
  const backup = { ...course, title: title.value, summary: summary.value, unanswered };
  keepInTab(backupKey, saved === changes ? null : backup);
}

/** Bring back what was not saved, unless the course has since been changed elsewhere. */
function recover() {
  /** @type {CourseState & {unanswered: CourseChange | null} | null} */
  const backup = keptInTab(backupKey);
  if (!backup) return;
  const held = { revision: course.revision - 1, title: course.title, summary: course.summary };
  const arrived = deepEqual(backup.unanswered, { ...held, lessons: course.lessons.map(({ id }) => id) });
  if (course.revision !== backup.revision && !arrived) return;
  [title.value, summary.value, course.lessons] = [backup.title, backup.summary, backup.lessons];
  save(0);
}

async function send() {
  const sent = changes;
  if (sent === saved) return;
  try {
    if (unanswered) await put(unanswered);
    await put({
      revision: course.revision,
      title: title.value.trim() || course.title,
      summary: summary.value.trim(),
      lessons: course.lessons.map(({ id }) => id),
    });
    saved = sent;
    backUp();
    find("#trouble").hidden = true;
    document.body.classList.remove("in-trouble");
    if (saved === changes) fill(find("#status"), t("All changes saved"));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const reload = () => {
      saved = changes;
      backUp();
      reloadPage();
    };
    const retry =
      error.status === 409
        ? button("redo", t("Load the newer version"), reload)
        : button("redo", t("Try again"), () => save(0));
    fill(find("#status"), t("Not saved yet"));
    fill(find("#trouble"), el("span", { class: "grow" }, error.message), retry);
    find("#trouble").hidden = false;
    document.body.classList.add("in-trouble");
  }
}

/** @param {number} delay */
function save(delay) {
  changes += 1;
  backUp();
  fill(find("#status"), t("Saving…"));
  clearTimeout(timer);
  timer = setTimeout(() => (queue = queue.then(send)), delay);
}

/** @param {(lessons: CourseLesson[]) => unknown} alter */
function change(alter) {
  alter(course.lessons);
  draw();
  save(0);
}

function draw() {
  const focused = [...list.querySelectorAll("button")].findIndex((each) => each === document.activeElement);
  /** @type {(from: number, by: number) => void} */
  const move = (from, by) => change((lessons) => lessons.splice(from + by, 0, ...lessons.splice(from, 1)));
  const rows = course.lessons.map((lesson, at) =>
    el(
      "li",
      {},
      el("span", { class: "grow" }, `${at + 1}. ${lesson.title}`),
      button("up", t("Move up"), () => move(at, -1), { bare: true, disabled: at === 0 }),
      button("down", t("Move down"), () => move(at, 1), { bare: true, disabled: at === course.lessons.length - 1 }),
      button("close", t("Remove"), () => change((lessons) => lessons.splice(at, 1)), { bare: true }),
    ),
  );
  fill(list, rows.length ? rows : el("li", { class: "empty" }, t("This course has no lessons yet.")));
  list.querySelectorAll("button")[focused]?.focus();
}

async function addLessons() {
  const { lessons } = await api("GET /lessons");
  /** @param {CourseLesson} lesson */
  const tile = (lesson) => {
    const at = () => course.lessons.findIndex(({ id }) => id === lesson.id);
    const onchange = () => change((chosen) => (at() < 0 ? chosen.push(lesson) : chosen.splice(at(), 1)));
    return el(
      "label",
      { class: "choice-tile tinted" },
      el("input", { type: "checkbox", checked: at() >= 0, onchange }),
      el("span", {}, lesson.title),
    );
  };
  const own = lessons.filter((lesson) => !lesson.built_in).map(tile);
  openDialog(
    t("Add lessons"),
    el(
      "div",
      { class: "stack tight" },
      el("h3", {}, t("My lessons")),
      own.length ? own : el("p", { class: "muted" }, t("A lesson of yours appears here once it is published.")),
    ),
    el(
      "div",
      { class: "stack tight" },
      el("h3", {}, t("Built-in lessons")),
      lessons.filter((lesson) => lesson.built_in && !lesson.earlier).map(tile),
    ),
    el("button", { class: "button primary stays", "data-closes": true }, t("Done")),
  ).classList.add("roomy");
}

async function remove() {
  if (
    !(await confirmed(
      t("Delete “{title}”?", { title: title.value }),
      t("Its link will stop working. Its lessons are kept."),
      t("Delete"),
    ))
  )
    return;
  await api("DELETE /courses/{course_id}", { course_id });
  saved = changes;
  goTo("/teach");
}

for (const input of [title, summary]) {
  input.addEventListener("input", () => save(PAUSE_MS));
  input.addEventListener("change", () => save(0));
}
enableButton("#add", addLessons);
enableButton("#delete", remove);
addEventListener("beforeunload", (event) => saved !== changes && event.preventDefault());
fill(find("#link"), shareBox(`/learn/courses/${course.id}`));
recover();
draw();
