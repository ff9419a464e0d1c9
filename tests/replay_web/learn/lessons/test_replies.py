"""What a learner reads after a wrong answer is true, and is in their own words."""

import re
from itertools import combinations

import pytest

from replay_web.learn.lessons.rendering import hint_html, verdict_json, worked_json
from schemas.cards import CHARACTER, FLOWERED
from schemas.messages import LANGUAGES
from tests.tutorials.grading.samples import HAND, task, wrong_answers
from tutorials.course import built_in_lessons
from tutorials.grading import task_of

TASKS = [
    task_of(lesson, step)
    for lesson in built_in_lessons().values()
    for step in lesson.steps
    if step.kind not in ("text", "walk", "play")
]
PAIR_OF_FIVES = "上大人 可知礼 化三千 七十土 八九子 孔乙己 二二二 五五 四四"
OTHERS = [
    task("count_hu", hand=HAND, ask="points"),
    task("count_hu", hand=HAND, on_discard="五"),
    task("move", hand=PAIR_OF_FIVES, offered="五"),
    task("main_jing", hand="化花三千 七十土"),
]
#: Quotes within quotes, markup that was not drawn, and the names that things have in the code.
FAULTS = re.compile(
    r"““|””|“[^”]*“|[{}]|\[\[|\*\*|。。|\.\.|\w_\w|seat \d"
    r"|(?<!\. )\b(None|True|False|null|event|field|ju|kan|kou|dui|zhao|tong|fan|hu|jing)\b"
)


def likely_answers(step):
    if step.step.kind == "count_hu":
        return range(step.answers()[0] * 2 + 3)
    if step.step.kind == "pick_group":
        return combinations(step.hand.cards, step.shown()["size"])
    return [*wrong_answers(step), step.worked().answer]


def words(html):
    return re.sub(r"<[^>]+>", "", html)


def reply(client, lesson, step, answer):
    path = f"/api/v1/lessons/{lesson}/steps/{step}/answer"
    return words(client.post(path, json={"answer": answer}).json["html"])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_reply_has_doubled_quotes_or_the_programs_words(app, lang):
    said = set()
    for step in TASKS + OTHERS:
        with app.test_request_context(headers={"Accept-Language": lang}):
            said.add(worked_json(step).html)
            said.update(hint_html(step, number) for number in range(len(step.hints())))
            said.update(verdict_json(step, step.grade(each)).html for each in likely_answers(step))
    texts = [words(html) for html in said]
    assert len(texts) > 400
    assert [text for text in texts if FAULTS.search(text)] == []
    assert lang == "en" or [text for text in texts if re.search("[a-z]{2}", text)] == []


def test_forgetting_the_extra_for_black_dui_is_not_blamed_on_the_flower(client):
    assert "Three black 对 together add 1 胡" in reply(client, "hu-on-table", "three-black", 1)
    step = task("count_hu", hand="对:孔孔孔 对:八八八 对:九九花九")
    heading, first, second, *_ = str(step.grade(1).reply).splitlines()
    assert "More than one slip" in heading and "black 对" in first and "flowers" in second
    assert "Nothing is counted" not in str(step.grade(9).reply)
    assert "3 black 对 add 1" in str(step.hints()[-1])


def test_a_total_that_two_slips_give_names_both(client):
    said = reply(client, "hu-on-table", "duis", 2)
    assert "对 of 可 as a 坎" in said and "对 of 六 as red" in said
    assert "not doubled in a 句" in reply(client, "main-jing", "doubled", 14)


def test_wrong_points_are_not_called_a_count():
    step = task("count_hu", hand=HAND, ask="points", rules={"min_hu": 3})
    assert str(step.grade(2).reply).startswith("Those are the points for 11 胡.")


@pytest.mark.parametrize("kind", ["name_card", "find_card"])
@pytest.mark.parametrize("tip", [False, True])
@pytest.mark.parametrize("flowered", FLOWERED)
def test_mixing_up_plain_and_flowered_is_told_of_the_flower(kind, tip, flowered):
    def said(card, answer):
        return str(task(kind, card=card, options=[answer], tip=tip).grade(answer).reply)

    plain = CHARACTER[flowered]
    for text in (said(flowered, plain), said(plain, flowered)):
        assert "The character is right" in text and "blue corners" in text
        assert ("plant" in text) != tip
    assert "no flower" in said(plain, flowered) and "no flower" not in said(flowered, plain)
    assert "flowered" in said(flowered, "己") and "character is right" not in said(flowered, "己")


def test_a_plain_and_a_flowered_name_do_not_mean_the_same_in_english(client):
    meanings = client.get("/api/v1/lessons/flowers/steps/name-hua-wu").json["step"]["meanings"]
    assert (meanings["五"], meanings["花五"]) == ("the number five", "the number five, flowered")


def test_a_main_jing_that_is_missed_for_its_flowers_says_so():
    step = task("main_jing", hand="化三千 二三四 七十土 花七八九 五六花七")
    assert "Flowered cards are counted too" in str(step.grade("三").reply)


@pytest.mark.parametrize("step", [each for each in TASKS if each.step.kind == "pick_group"])
def test_doing_as_a_reply_says_gives_a_right_answer(step):
    for picked in likely_answers(step):
        verdict = step.grade(picked)
        if told := re.search(r"needs (\w+), and you took (\w+)", str(verdict.reply)):
            assert told[2] == verdict.stray
            assert step.grade([told[1] if card == told[2] else card for card in picked]).right
