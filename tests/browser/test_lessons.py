"""The course as a learner takes it."""

import re

from playwright.sync_api import expect

from tests.tutorials.grading.samples import wrong_answers
from tutorials.course import built_in_lessons, course
from tutorials.grading import task_of


def task_at(name, step_id):
    return task_of(built_in_lessons()[name], built_in_lessons()[name].step(step_id))


def shares(task, total):
    """Each box's figure. A total that is wrong is so in the highest groups."""
    best = task.tallies[0]
    parts = [*(group.hu for group in best.groups), best.bonus][: task.boxes]
    while sum(parts) != total:
        parts[parts.index(max(parts))] += 1 if sum(parts) < total else -1
    return parts


def give(page, task, answer):
    """Put an answer in by tapping, as far as the tap that sends it."""
    shown, options = task.present(), page.locator(".step .option")
    kind, check = shown["kind"], page.locator(".step-actions .primary")
    page.locator(".step").wait_for()
    if kind in ("name_card", "main_jing"):
        return options.nth(shown["names"].index(answer)).click()
    if kind == "find_card":
        return options.nth(answer).click()
    if kind == "move" and answer["type"] != "discard":
        moves = [each["move"] for each in shown["moves"] if each["move"]["type"] != "discard"]
        return options.nth(moves.index(answer)).click()
    if kind == "choice":
        for at in answer:
            options.nth(at).click()
        return check.click() if shown["several"] else None
    if kind == "move":
        page.locator(f".near .hand [data-face={answer['card']}]").last.click()
    elif kind == "count_hu" and shown["by_group"]:
        for box, hu in zip(page.locator(".entry input").all(), shares(task, answer), strict=True):
            box.fill(str(hu))
    elif kind == "count_hu":
        page.locator(".number input").fill(str(answer))
    else:
        for pile in sorted(answer, key=len, reverse=True) if kind == "arrange" else [answer]:
            for face in pile:
                free = f".tray [data-face={face}]:not(.taken, [aria-pressed=true])"
                page.locator(free).first.click()
    return check.click()


def win_at_the_table(page):
    """Ask for a hint at every decision, and follow it."""
    asked, ending = ".choices:not([data-version=''])[data-version]", page.locator(".ending h2")
    while True:
        page.locator(f"{asked}:visible, .ending h2").first.wait_for()
        if ending.is_visible():
            break
        version = page.locator(asked).get_attribute("data-version")
        page.locator("[data-tool=hint]").click()
        advised = page.locator(".advised").first
        advised.wait_for()
        throws = advised.get_attribute("data-action") is None
        advised.click(position={"x": 12, "y": 8})
        if throws:
            page.locator(".choices .gold").click()
        expect(page.locator(f".choices[data-version='{version}']:visible")).to_have_count(0)
    expect(ending).to_have_text(re.compile("You win!|你和了"))
    page.locator(".onward .primary").click()


def take_step(page, task):
    step, onward = task.step, page.locator(".step-actions .primary")
    page.locator(f".step[data-step={step.id}]").wait_for()
    if step.kind == "play":
        onward.click()
        win_at_the_table(page)
    elif step.kind == "walk":
        for _ in range(step.end - step.start):
            onward.click()
    elif task.reader:
        give(page, task, task.worked().answer)
    if task.reader:
        page.locator(".reply.good").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    onward.click()


def test_a_newcomer_takes_the_whole_course_on_a_phone(open_page):
    page = open_page("/learn", "phone")
    page.get_by_role("link", name="Start the first lesson").click()
    for lesson in course().values():
        for step in lesson.steps:
            take_step(page, task_of(lesson, step))
        page.locator("#onward").click()
    # The last ending deals a game at once, with the coach's count.
    page.locator(".count .tally").wait_for()
    page.goto("/learn")
    expect(page.locator(".stop.finished")).to_have_count(len(course()))


def test_a_reload_keeps_a_half_made_arrangement_and_its_hint(open_page):
    page = open_page("/learn/lessons/round?step=whole", "phone", "zh")
    for face in "上大人化":
        page.locator(f".tray [data-face={face}]").first.click()
    page.get_by_role("button", name="提示").click()
    page.locator(".hint").wait_for()
    page.reload()
    expect(page.locator(".made .card")).to_have_count(4)
    expect(page.locator(".hint")).to_contain_text("六个文字句")


def test_a_slip_is_named_and_the_answer_can_be_shown_by_keyboard(open_page):
    page = open_page("/learn/lessons/main-jing?step=doubled")
    page.get_by_label("胡 of group 1").focus()
    for hu in "６11":
        page.keyboard.insert_text(hu)
        page.keyboard.press("Enter")
    expect(page.locator(".reply.bad")).to_contain_text("count before 主精zhǔ jīng doubles it")
    page.get_by_role("button", name="See answer").press("Enter")
    expect(page.locator(".score-total")).to_contain_text("15")
    page.keyboard.press("Enter")
    page.locator(".step[data-step=whole]").wait_for()
    page.get_by_label("胡 of group 1").fill("12")
    page.get_by_label("胡 of group 2").fill("1")
    expect(page.get_by_label("Total 胡")).to_have_value("13")


def test_a_step_that_cannot_be_loaded_can_be_tried_again(open_page):
    page = open_page("/learn/lessons/cards")
    page.locator(".step").wait_for()
    page.route("**/steps/*", lambda route: route.abort("internetdisconnected"))
    page.get_by_label("Skip this step").click()
    expect(page.locator("#stage")).to_contain_text("cannot be reached")
    page.unroute("**/steps/*")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".portrait-row")).to_have_count(3)
    page.errors[:] = [error for error in page.errors if "DISCONNECTED" not in error]


def test_the_map_and_missed_steps_are_accessible(open_page, check_page):
    page = open_page("/learn", "phone")
    check_page(page)
    for name, step_id in (
        ("cards", "name-da"),
        ("flowers", "jing"),
        ("triples", "sort"),
        ("winning", "count"),
        ("first-game", "opening"),
    ):
        page.goto(f"/learn/lessons/{name}?step={step_id}")
        task = task_at(name, step_id)
        give(page, task, wrong_answers(task)[0])
        page.locator(".reply.bad").wait_for()
        check_page(page)
