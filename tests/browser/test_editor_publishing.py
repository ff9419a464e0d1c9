"""A teacher changes, closes and deletes a lesson that pupils have, on a poor connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.rules import choose_rules
from tests.browser.test_editor import add_step, dialog, forgive, press, saved, stored, texts
from tests.replay_web.teach.editor.test_republishing import COUNT, READ, ZHAO, choice
from tests.tutorials.grading.samples import lesson_file


def post(page, path, body):
    answer = page.request.post(f"/api/v1{path}", data=body)
    assert answer.ok, answer.text()
    return answer.json()


def lose_next_reply(page, address):
    def lose(route):
        route.fetch()
        route.abort()

    page.route(address, lose, times=1)


@pytest.fixture
def teacher(open_page):
    """At the page from which a lesson is handed out. Their class has it as homework."""
    page = open_page("/teach")
    file = lesson_file(READ, choice(), COUNT | {"id": "count"}, ZHAO)
    page.lesson = post(page, "/lessons", file)["id"]
    group = post(page, "/classes", {"name": "Friday club"})["id"]
    post(page, f"/classes/{group}/tasks", {"kind": "lesson", "lesson": page.lesson})
    page.goto(f"/teach/lessons/{page.lesson}")
    return page


def test_the_teacher_is_told_what_pupils_will_do_again(teacher, open_page, check_page):
    pupil, path = open_page("/learn"), f"/lessons/{teacher.lesson}"
    for step in ("q", "count", "zhao"):
        answer = post(teacher, f"{path}/steps/{step}/reveal", {})["answer"]
        assert post(pupil, f"{path}/steps/{step}/answer", {"answer": answer})["right"]
    press(teacher, "Go on editing this lesson")
    teacher.locator("#steps [data-step=q]").click()
    teacher.get_by_label("The question (English)").fill("Pick the one in red ink.")
    teacher.locator("#about").click()
    choose_rules(teacher, zhao_table="as_tong")
    teacher.locator("#publish").dblclick()
    asked = dialog(teacher)
    expect(asked.get_by_role("status")).to_contain_text("Pupils will do 2 steps again")
    expect(asked.get_by_role("listitem")).to_contain_text(["Step 2", "right answer has changed"])
    expect(teacher.locator("dialog[open]")).to_have_count(1)
    check_page(teacher)
    press(asked, "Go on editing")
    assert pupil.request.get(f"/api/v1{path}/progress").json()["version"] == 1

    press(teacher, "Publish")
    asked.get_by_label("Have pupils do it again").uncheck()
    expect(asked.get_by_role("status")).to_contain_text("Pupils will do 1 step again")
    lose_next_reply(teacher, "**/publish")
    press(asked, "Publish")
    expect(teacher.locator(".toast.bad")).to_be_visible()
    press(teacher, "Publish")
    teacher.wait_for_url("**/teach/lessons/*")
    progress = pupil.request.get(f"/api/v1{path}/progress").json()
    assert [step["id"] for step in progress["steps"] if step["done"]] == ["q", "count"]
    assert progress["version"] == 2
    forgive(teacher, "ERR_FAILED")


def test_closing_or_deleting_homework_is_warned_of(teacher, open_page):
    pupil, path = open_page("/learn"), f"/api/v1/lessons/{teacher.lesson}/progress"
    teacher.get_by_label("Only me").click()
    expect(dialog(teacher)).to_contain_text("This lesson is homework in Friday club.")
    press(dialog(teacher), "Cancel")
    expect(teacher.get_by_label("Anyone with the link", exact=True)).to_be_checked()
    assert pupil.request.get(path).ok
    assert pupil.request.get(path.replace("progress", "homework")).status == 404

    other = post(pupil, "/classes", {"name": "Not for others to see"})["id"]
    post(pupil, f"/classes/{other}/tasks", {"kind": "lesson", "lesson": teacher.lesson})
    teacher.goto("/teach")
    press(teacher, "More for Sample")
    press(dialog(teacher), "Delete")
    expect(dialog(teacher)).to_contain_text("Friday club. Another teacher has set it as homework")
    press(dialog(teacher), "Delete")
    expect(teacher.locator(".shelf [data-menu]")).to_have_count(0)
    assert pupil.request.get(path).status == 404


def test_back_brings_an_unsaved_step_and_undo_can_be_tapped_quickly(open_page):
    page = open_page("/teach")
    page.get_by_role("button", name="Start blank").dblclick()
    add_step(page, "Explain")
    saved(page)
    assert len(page.request.get("/api/v1/drafts").json()["drafts"]) == 1
    page.route("**/api/v1/drafts/*", lambda route: route.abort())
    add_step(page, "Explain")
    page.get_by_label("What you tell pupils").fill("not saved")
    page.locator("#to-hub").click()
    page.wait_for_url("**/teach")
    page.unroute("**/api/v1/drafts/*")
    page.go_back()
    expect(page.get_by_label("What you tell pupils")).to_have_value("not saved")
    saved(page)
    assert stored(page)["steps"][1]["text"]["en"] == "not saved"

    for _ in range(2):
        add_step(page, "Explain")
    page.locator("#undo").dblclick()
    expect(texts(page)).to_have_count(2)
    forgive(page, "ERR_FAILED")


def test_a_course_survives_a_lost_reply_and_back(open_page):
    page = open_page("/teach")
    course = post(page, "/courses", {"title": "One"})["id"]
    page.goto(f"/teach/courses/{course}")
    page.on("dialog", lambda leaving: leaving.accept())
    title, address = page.get_by_label("The course's title"), f"/api/v1/courses/{course}"
    lose_next_reply(page, f"**{address}")
    title.fill("Two")
    expect(page.locator("#status")).to_have_text("Not saved yet")
    title.fill("Three")
    saved(page)
    assert page.request.get(address).json()["title"] == "Three"

    page.route(f"**{address}", lambda route: route.abort())
    title.fill("Four")
    page.get_by_role("link", name="Take it as a pupil").click()
    page.wait_for_url("**/learn/courses/*")
    page.unroute(f"**{address}")
    with page.expect_response(f"**{address}"):
        page.go_back()
    saved(page)
    assert title.input_value() == page.request.get(address).json()["title"] == "Four"
    forgive(page, "ERR_FAILED")
