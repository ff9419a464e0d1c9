"""A teacher at the editor."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from recorder.game.records import write_record
from tests.browser.test_lessons import give
from tutorials.grading import read_lesson, task_of

WINNING = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def dialog(page):
    return page.locator("dialog[open]").last


def saved(page):
    expect(page.locator("#status")).to_have_text("All changes saved")


def stored(page):
    draft = re.search(r"/drafts/\w+", page.url)[0]
    return page.request.get(f"/api/v1{draft}").json()["lesson"]


def add_step(page, kind):
    press(page, "Add a step")
    dialog(page).get_by_text(kind, exact=True).click()


def type_hand(page, hand, within=None):
    (within or page).locator(".hand-button").first.click()
    dialog(page).get_by_label("Or type the hand").fill(hand)
    expect(dialog(page).locator(".hand-tray .card").first).to_be_visible()
    press(dialog(page), "Done")


def upload(page, record):
    headers = {"Content-Type": "application/json"}
    answer = page.request.post("/api/v1/records", data=write_record(record), headers=headers)
    return answer.json()["id"]


def forgive(page, *expected):
    page.errors[:] = [error for error in page.errors if not any(e in error for e in expected)]


@pytest.fixture
def editor(open_page):
    """A new draft with two steps of text, the second one open."""
    page = open_page("/teach")
    press(page, "Start blank")
    for text in ("one", "two"):
        add_step(page, "Explain")
        page.get_by_label("What you tell pupils").fill(text)
    saved(page)
    return page


def texts(page):
    return page.locator("#steps .gist")


def second_tab(page):
    tab = page.context.new_page()
    tab.on("pageerror", lambda error: page.errors.append(str(error)))
    tab.goto(page.url)
    return tab


def test_a_game_becomes_a_lesson_on_a_phone(open_page, check_page, won_record):
    page = open_page("/teach", "phone", "zh")
    upload(page, won_record)
    press(page, "用一局牌做成课")
    dialog(page).locator(".choice-tile").first.click()
    page.wait_for_url("**/teach/drafts/**", timeout=180_000)
    page.locator("#steps button").last.click()
    hu = won_record.events[-1].hu
    expect(page.locator(".engine-answers")).to_have_text(f"{hu} 胡")
    press(page, "给一个错误答案写回复")
    dialog(page).locator("input").last.fill(str(hu - 1))
    page.keyboard.press("Enter")
    page.get_by_label("你的回复").fill("少算了一胡")
    check_page(page)
    press(page, "发布")
    link = page.get_by_label("链接", exact=True).input_value()
    check_page(page)

    pupil = open_page(link, "phone", "zh")
    last = pupil.request.get(link.replace("/learn/", "/api/v1/")).json()["steps"][-1]["id"]
    pupil.goto(f"{link}?step={last}")
    lesson = read_lesson(page.request.get(link.replace("/learn/", "/api/v1/")).body())
    give(pupil, task_of(lesson, lesson.steps[-1]), hu - 1)
    expect(pupil.locator(".reply")).to_have_text("少算了一胡")
    page.goto("/teach")
    check_page(page)


def test_every_kind_of_step_is_built_by_hand_and_published(open_page, check_page, won_record):
    page = open_page("/teach")
    upload(page, won_record)
    press(page, "Start blank")

    def sound(kind):
        expect(page.locator(f"#preview:not([aria-busy]) [data-kind={kind}]")).to_be_visible()
        expect(page.locator("#fault")).to_be_hidden()

    add_step(page, "Explain")
    press(page, "Insert a card")
    press(dialog(page), "孔")
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(picture, "PNG")
    file = {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.locator("#form [type=file]").set_input_files(file)
    expect(page.locator("#preview .step-picture")).to_have_js_property("naturalWidth", 40)
    expect(page.locator("#preview .inline-cards [data-face=孔]")).to_be_visible()
    for name, kind in (("Name the card", "name_card"), ("Find the card", "find_card")):
        add_step(page, name)
        press(page, "Another card")
        press(dialog(page), "花五")
        expect(page.locator(".engine-answers")).to_have_text("花五")
        sound(kind)
    add_step(page, "Multiple choice")
    expect(page.locator("#fault")).to_contain_text("two options")
    page.get_by_label("Option 1").fill("yes")
    page.get_by_label("Option 2").fill("no")
    sound("choice")
    for name, kind, hand in (
        ("Pick a group", "pick_group", "上孔大人"),
        ("Arrange a hand", "arrange", WINNING),
        ("Count the 胡", "count_hu", WINNING),
        ("Pick the 主精", "main_jing", WINNING),
        ("Choose a move", "move", WINNING),
    ):
        add_step(page, name)
        type_hand(page, hand)
        sound(kind)
    press(page, "Accept another answer")
    dialog(page).locator("button.card[data-face=孔]").click()
    dialog(page).locator(".step-actions .primary").click()
    expect(page.locator("#form .item")).to_have_text("Discard 孔")
    add_step(page, "Walk through a game")
    press(page, "Choose a game")
    dialog(page).locator(".choice-tile").first.click()
    press(page, "Comment on a move")
    press(dialog(page), "The position after")
    check_page(page)
    press(dialog(page), "Use this position")
    page.get_by_label("Comment", exact=True).fill("Look")
    sound("walk")
    add_step(page, "Play to a goal")
    press(page, "Fix a deal")
    type_hand(page, "别杠 别杠", dialog(page))
    press(dialog(page), "Deal the rest")
    expect(page.locator("#preview .hand [data-face=别杠]")).to_have_count(2)

    add_step(page, "Count the 胡")
    press(page, "Publish")
    dialog(page).get_by_role("textbox").fill("Everything")
    page.keyboard.press("Enter")
    expect(page.locator(".toast.bad")).to_contain_text("Mend step 12")
    press(page, "Delete")
    press(page, "Publish")
    page.wait_for_url("**/teach/lessons/*")
    lesson = page.request.get(page.url.replace("/teach/", "/api/v1/")).json()
    assert len({step["kind"] for step in lesson["steps"]}) == 11
    assert lesson["steps"][9]["captions"] == [{"event": 1, "text": {"en": "Look"}}]


def test_steps_are_moved_copied_deleted_and_brought_back(editor):
    press(editor, "Move up")
    press(editor, "Duplicate")
    expect(texts(editor)).to_have_text(["two", "two", "one"])
    editor.locator("#steps li").last.drag_to(editor.locator("#steps li").first)
    expect(texts(editor)).to_have_text(["one", "two", "two"])
    press(editor, "Delete")
    expect(texts(editor)).to_have_text(["one", "two"])
    for _ in range(3):
        editor.keyboard.press("Control+z")
    expect(texts(editor)).to_have_text(["two", "one"])
    press(editor, "Redo")
    saved(editor)
    editor.reload()
    expect(texts(editor)).to_have_text(["two", "two", "one"])


def test_typing_survives_a_dropped_connection_and_a_closed_tab(editor):
    context, url = editor.context, editor.url
    context.set_offline(True)
    editor.get_by_label("What you tell pupils").fill("offline")
    expect(editor.locator("#status")).to_have_text("Kept on this device")
    context.set_offline(False)
    saved(editor)
    assert stored(editor)["steps"][1]["text"]["en"] == "offline"

    context.set_offline(True)
    editor.get_by_label("What you tell pupils").fill("then closed")
    editor.close()
    context.set_offline(False)
    forgive(editor, "ERR_INTERNET_DISCONNECTED")
    again = context.new_page()
    again.goto(url)
    expect(texts(again)).to_have_text(["one", "then closed"])
    saved(again)
    assert stored(again)["steps"][1]["text"]["en"] == "then closed"


def test_a_save_whose_answer_was_lost_is_no_clash(editor):
    def lose(route):
        route.fetch()
        route.abort()

    editor.route(re.compile(r"/api/v1/drafts/\w+$"), lose, times=1)
    editor.get_by_label("What you tell pupils").fill("sent")
    expect(editor.locator("#status")).to_have_text("Kept on this device")
    editor.get_by_label("What you tell pupils").fill("sent, and more")
    saved(editor)
    assert stored(editor)["steps"][1]["text"]["en"] == "sent, and more"
    forgive(editor, "ERR_FAILED", "409")


def test_two_tabs_keep_both_edits_and_ask_about_a_clash(editor):
    tab = second_tab(editor)
    add_step(tab, "Name the card")
    saved(tab)
    editor.get_by_label("What you tell pupils").fill("here")
    expect(texts(editor)).to_have_text(["one", "here", "上"])
    saved(editor)
    press(editor, "Undo")
    expect(texts(editor)).to_have_text(["one", "two", "上"])
    press(editor, "Redo")
    saved(editor)

    tab.locator("#steps button").nth(1).click()
    tab.get_by_label("What you tell pupils").fill("there")
    expect(dialog(tab)).to_contain_text("Elsewhere: here")
    tab.keyboard.press("Escape")
    expect(tab.locator("#status")).to_have_text("Not saved yet")
    assert stored(editor)["steps"][1]["text"]["en"] == "here"
    press(tab.locator("#trouble"), "Try again")
    press(dialog(tab), "Keep this edit")
    saved(tab)
    assert stored(editor)["steps"][1]["text"]["en"] == "there"
    forgive(editor, "409")


def test_two_edits_of_three_steps_are_merged(open_page):
    """A letter is a step, and a capital is that step edited. The number is of conflicts."""
    script = """async (edits) => {
      const hub = document.querySelector("[src$='hub.js']").src;
      const { merge } = await import(new URL("merge.js", hub));
      const step = (text) => ({ id: text.toLowerCase(), text });
      const found = merge(...["abc", ...edits].map((each) => ({ steps: [...each].map(step) })));
      return [found.lesson.steps.map(({ text }) => text).join(""), found.conflicts.length];
    }"""
    page = open_page("/teach")
    for ours, theirs, *merged in [
        ("abcx", "abcy", "abcxy", 0),
        ("cab", "abxc", "xcab", 0),
        ("ac", "aBc", "ac", 1),
        ("Abc", "abC", "AbC", 0),
        ("ab", "bc", "b", 0),
        ("bac", "acb", "bac", 1),
    ]:
        assert page.evaluate(script, [ours, theirs]) == merged


def test_positions_are_added_from_a_replay_and_the_calculator(open_page, won_record):
    page = open_page(f"/calculator?hand={WINNING}")
    press(page, "Add this position to a lesson")
    press(dialog(page), "Add to the lesson")
    expect(page.locator(".toast")).to_contain_text("Added")
    page.goto(f"/records/{upload(page, won_record)}?step=12")
    press(page, "Teach with it")
    press(page, "Add this position to a lesson")
    dialog(page).get_by_text("Play to a goal").click()
    press(dialog(page), "Add to the lesson")
    press(page, "Open the lesson")
    expect(page.locator("#steps b")).to_have_text(["Count the 胡", "Play to a goal"])
    assert stored(page)["steps"][1]["event"] == 12


def test_a_lesson_is_exported_imported_and_gathered_into_a_course(editor, open_page, check_page):
    editor.locator("#about").click()
    editor.get_by_label("The lesson's title").fill("<b>Two</b> steps")
    with editor.expect_download() as download:
        press(editor, "Export as a file")
    page = open_page("/teach", "phone")
    page.locator("#import-file").set_input_files(download.value.path())
    expect(texts(page)).to_have_text(["one", "two"])
    press(page, "Publish")
    page.wait_for_url("**/teach/lessons/*")
    page.goto("/teach")
    press(page, "New course")
    dialog(page).get_by_role("textbox").fill("Club")
    page.keyboard.press("Enter")
    press(page, "Add lessons")
    for at in (1, 0):
        dialog(page).get_by_role("checkbox").nth(at).check()
    press(dialog(page), "Done")
    page.get_by_role("button", name="Move down").first.click()
    saved(page)
    check_page(page)
    pupil = open_page(page.get_by_label("Link", exact=True).input_value(), "phone")
    expect(pupil.locator(".stop b").first).to_have_text("<b>Two</b> steps")
    check_page(pupil)


def test_a_count_is_made_a_checkpoint_and_back(editor):
    add_step(editor, "Count the 胡")
    for choice, practice in (
        ("Three new groups", {"topic": "count", "level": 1}),
        ("The same cards", None),
    ):
        press(editor, choice)
        expect(editor.get_by_role("button", name=choice)).to_have_attribute("aria-pressed", "true")
        saved(editor)
        assert stored(editor)["steps"][-1].get("practice") == practice
