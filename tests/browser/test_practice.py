import re

from playwright.sync_api import expect

from tests.browser.test_lessons import give
from tutorials.practice import bot_game, exercise, puzzle


def place(page):
    page.locator(".step").wait_for()
    return page.url.split("/")[-1].split("?")[0].split("-")


def test_a_missed_count_survives_a_reload_and_comes_back(open_page, check_page):
    page = open_page("/learn", "phone")
    page.get_by_role("link", name="Choose an exercise").tap()
    page.get_by_role("button", name="A whole hand").tap()
    *_, seed = first = place(page)
    task = exercise("count", 2, int(seed))
    (right,) = task.answers()
    page.get_by_label("胡 of group 1").fill(str(right + 1))
    page.reload()
    expect(page.get_by_label("Total 胡")).to_have_value(str(right + 1))
    give(page, task, right + 1)
    expect(page.locator(".reply.bad")).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="Another exercise").tap()
    assert place(page) != first

    page.get_by_role("link", name="Back to all practice").tap()
    expect(page.get_by_text("0 of 1 right")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="1 missed exercise").tap()
    assert place(page) == first
    give(page, task, right)
    page.get_by_role("button", name="Continue").tap()
    expect(page).to_have_url(re.compile("/learn/practice$"))
    expect(page.get_by_text("missed exercise")).to_have_count(0)


def test_the_worked_count_marks_the_group_that_was_noted_wrongly(open_page, check_page):
    page = open_page("/learn/practice/count-3-5", "phone")
    task = exercise("count", 3, 5)
    shares = [*(group.hu for group in task.tallies[0].groups), task.tallies[0].bonus][: task.boxes]
    for number, hu in enumerate(shares, 1):
        page.locator(".entry input").nth(number - 1).fill(str(hu + 7 * (number == 2)))
    page.get_by_role("button", name="Check").tap()
    page.get_by_role("button", name="See answer").tap()
    expect(page.locator(".tally .bad")).to_have_text([f"{shares[1]}, not {shares[1] + 7}"])
    expect(page.locator(".tally .good")).to_have_count(len(shares) - 1)
    check_page(page)


def test_waits_and_a_puzzle_are_solved_in_chinese(open_page, check_page):
    page = open_page("/learn/practice/waits-2-3", "phone", "zh")
    for at in exercise("waits", 2, 3).answers()[0]:
        page.locator(".option").nth(at).tap()
    page.locator(".step-actions .primary").tap()
    expect(page.locator(".reply.good")).to_be_visible()
    check_page(page)

    page.goto("/learn/practice")
    page.get_by_role("button", name="开始做题").tap()
    _, seed, event = place(page)
    task = puzzle(bot_game(int(seed)), int(event))
    (best,) = task.answers()
    if best.card:
        page.locator(f".near .hand button[data-face='{best.card}']").last.tap()
        page.locator(".step-actions .primary").tap()
    else:
        page.locator(".option").nth([m for m in task.legal_moves() if not m.card].index(best)).tap()
    expect(page.locator(".reply.good")).to_be_visible()
