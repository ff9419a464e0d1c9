"""On a small phone a step's question, its options and the verdict are on the screen together."""

from typing import get_args

import pytest

from recorder.bots.self_play import play_game
from schemas.lesson_steps import StepKind
from tests.browser.test_lessons import give, win_at_the_table
from tests.tutorials.grading.samples import HAND, lesson_file, wrong_answers
from tutorials.grading import lesson_from_json, task_of

SMALL = {"width": 390, "height": 720}
MELDED = "上大人 化三千 五花五别杠 二四 对:六六六 对:八八八 对:十十十 招:知知知知 泛:七七七花七花七"
GAME = play_game(["greedy"] * 3, 0)
#: The game ends in a discard, a draw and a win.
LAST = len(GAME.events) - 1
OPTIONS = [{"text": {"en": f"{n} 胡", "zh": f"{n} 胡"}, "right": n == 18} for n in (11, 16, 18, 22)]
LONG = {"en": "Think it over before you answer. " * 4, "zh": "先想一想，再回答这道题。" * 5}
STEPS = [
    {"kind": "text", "cards": list("上大人")},
    {"kind": "name_card", "card": "花九"},
    {"kind": "find_card", "card": "六"},
    {"kind": "choice", "hand": HAND, "options": OPTIONS},
    {"kind": "pick_group", "hand": "上千大孔二人六八土知四化"},
    {"kind": "arrange", "hand": HAND},
    {"kind": "count_hu", "hand": MELDED, "practice": {"topic": "count", "level": 3}},
    {"kind": "count_hu", "hand": HAND, "grouped": False},
    {"kind": "main_jing", "hand": HAND},
    {"kind": "move", "hand": HAND.replace("二四", "二礼")},
    {"kind": "move", "record": "game", "event": LAST - 3},
    {"kind": "move", "hand": HAND.replace("二四", "二"), "offered": "五", "text": LONG},
    {"kind": "walk", "record": "game", "start": 3, "end": 4, "seat": 0},
    {"kind": "play", "record": "game", "event": LAST - 1, "seat": GAME.events[-1].seat},
]
#: How many pixels of each part are off the screen, under the step's foot, or scrolled away in it.
HIDDEN = """() => {
  const floor = document.querySelector(".step-foot").getBoundingClientRect().top;
  const hidden = (selector, end) => {
    const part = document.querySelector(selector), box = part.getBoundingClientRect();
    const inside = selector === ".step-said" ? part.scrollHeight - part.clientHeight : 0;
    return box.height ? Math.floor(Math.max(0, -box.top, box.bottom - end, inside)) : 0;
  };
  return Object.fromEntries(
    [[".step-question", floor], [".step-body", floor], [".step-said", innerHeight],
     [".step-actions", innerHeight]]
      .map(([selector, end]) => [selector, hidden(selector, end)]).filter(([, n]) => n),
  );
}"""


def states(page, task):
    """Takes a step, and names each state that it passes through once that is on the screen."""
    page.locator(f".step[data-step={task.step.id}]").wait_for()
    yield "asked"
    if task.step.kind == "play":
        page.locator(".step-actions .primary").click()
        win_at_the_table(page)
    elif task.graded:
        for wrong in wrong_answers(task)[:1]:
            give(page, task, wrong)
            page.locator(".reply.bad").wait_for()
            yield "wrong"
        if task.step.kind in ("arrange", "pick_group", "choice"):
            page.locator(".step-actions .quiet").last.click()
        else:
            give(page, task, task.worked().answer)
    if task.graded:
        page.locator(".step.solved").wait_for()
        yield "solved"


def test_every_kind_of_step_is_tried():
    assert {step["kind"] for step in STEPS} == set(get_args(StepKind))


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_question_its_options_and_the_verdict_are_in_sight(open_page, lang):
    file = lesson_file(*STEPS, records={"game": GAME.model_dump(mode="json")})
    page, lesson = open_page("/learn", "phone", lang, viewport=SMALL), lesson_from_json(file)
    made = page.request.post("/api/v1/lessons", data=file).json()
    hidden = {}
    for step in lesson.steps:
        page.goto(f"/learn/lessons/{made['id']}?step={step.id}")
        for state in states(page, task_of(lesson, step)):
            if parts := page.evaluate(HIDDEN):
                hidden[step.id, step.kind, state] = parts
    assert hidden == {}
