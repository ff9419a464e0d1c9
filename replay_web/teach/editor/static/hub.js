/** The teachers' hub. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, find, icon } from "../../../ui/static/dom.js";
import { goTo, reloadPage } from "../../../ui/static/taps.js";
import { askText, attempt, confirmed, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { button, enableButton } from "./buttons.js";
import { pickGame } from "./game_picker.js";
import { homeworkWarning, sentences } from "./homework_warning.js";
import "./start_buttons.js";
import { openDraft, startDraft, startFromGame } from "./start_draft.js";

enableButton("#from-game", () => pickGame(t("Make a lesson from a game"), ({ id }) => startFromGame(id)));

const file = find("#import-file", HTMLInputElement);
enableButton("#import", () => file.click());
/** The file last sent. If its reply is lost and it is chosen again, `api` knows it for the same write. @type {File | undefined} */
let sent;
/** @param {File} [each] */
const identity = (each) => JSON.stringify([each?.name, each?.size, each?.lastModified]);
file.addEventListener("change", () =>
  attempt(find("#import"), async () => {
    const [chosen] = file.files ?? [];
    file.value = "";
    if (!chosen) return;
    if (!sent || identity(sent) !== identity(chosen)) sent = chosen;
    openDraft((await api("POST /drafts/import", { body: sent })).id);
  }),
);

const linkForm = find("#copy-link", HTMLFormElement);
linkForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const lesson = String(new FormData(linkForm).get("link")).match(/\/lessons\/([\w-]+)/)?.[1];
  const refusal = new ApiError(
    404,
    "not_found",
    t("That link leads to no lesson here that may be copied. Its teacher can allow copies, or send you its file."),
  );
  attempt(linkForm.querySelector("button"), async () => {
    if (!lesson) throw refusal;
    await startDraft({ lesson }).catch((error) => Promise.reject(error.status === 404 ? refusal : error));
  });
});

enableButton("#new-course", async () => {
  const title = await askText(t("The course's title"), "", Number(find("#new-course").dataset.most));
  if (title?.trim()) goTo(`/teach/courses/${(await api("POST /courses", { body: { title } })).id}`);
});

/** @param {import("openapi").LessonMenu} menu */
function openMenu({ title, draft, lesson }) {
  const fileUrl = draft ? `/api/v1/drafts/${draft}/file` : `/api/v1/lessons/${lesson}`;
  const remove = async () => {
    const effect = lesson
      ? sentences(
          await homeworkWarning(lesson),
          t("Its link will stop working. What pupils have already done is kept."),
        )
      : t("The draft cannot be brought back.");
    if (!(await confirmed(t("Delete “{title}”?", { title }), effect, t("Delete")))) return;
    if (draft) await api("DELETE /drafts/{draft_id}", { draft_id: draft });
    else await api("DELETE /lessons/{lesson_id}", { lesson_id: lesson ?? "" });
    reloadPage();
  };
  openDialog(
    title,
    el(
      "div",
      { class: "stack tight" },
      button("copy", t("Duplicate"), ({ currentTarget }) =>
        attempt(currentTarget, () => startDraft(draft ? { draft } : { lesson: lesson ?? "" })),
      ),
      el(
        "a",
        { class: "button", href: fileUrl, download: `${title}.json`, "data-made": true },
        icon("download"),
        t("Export as a file"),
      ),
      button("trash", t("Delete"), ({ currentTarget }) => attempt(currentTarget, remove), { class: "danger" }),
    ),
  );
}

for (const more of document.querySelectorAll("[data-menu]")) {
  enableButton(more, () => openMenu(JSON.parse(more.getAttribute("data-menu") ?? "")));
}
