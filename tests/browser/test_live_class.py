"""A live class with a projector and phones."""

import json
from threading import Event

from playwright.sync_api import expect

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from tests.browser.test_large_print import NARROW, faults
from tests.replay_web.teach.live.room import EXERCISES, while_grading
from tests.tutorials.grading.samples import HAND, lesson_file

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
NAME_CARD, CLAIM = EXERCISES[0][0], EXERCISES[-1][0]
COUNT = {"kind": "count_hu", "hand": "上上上"}
#: Every box in which the projector shows something holds it, and the page does not scroll.
FITS = """() => {
  const inside = (box, outer) => box.bottom <= outer.bottom + 1 && box.right <= outer.right + 1;
  const screen = { bottom: innerHeight, right: innerWidth };
  const at = (element) => element.getBoundingClientRect();
  const boxes = [...document.querySelectorAll(".live-fit:not([hidden])")];
  return boxes.length > 0
    && boxes.every((box) => inside(at(box.firstChild), at(box)))
    && inside(at(document.querySelector(".live-controls")), screen);
}"""
#: The height on the screen, in pixels, of the letters of the first such element.
LETTERS = """(selector) => {
  const element = document.querySelector(selector);
  const scale = element.closest(".live-fit > *").style.getPropertyValue("--fit");
  return parseFloat(getComputedStyle(element).fontSize) * scale;
}"""


def post(page, path, body):
    response = page.request.post(f"/api/v1{path}", data=body)
    assert response.ok, response.text()
    return response.json()


def press(page, name):
    """By the keyboard, since two taps on one place in a moment are taken for a double tap."""
    page.get_by_role("button", name=name, exact=True).press("Enter")


def option(page, text):
    return page.locator(".option").filter(has_text=text)


def come_in(phone, name):
    phone.get_by_label("Your name").fill(name)
    press(phone, "Come in")
    expect(phone.locator("#who")).to_have_text(name)


def send_total(phone, total):
    phone.get_by_label("Total 胡").fill(str(total))
    press(phone, "Send answer")


def test_a_class_with_a_latecomer_and_a_phone_that_drops_out(open_page, check_page):
    teacher = open_page("/teach", **LAPTOP)
    group = post(teacher, "/classes", {"name": "Friday"})
    post(teacher, "/lessons", lesson_file(NAME_CARD, COUNT, CLAIM))
    teacher.reload()
    press(teacher, "Go live")
    code = teacher.locator(".live-code").inner_text()

    known = open_page("/join", "phone")
    post(known, "/classes/join", {"code": group["code"], "name": "Hua"})
    known.goto(f"/live?code={code}")
    expect(known.get_by_text("You are in, Hua")).to_be_visible()
    dropping = open_page("/join", "phone")
    dropping.get_by_label("Class code").fill(code)
    dropping.get_by_label("Your name").fill("Cao")
    press(dropping, "Join the class")
    expect(dropping.locator("#door [name=name]")).to_have_value("Cao")
    assert "409" in dropping.errors.pop()
    come_in(dropping, "Cao")
    expect(teacher.get_by_text("2 people are in")).to_be_visible()
    press(teacher, "Start")

    option(known, "十").tap()
    option(known, "六").tap()
    option(dropping, "十").tap()
    expect(teacher.locator("#answered")).to_have_text("2 of 2 answered")
    for phone in (known, dropping):
        expect(phone.get_by_text("Your answer is in")).to_be_visible()
    expect(known.locator(".option-mark")).to_have_count(0)
    check_page(known)
    dropping.context.set_offline(True)
    press(teacher, "Reveal")
    expect(known.locator(".reply")).to_contain_text("That is right")
    expect(teacher.locator(".live-bar")).to_have_count(2)
    teacher.wait_for_function(FITS)
    check_page(teacher)
    press(teacher, "Worked answer")
    press(teacher, "Next")

    late = open_page(f"/live?code={code}", "phone")
    come_in(late, "Shu")
    send_total(known, 2)
    send_total(late, 1)
    expect(teacher.locator("#answered")).to_have_text("2 of 3 answered")
    teacher.reload()
    press(teacher, "Reveal")
    expect(teacher.locator(".live-tally .bad .live-why")).to_contain_text("black")
    expect(teacher.locator("body")).not_to_contain_text("Shu")
    press(teacher, "Worked answer")
    expect(teacher.locator(".worked")).to_contain_text("2")
    press(teacher, "Next")

    expect(dropping.locator(".step")).to_have_attribute("data-kind", "name_card")
    dropping.context.set_offline(False)
    option(dropping, "Pass").tap()
    dropping.errors[:] = [each for each in dropping.errors if "DISCONNECTED" not in each]
    option(known, "对").tap()
    press(teacher, "Count hands")
    option(teacher, "Pass").dblclick()
    expect(teacher.locator("#answered")).to_have_text("2 of 3 answered + 2 hands")
    press(teacher, "Reveal")
    expect(teacher.locator(".live-tally .good .live-count")).to_have_text("3")
    teacher.wait_for_function(FITS)
    press(teacher, "Worked answer")
    press(teacher, "Go on")
    expect(known.get_by_text("2 right of 3")).to_be_visible()

    teacher.get_by_role("link", name="The class's grid").click()
    for name, answers in {
        "Hua": ["六 ✓", "2 ✓", "对 of 六 ✗"],
        "Cao": ["十 ✗", "No answer", "Pass (过) ✓"],
        "Shu": ["1 ✗", "No answer"],
    }.items():
        marks = teacher.get_by_role("row").filter(has_text=name).locator(".class-answer")
        expect(marks).to_have_count(len(answers))
        assert [each.get_attribute("title").split(": ")[1] for each in marks.all()] == answers


def test_a_replay_is_put_to_the_room_and_led_from_a_paired_phone(open_page):
    record = play_game(["beginner"] * 3, 3)
    claim = next(at for at, event in enumerate(record.events) if event.type == "dui")
    teacher = open_page("/teach", **LAPTOP)
    game = post(teacher, "/records", json.loads(write_record(record)))["id"]
    teacher.goto(f"/records/{game}?present=1&step={claim - 1}&seat={record.events[claim].seat}")
    teacher.locator("#stop-always").check()
    teacher.locator(".asking").get_by_role("button", name="Pass").dblclick()
    expect(teacher.locator(".asking")).to_contain_text("Pass (过) ×2")

    press(teacher, "Ask on phones")
    way_in = f"/live?code={teacher.locator('.live-code').inner_text()}"
    pupil, remote = open_page(way_in, "phone"), open_page(way_in, "phone")
    come_in(pupil, "Hua")
    press(remote, "I am the teacher")
    press(teacher, "Menu")
    press(teacher, "Lead from my phone")
    teacher.get_by_label("The number on your phone").fill(
        remote.locator(".live-pairing").inner_text()
    )
    press(teacher, "Pair")
    press(remote, "Start")
    option(pupil, "Pass").tap()
    expect(remote.locator("#answered")).to_have_text("1 of 1 answered")
    press(remote, "Reveal")
    for tag in ("The room's choice", "The coach's choice", "Played in the game"):
        expect(teacher.get_by_text(tag)).to_be_visible()
    teacher.wait_for_function(FITS)


def test_the_back_row_reads_the_working_and_a_small_phone_comes_back_from_its_table(open_page):
    record = json.loads(write_record(play_game(["beginner"] * 3, 3)))
    steps = (
        {"kind": "count_hu", "hand": HAND},
        {"kind": "move", "hand": "上大人 可知礼 化三千 七十土 八九子 孔乙己 五五花五 二四 六八 大"},
        {"kind": "play", "record": "game", "event": 0, "goal": "finish"},
    )
    teacher = open_page("/teach", **LAPTOP)
    post(teacher, "/lessons", lesson_file(*steps, records={"game": record}))
    teacher.reload()
    press(teacher, "Go live")
    code = teacher.locator(".live-code").inner_text()
    phone = open_page(f"/live?code={code}", "phone", large="on", viewport=NARROW)
    come_in(phone, "Hua")
    press(teacher, "Start")

    expect(phone.get_by_role("button", name="9", exact=True)).to_be_in_viewport()
    for box in phone.locator(".tally-groups input").all():
        box.fill("28")
    press(phone, "Send answer")
    expect(phone.get_by_text("Your answer is in")).to_be_visible()
    for words in (".score-line .grow", ".plan figcaption > span"):
        press(teacher, "Reveal")
        press(teacher, "Worked answer")
        expect(teacher.locator(words).first).to_be_visible()
        teacher.wait_for_function(FITS)
        assert teacher.evaluate(LETTERS, words) >= 20
        expect(phone.locator(".worked")).to_be_visible()
        assert faults(phone) == []
        press(teacher, "Next")

    press(phone, "Sit down and play")
    expect(phone.locator(".held .card").first).to_be_visible()
    press(teacher, "Reveal")
    expect(teacher.locator(".live-tally")).to_contain_text("Still playing")
    expect(phone.locator("#who")).to_contain_text("Hua")


def test_the_reveal_comes_to_show_an_answer_that_was_still_being_graded(open_page, monkeypatch):
    teacher = open_page("/teach", **LAPTOP)
    post(teacher, "/lessons", lesson_file(NAME_CARD))
    teacher.reload()
    press(teacher, "Go live")
    phone = open_page(f"/live?code={teacher.locator('.live-code').inner_text()}", "phone")
    come_in(phone, "Hua")
    press(teacher, "Start")
    grading, graded = Event(), Event()
    while_grading(monkeypatch, lambda: (grading.set(), graded.wait(60)))
    option(phone, "六").click()
    assert grading.wait(30)
    press(teacher, "Reveal")
    expect(teacher.locator(".live-tally .live-count")).to_have_text("0")
    expect(phone.locator("#who")).to_contain_text("0 / 1")
    graded.set()
    expect(teacher.locator("#answered")).to_have_text("1 of 1 answered")
    expect(teacher.locator(".live-tally .live-count")).to_have_text("1")
    expect(phone.locator("#stage")).to_contain_text("That is right.")
