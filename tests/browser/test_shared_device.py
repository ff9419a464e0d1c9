"""A lesson's page stays open while the tablet changes hands, or the teacher publishes again."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_classes import post
from tests.browser.test_lesson_steps import done
from tests.browser.test_trainer import ONWARD, answer
from tests.replay_web.teach.classes.school import LESSON, School
from tests.replay_web.teach.classes.test_pupils_work import MARKS, READ, SIX, edit


@pytest.fixture
def school(new_client):
    return School(new_client)


def mei_at_the_lesson(school, open_page, query=""):
    page = open_page("/join", "phone")
    page.code = post(page, "/classes/join", {"code": school.code, "name": "小梅"})["pupil"]["code"]
    page.goto(f"/learn/lessons/{school.lesson}{query}")
    page.locator(".step").wait_for()
    return page


def enter_code(page, code):
    page.goto("/join")
    page.get_by_label("Personal code").fill(code)
    page.keyboard.press("Enter")
    page.wait_for_url("**/learn/classes/*")


def test_an_old_tab_does_not_answer_for_the_next_pupil(school, open_page):
    school.set_lesson()
    old = mei_at_the_lesson(school, open_page, "?step=six")
    enter_code(old.context.new_page(), school.join("阿强").code)
    old.locator(".option", has_text="十").click()
    expect(old.locator(".toast.bad")).to_contain_text("Another pupil is using this device now")
    assert [school.work(name, *MARKS) for name in ("小梅", "阿强")] == [("new", 0, 0)] * 2

    with old.expect_navigation():
        old.get_by_role("button", name="Reload").click()
    old.locator(".option", has_text="六").click()
    old.locator(".reply.good").wait_for()
    assert [school.work(name, "done") for name in ("小梅", "阿强")] == [(0,), (1,)]
    old.errors[:] = [error for error in old.errors if "409" not in error]


def test_an_old_drill_tab_says_that_the_device_has_changed_hands(school, open_page, app):
    school.set_lesson()
    old = mei_at_the_lesson(school, open_page)
    old.goto("/learn/drills/name")
    old.locator(".drill .onward").click()
    answer(old, app, right=False)
    old.wait_for_selector(ONWARD)
    enter_code(old.context.new_page(), school.join("阿强").code)
    old.locator(".drill .onward").click()
    expect(old.get_by_role("alert")).to_contain_text("Someone else is using this device now")
    with old.expect_navigation():
        old.get_by_role("button", name="Reload").click()
    expect(old.locator("#tally")).to_contain_text("0 / ")
    old.errors[:] = [error for error in old.errors if "404" not in error]


def test_unsent_work_waits_until_its_pupil_has_the_device_again(school, open_page):
    school.set_lesson()
    old = mei_at_the_lesson(school, open_page)
    old.route("**/steps/*", lambda r: r.abort() if r.request.method == "PUT" else r.continue_())
    old.get_by_role("button", name="Continue").click()
    old.locator("[data-step=six]").wait_for()

    tab = old.context.new_page()
    enter_code(tab, school.join("阿强").code)
    tab.goto(f"/learn/lessons/{school.lesson}")
    tab.locator(".step").wait_for()
    with old.expect_response(lambda reply: reply.request.method == "PUT"):
        old.unroute("**/steps/*")
    assert done(tab, school.lesson) == []
    old.close()

    enter_code(tab, old.code)
    tab.goto(f"/learn/lessons/{school.lesson}")
    tab.locator(".step").wait_for()
    assert done(tab, school.lesson) == ["read"]
    old.errors[:] = [e for e in old.errors if "409" not in e and "net::ERR" not in e]


def test_an_open_lesson_moves_to_the_new_version_at_its_next_step(school, open_page, app):
    last = SIX | {"id": "last"}
    school.set_lesson(LESSON | {"steps": [READ, last]})
    page = mei_at_the_lesson(school, open_page)
    eight = last | {"card": "八"}
    edit(app, school, [READ, eight])
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".toast")).to_contain_text("Your teacher has changed this lesson")

    # And once more, while she is at the last step.
    page.locator(".option", has_text="八").wait_for()
    edit(app, school, [READ, eight, SIX | {"id": "added"}])
    page.locator(".option", has_text="八").click()
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Go to the first of them").click()
    assert school.work("小梅", *MARKS) == ("started", 1, 0)
    page.locator("[data-step=added] .option", has_text="六").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("heading", name="Lesson finished")).to_be_visible()
    assert school.work("小梅", *MARKS) == ("done", 2, 0)
