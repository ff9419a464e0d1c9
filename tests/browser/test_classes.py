"""A teacher at a desk and a pupil on a phone."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.rules import choose_rules
from tests.browser.test_lessons import give, take_step
from tests.replay_web.teach.classes.school import LESSON
from tests.tutorials.paper.samples import text_of
from tutorials.grading import read_lesson, task_of


def post(page, path, body):
    response = page.request.post(f"/api/v1{path}", data=body)
    assert response.ok, response.text()
    return response.json()


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path()


def test_a_lesson_from_a_game_is_set_done_with_a_mistake_and_found(
    open_page, check_page, won_record
):
    teacher = open_page("/teach")
    game = post(teacher, "/records", won_record.model_dump(mode="json"))["id"]
    teacher.goto(f"/records/{game}")
    teacher.get_by_role("button", name="Teach with it").click()
    teacher.get_by_role("button", name="Make a lesson from this game").click()
    teacher.wait_for_url("**/teach/drafts/*", timeout=300_000)
    teacher.locator("#steps li").first.wait_for()
    teacher.get_by_role("button", name="Publish").click()
    teacher.wait_for_url("**/teach/lessons/*")
    lesson_id = teacher.url.rpartition("/")[2]
    teacher.get_by_role("link", name="Set as homework").click()
    teacher.get_by_label("Name of the class").fill("周五班")
    teacher.get_by_role("button", name="Create the class").click()
    expect(teacher.get_by_label("Which lesson")).to_have_value(lesson_id)
    teacher.get_by_role("button", name="Give it to the class").click()
    teacher.get_by_role("button", name="Invite pupils").click()
    invitation = teacher.get_by_label("Link", exact=True).input_value()

    pupil = open_page(invitation, "phone", "zh")
    pupil.get_by_label("你的名字").fill("=小梅")
    pupil.get_by_role("button", name="加入班级").click()
    pupil.get_by_role("link", name="开始", exact=True).click()
    lesson = read_lesson(teacher.request.get(f"/api/v1/lessons/{lesson_id}").body())
    number, counting = next((n, s) for n, s in enumerate(lesson.steps, 1) if s.kind == "count_hu")
    wrong = won_record.events[-1].hu + 1
    for step in lesson.steps:
        if step is counting:
            pupil.locator(f".step[data-step={step.id}]").wait_for()
            give(pupil, task_of(lesson, step), wrong)
            pupil.locator(".reply.bad").wait_for()
        take_step(pupil, task_of(lesson, step))
    expect(pupil.locator("#second-try")).to_be_visible()
    take_step(pupil, task_of(lesson, counting))
    pupil.get_by_role("link", name="回到“周五班”的作业").click()
    expect(pupil.locator("#place")).to_contain_text("已完成")

    teacher.reload()
    check_page(teacher)
    path = downloaded(teacher, teacher.get_by_role("link", name="CSV for Excel"))
    (row,) = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    assert (row["Pupil"], row["Status"], row["Number of mistakes"]) == ("'=小梅", "Handed in", "1")
    assert re.fullmatch(rf"Step {number}: answered [\d +]+ = {wrong}", row["What went wrong"])
    teacher.get_by_role("link", name=re.compile(r"Handed in\s+1 mistake")).click()
    shown = teacher.locator(f"#step-{number} details[open]")
    expect(shown.locator(".number input")).to_have_value(str(wrong))
    expect(shown.locator(".reply.bad")).to_be_visible()
    check_page(teacher)


def test_a_pupil_comes_back_on_another_phone_after_a_reset(open_page, check_page):
    teacher = open_page("/teach/classes", "phone")
    check_page(teacher)
    made = post(teacher, "/classes", {"name": "周五班"})
    lesson = post(teacher, "/lessons", LESSON)["id"]
    post(teacher, f"/classes/{made['id']}/tasks", {"kind": "lesson", "lesson": lesson})
    teacher.clock.install()
    teacher.goto(f"/teach/classes/{made['id']}")
    expect(teacher.get_by_text("Nobody has joined yet")).to_be_visible()

    pupil = open_page("/join", "phone")
    pupil.get_by_label("Class code").fill(made["code"].lower())
    pupil.get_by_label("Your name").fill("小梅")
    pupil.keyboard.press("Enter")
    old_code = pupil.locator("#personal-code").inner_text()
    post(pupil, f"/lessons/{lesson}/steps/six/answer", {"answer": "六"})
    check_page(pupil)

    # The page fetches newcomers by itself.
    teacher.clock.fast_forward(10_000)
    teacher.get_by_role("button", name="小梅").click()
    reset = teacher.get_by_role("button", name="Reset the personal code")
    reset.click()
    reset.last.click()
    new_code = teacher.locator("dialog[open] .class-code").inner_text()
    check_page(teacher)

    other = open_page("/join", "phone")
    other.get_by_label("Personal code").fill(old_code)
    other.keyboard.press("Enter")
    expect(other.get_by_role("alert")).to_contain_text("No pupil has this personal code")
    other.errors[:] = [error for error in other.errors if "404" not in error]
    check_page(other)
    other.get_by_label("Personal code").fill(new_code)
    other.keyboard.press("Enter")
    other.get_by_role("link", name="Carry on").click()
    other.locator(".step[data-step=more]").wait_for()
    expect(other.locator("#track li").nth(1)).to_have_class(re.compile("done"))


def test_a_deal_and_a_drill_are_set_from_the_form_in_the_teachers_own_time(open_page, check_page):
    teacher = open_page("/teach", timezone_id="Asia/Shanghai")
    made = post(teacher, "/classes", {"name": "周五班"})
    teacher.goto(f"/teach/classes/{made['id']}/tasks/new")
    teacher.get_by_label("A set deal").check()
    dealt = teacher.get_by_role("group", name="Cards that the pupil is dealt")
    dealt.get_by_role("button").click()
    teacher.get_by_label("Or type the hand").fill("别杠别杠")
    expect(teacher.locator(".hand-tray .card")).to_have_count(2)
    teacher.get_by_role("button", name="Done").click()
    expect(dealt.locator(".card")).to_have_count(2)
    expect(dealt.get_by_role("button")).to_be_focused()
    choose_rules(teacher, "common")
    teacher.get_by_label("Due date").fill("2099-01-31T20:15")
    check_page(teacher)
    teacher.get_by_role("button", name="Give it to the class").click()
    teacher.get_by_role("link", name="Set homework").click()
    teacher.get_by_label("A card drill").check()
    teacher.get_by_label("Which drill").select_option("tip")
    teacher.get_by_label("Due date").fill("")
    teacher.get_by_role("button", name="Give it to the class").click()
    expect(teacher.locator("thead")).to_contain_text("The tip alone")

    pupil = open_page("/learn", "phone")
    post(pupil, "/classes/join", {"code": made["code"], "name": "小梅"})
    pupil.goto("/")
    pupil.get_by_role("link", name="2 tasks to do").click()
    pupil.get_by_role("button", name="Begin").click()
    expect(pupil.locator(".card[data-face=别杠]:visible")).to_have_count(2)

    sheet = downloaded(teacher, teacher.get_by_role("link", name="CSV for Excel"))
    assert "2099-01-31 20:15,Under way" in sheet.read_text(encoding="utf-8-sig")
    teacher.reload()
    teacher.get_by_role("link", name="Still playing").click()
    teacher.get_by_role("button", name="Replay this game").click()
    expect(teacher.locator(".viewer-head")).to_contain_text("Common rules")


def test_the_printing_page_sends_the_chosen_rules(open_page, check_page):
    page = open_page("/teach/print", "phone")
    check_page(page)
    form = page.locator("form[action$='scoring-sheet.pdf']")
    choose_rules(page, min_hu=21)
    assert "21–25" in text_of(downloaded(page, form.get_by_role("button", name="PDF")).read_bytes())
    key = downloaded(page, page.get_by_role("button", name="Answer key"))
    assert text_of(key.read_bytes()).count("Answer key: ") > 1


def test_a_grid_that_is_refreshed_in_parts_is_the_one_that_a_reload_shows(open_page):
    teacher = open_page("/teach/classes")
    made = post(teacher, "/classes", {"name": "周五班"})
    path, page = f"/classes/{made['id']}", f"/teach/classes/{made['id']}"
    teacher.clock.install()
    teacher.goto(page)
    reloaded = teacher.context.new_page()

    def check():
        reloaded.goto(teacher.url)
        version = reloaded.locator("#results").get_attribute("data-version")
        teacher.clock.fast_forward(10_000)
        expect(teacher.locator("#results")).to_have_attribute("data-version", version)
        rows = "rows => rows.map(row => [...row.cells].map(cell => cell.outerHTML))"
        grids = [each.locator("#results tr").evaluate_all(rows) for each in (teacher, reloaded)]
        assert grids[0] == grids[1] != []

    def join(name):
        pupil = open_page("/join")
        post(pupil, "/classes/join", {"code": made["code"], "name": name})
        return pupil

    mei = join("小梅")
    check()
    lessons = [post(teacher, "/lessons", LESSON)["id"] for _ in range(3)]
    tasks = [post(teacher, f"{path}/tasks", {"kind": "lesson", "lesson": n})["id"] for n in lessons]
    check()
    qiang = join("阿强")
    post(mei, f"/lessons/{lessons[1]}/steps/six/answer", {"answer": "十"})
    check()
    post(qiang, f"/lessons/{lessons[1]}/steps/six/answer", {"answer": "六"})
    check()
    post(mei, f"/lessons/{lessons[2]}/steps/six/answer", {"answer": "六"})
    assert teacher.request.delete(f"/api/v1{path}/tasks/{tasks[0]}").ok
    check()
