"""A faulty lesson is told where, and no file or answer brings a traceback."""

import copy
import json
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from schemas.cards import FACES
from schemas.errors import HuapaiError
from schemas.lesson_steps import Exercise
from schemas.messages import LANGUAGES, ROOT
from schemas.rules import DEFAULT_RULES
from tests.tutorials.grading.samples import HAND, lesson_file
from tutorials.course import built_in_lessons, earlier_course
from tutorials.grading import check_lesson, lesson_from_json, read_lesson, task_of, write_lesson

RECORDS = {"r": built_in_lessons()["turn"].records["game"].model_dump(mode="json")}
FILES = [json.loads(write_lesson(lesson)) for lesson in earlier_course().values()]
TASKS = [task_of(lesson, step) for lesson in earlier_course().values() for step in lesson.steps]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 30)
    | st.integers()
    | st.text(max_size=5)
    | st.sampled_from([*FACES, HAND, "game", "discard", "pass", "dui", "move", "walk"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["type", "card", "cards", "zh"]), inner)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ({"kind": "text", "hand": "上上上上上上"}, "one 上 too many"),
        ({"kind": "text", "picture": "none"}, "no picture"),
        ({"kind": "text", "hand": "上孔", "scored": True}, "whole groups"),
        ({"kind": "name_card", "card": "上", "options": ["上"]}, "one other card"),
        ({"kind": "find_card", "card": "上", "options": ["人"], "accept": ["孔"]}, "not among"),
        ({"kind": "choice", "options": [{"text": {"en": "a"}}] * 2}, "marked as right"),
        ({"kind": "choice", "options": []}, "two options"),
        ({"kind": "pick_group", "hand": "上大孔"}, "no 句"),
        ({"kind": "pick_group", "hand": "上大人", "accept": [["孔"]]}, "does not hold 孔"),
        ({"kind": "arrange", "hand": "上大人孔"}, "whole groups"),
        ({"kind": "arrange", "hand": HAND + "孔"}, "at most 26"),
        ({"kind": "count_hu", "hand": HAND.replace("二四", "二孔")}, "not 圆"),
        ({"kind": "count_hu", "hand": ""}, "needs some cards"),
        ({"kind": "count_hu", "hand": "上大人", "ask": "points"}, "whole hand"),
        ({"kind": "count_hu", "hand": HAND, "main_jing": "三"}, "its own 主精"),
        ({"kind": "count_hu", "hand": HAND, "on_discard": "六"}, "loose cards"),
        ({"kind": "main_jing", "hand": "上大人"}, "no 主精"),
        ({"kind": "move", "hand": "上大人"}, "needs 26"),
        ({"kind": "move", "hand": HAND, "seen": "六六六"}, "too many"),
        (
            {"kind": "move", "hand": HAND.replace("二四", "二"), "offered": "孔"},
            "Nobody has a choice",
        ),
        ({"kind": "move", "hand": HAND, "only_accepted": True}, "none is listed"),
        ({"kind": "move", "hand": HAND, "accept": [{"type": "tong"}]}, "not one of the choices"),
        ({"kind": "move", "record": "gone"}, "no record"),
        ({"kind": "move", "record": "r", "event": 4}, "Nobody has a choice"),
        ({"kind": "walk", "record": "r", "end": 99}, "no event 99"),
        ({"kind": "walk", "record": "r", "start": 5, "end": 2}, "before it starts"),
        ({"kind": "play", "record": "r", "opponents": "oracle"}, "no bot"),
        ({"kind": "play", "record": "r", "goal": "dui", "hu": 20}, "Only the goal of winning"),
    ],
)
def test_a_fault_is_tied_to_its_step(step, words):
    lesson = lesson_from_json(lesson_file({"kind": "text"}, step, records=RECORDS))
    (fault,) = check_lesson(lesson)
    assert fault.step == "s1" and words in str(fault.message)


def test_an_illegal_record_faults_the_step_that_stands_on_it():
    records = copy.deepcopy(RECORDS)
    records["r"]["events"][4]["card"] = "别杠"
    faults = check_lesson(
        lesson_from_json(lesson_file({"kind": "walk", "record": "r"}, records=records))
    )
    assert [fault.step for fault in faults] == ["s0", None]


def test_a_file_keeps_unknown_fields_and_survives_any_encoding():
    data = lesson_file({"kind": "text", "mine": [1]}, records=RECORDS, author={"name": None})
    text = write_lesson(lesson_from_json(data))
    assert json.loads(text) == data
    for encoding in ("utf-8-sig", "utf-16", "gb18030"):
        assert write_lesson(read_lesson(text.replace("\n", "\r\n").encode(encoding))) == text


def outcome(data):
    """What becomes of a lesson file of one step: unreadable, faulty or accepted.

    A refusal must say where and what the fault is, and an accepted step must really work.
    """
    try:
        lesson = lesson_from_json(data)
    except HuapaiError as error:
        assert all("steps" in error.message.render(lang) for lang in LANGUAGES)
        return "unreadable"
    (step,) = lesson.steps
    if faults := check_lesson(lesson):
        (fault,) = faults
        assert fault.step == step.id and f"“{step.id}”" in str(fault.placed)
        # It is a sentence of the catalogue, and so differs between the languages.
        assert len({fault.message.render(lang) for lang in LANGUAGES}) == len(LANGUAGES)
        return "faulty"
    assert_works(task_of(lesson, step))
    return "accepted"


def assert_works(task):
    shown = task.present()
    assert (shown["id"], shown["kind"]) == (task.step.id, task.step.kind)
    assert all(text.render(lang) for text in (shown["text"], *task.hints()) for lang in LANGUAGES)
    if not shown["graded"] or shown["kind"] == "play":
        return
    assert task.grade(task.worked().answer).right
    listed = task.step.accept if isinstance(task.step, Exercise) else ()
    for answer in (*task.answers(), *listed):
        assert task.impossible(answer) is None
        # A listed move may stand for any of its type, which is not an answer that can be sent.
        assert shown["kind"] == "move" or task.grade(answer).right


def outcomes(files, examples):
    """How often each outcome occurs among generated lesson files."""
    counts = Counter()

    # Without shrinking, which takes minutes where a step has to be solved.
    @settings(max_examples=examples, phases=[Phase.generate])
    @given(files)
    def try_one(file):
        counts[outcome(file)] += 1

    try_one()
    return counts


@st.composite
def damaged_files(draw):
    """One step of the course with one field changed.

    The new value is anything, or else one of the right type: that field's in another step, or some
    cards. Random values alone would nearly all be unreadable, and never reach the check.
    """
    steps = [(file, step) for file in FILES for step in file["steps"]]
    # The field is drawn first, or nearly all the damage would be to words, which cannot be faulty.
    field = draw(st.sampled_from(sorted({name for _, step in steps for name in step})))
    having = [(file, step) for file, step in steps if field in step]
    # Any step of a kind that has the field, whether or not it gives it.
    kinds = {step["kind"] for _, step in having}
    file, step = draw(st.sampled_from([each for each in steps if each[1]["kind"] in kinds]))
    typed = hands() if field == "hand" else st.sampled_from([other[field] for _, other in having])
    value = draw(typed if draw(st.integers(0, 3)) else VALUES)
    return file | {"steps": [step | {field: value}]}


@st.composite
def hands(draw):
    """Any cards, or some whole groups of a 圆 hand, since random cards seldom make groups."""
    if draw(st.booleans()):
        deck = draw(st.permutations(DEFAULT_RULES.setup.deck))
        return " ".join(deck[: draw(st.sampled_from([1, 2, 3, 5, 6, 25, 26]))])
    groups = draw(st.permutations(HAND.split()))
    return " ".join(groups[: draw(st.sampled_from([1, 2, 4, len(groups)]))])


def test_a_damaged_step_is_refused_or_works():
    counts = outcomes(damaged_files(), 300)
    assert min(counts["unreadable"], counts["faulty"], counts["accepted"]) >= 10, counts


@pytest.mark.parametrize("kind", ["text", "pick_group", "arrange", "count_hu", "main_jing", "move"])
def test_any_cards_are_refused_or_work(kind):
    # A text that only shows its cards takes any.
    fields = {"kind": kind, "scored": True} if kind == "text" else {"kind": kind}
    files = hands().map(lambda hand: lesson_file(fields | {"hand": hand}))
    counts = outcomes(files, 60)
    assert counts["unreadable"] == 0 and min(counts["faulty"], counts["accepted"]) >= 5, counts


@settings(max_examples=400)
@given(st.sampled_from(TASKS), VALUES)
def test_any_answer_gets_a_verdict_or_a_named_error(task, answer):
    try:
        assert str(task.grade(answer).reply)
    except HuapaiError as error:
        assert str(error)


@given(st.binary(max_size=40))
def test_any_bytes_are_refused(data):
    with pytest.raises(HuapaiError):
        read_lesson(data)


def test_the_manuals_example_is_a_sound_lesson():
    manual = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
    lesson = read_lesson(manual.split("```json")[1].split("```")[0])
    assert check_lesson(lesson) == []
    assert task_of(lesson, lesson.steps[-1]).answers() == [12]
