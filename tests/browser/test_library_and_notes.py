"""One person's games, in two tabs, after Back, and in another time zone."""

import pytest
from playwright.sync_api import expect

from tests.games import game

API = "/api/v1/records"


def add(page, data):
    return page.request.post(API, data=data).json()["id"]


def press(page, name):
    page.wait_for_load_state()
    page.get_by_role("button", name=name, exact=True).last.click()


def write_note(tab, text=None, card=None, ask=False, button="Save"):
    tab.bring_to_front()
    press(tab, "Write a note")
    if text:
        tab.locator("textarea").fill(text)
    if card:
        tab.locator(".note-form").get_by_role("button", name=card, exact=True).first.click()
    if ask:
        tab.get_by_label("stop here and ask the room").check()
    press(tab, button)


def test_two_tabs_keep_each_others_work_and_a_deletion_is_undone(open_page):
    first = open_page("/records")
    game_id = add(first, game())
    second = first.context.new_page()
    for tab in (first, second):
        tab.goto(f"/records/{game_id}?step=3&seat=0")

    def notes(tab):
        expect(tab.get_by_role("dialog")).to_have_count(0)
        return tab.request.get(f"{API}/{game_id}").json().get("notes")

    write_note(first, card="六", ask=True)
    assert notes(first)
    write_note(second, "Keep the pair.", card="五")
    marks = {"highlights": [{"card": "六", "seat": 0}, {"card": "五", "seat": 0}], "ask": True}
    assert notes(second) == [{"event": 3, "text": "Keep the pair."} | marks]
    write_note(first, card="六")
    marks["highlights"].pop(0)
    assert notes(first) == [{"event": 3, "text": "Keep the pair."} | marks]

    write_note(second, "Or not.")
    latest = notes(second)
    write_note(first, button="Delete the note")
    expect(first.get_by_role("alert")).to_contain_text("now reads: Or not.")
    assert "409" in first.errors.pop()
    press(first, "Delete the note")
    assert notes(first) is None
    press(first, "Undo")
    expect(first.locator(".note")).to_contain_text("Or not.")
    assert notes(first) == latest


def test_back_shows_the_library_as_it_is_and_a_revived_link_is_announced(open_page):
    page = open_page("/records")
    add(page, game(title="茶馆"))
    page.reload()
    page.get_by_role("link", name="茶馆").click()
    press(page, "Share this game")
    expect(page.get_by_text("everyone who still has it gets in again")).to_be_visible()
    press(page, "Share by link")
    expect(page.get_by_role("button", name="Stop sharing")).to_be_visible()
    page.go_back()
    expect(page.locator(".game-shared")).to_be_visible()
    press(page, "More for 茶馆")
    press(page, "Delete")
    expect(page.get_by_text("The game is deleted.")).to_be_visible()
    page.goto("/records?show=deleted")
    press(page, "Bring back")
    expect(page.get_by_text("back in the library, and its link works again")).to_be_visible()


@pytest.mark.parametrize(("zone", "day"), [("America/Los_Angeles", 30), ("Asia/Shanghai", 31)])
def test_a_date_without_a_zone_is_the_same_day_everywhere(open_page, zone, day):
    page = open_page("/records", timezone_id=zone)
    for written in ("2026-01-31T23:30", "2026-01-31T01:00Z", "2026-01-31"):
        add(page, game(played_at=written))
    page.reload()
    expect(page.locator(".games time")).to_have_text([f"Jan {n}, 2026" for n in (31, day, 31)])
