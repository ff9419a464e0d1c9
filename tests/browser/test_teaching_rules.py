"""A teacher whose table plays by other rules: the book, practice and the editor."""

import re

from playwright.sync_api import expect

from tests.browser.rules import choose_rules
from tests.browser.test_editor import add_step, dialog, press, saved, stored, type_hand
from tests.tutorials.grading.samples import lesson_file


def at_my_table(open_page, path, rules):
    page = open_page("/rules", "phone")
    assert page.request.put("/api/v1/my-table", data={"rules": rules}).ok
    page.goto(path)
    return page


def test_the_book_explains_a_term_by_my_rules(open_page, check_page):
    page = at_my_table(open_page, "/rules", {"preset": "jingzhou", "min_hu": 21})
    check_page(page)
    page.locator("header .term", has_text="胡").click()
    expect(dialog(page)).to_contain_text("A win needs 21.")


def test_practice_keeps_the_rules_that_it_was_begun_with(open_page, check_page):
    page = at_my_table(open_page, "/learn/practice", {"min_hu": 21})
    expect(page.get_by_text("Mind the 21 胡")).to_be_visible()
    choose_rules(page, "source", wilds=0)
    expect(page.get_by_text("Mind the 17 胡")).to_be_visible()
    page.locator("[data-topic=count][data-level='3']").click()
    expect(page.locator(".step")).to_be_visible()
    first = page.url
    expect(page.locator(".rules-note")).to_contain_text("At your table: two 别杠")
    check_page(page)
    page.locator("#skip").click()
    expect(page).not_to_have_url(first)
    expect(page).to_have_url(re.compile(r"count-3-\d+-w0$"))


def test_a_lesson_starts_from_my_table_and_outlives_a_change_of_rules(open_page):
    page = at_my_table(open_page, "/teach", {"preset": "five_jing", "seats": 2})
    page.set_viewport_size({"width": 1280, "height": 800})
    press(page, "Start blank")
    add_step(page, "Play to a goal")
    press(page, "Fix a deal")
    expect(dialog(page).locator(".hand-button")).to_have_count(4)
    press(dialog(page), "Deal the rest")
    expect(page.locator("#preview")).to_contain_text("against a bot")
    add_step(page, "Pick the 主精")
    type_hand(page, "对:九九别杠")
    expect(page.locator("#preview .option")).to_have_count(5)

    page.locator("#about").click()
    choose_rules(page, "source", seats=3)
    expect(page.locator("#steps").get_by_text("To mend")).to_have_count(1)
    saved(page)
    lesson = stored(page)
    assert (lesson["version"], lesson["steps"][1]["hand"]) == (1, "对:九九别杠")

    page.reload()
    page.locator("#about").click()
    choose_rules(page, jing="five")
    expect(page.locator("#steps").get_by_text("To mend")).to_have_count(0)
    saved(page)
    assert stored(page)["version"] == 2


def test_the_editor_reports_an_unknown_rule_and_still_reads_hands(open_page):
    page = open_page("/teach")
    file = lesson_file({"kind": "count_hu", "hand": "上上上"}, rules={"haidi": True})
    page.goto(f"/teach/drafts/{page.request.post('/api/v1/drafts/import', data=file).json()['id']}")
    expect(page.locator(".hand-button .card")).to_have_count(3)
    page.locator("#about").click()
    expect(page.get_by_text("kept, and not applied: haidi")).to_be_visible()
