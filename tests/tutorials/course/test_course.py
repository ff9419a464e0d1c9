"""The built-in course: every step can be done, and no word comes before its meaning."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

import tutorials.course
from recorder.scoring.partial_hand import count_so_far
from schemas.cards import FACES
from schemas.events import Discard
from schemas.json_schema import schema_path
from schemas.messages import LANGUAGES
from schemas.rules import DEFAULT_RULES
from tests.tutorials.grading.samples import follow_hints, play_out, wrong_answers
from tutorials.course import course
from tutorials.glossary import GLOSSARY, ORDINARY_WORDS
from tutorials.grading import check_lesson, task_of

FILES = sorted(Path(tutorials.course.__file__).parent.glob("*.json"))
TASKS = {
    f"{name}/{step.id}": task_of(lesson, step)
    for name, lesson in course().items()
    for step in lesson.steps
}
ANSWERED = [name for name, task in TASKS.items() if task.reader and task.step.kind != "play"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_file_fits_the_schema_and_has_both_languages(path):
    def both(fields):
        if fields.keys() & {"zh", "en"}:
            assert fields["zh"] and fields["en"]
        return fields

    data = json.loads(path.read_text(encoding="utf-8"), object_hook=both)
    jsonschema.validate(data, json.loads(schema_path("lesson").read_text(encoding="utf-8")))


@pytest.mark.parametrize("lesson", course().values(), ids=list(course()))
def test_a_lesson_is_sound_short_and_mostly_doing(lesson):
    assert check_lesson(lesson) == []
    assert len(lesson.steps) <= 12
    assert sum(step.kind in ("text", "walk") for step in lesson.steps) * 2 < len(lesson.steps)


@pytest.mark.parametrize("name", ANSWERED)
def test_a_step_takes_its_right_answers_and_refuses_a_wrong_one(name):
    task = TASKS[name]
    assert task.hints()
    for answer in (task.worked().answer, *task.answers()):
        assert task.grade(answer).right
    replies = [task.grade(answer).reply for answer in wrong_answers(task)]
    assert replies
    assert all(reply.render("zh") != reply.render("en") for reply in replies)


def test_the_first_game_is_won_by_following_hints_and_lost_by_throwing_every_draw():
    def careless(seen, chance):
        throw = Discard(seat=seen.seat, card=seen.hand.cards[-1])
        return throw if throw in seen.actions else seen.actions[-1]

    task = TASKS["first-game/win"]
    for seed in range(5):
        assert task.judge_game(play_out(task, follow_hints, seed)).right
    assert not task.judge_game(play_out(task, careless)).right


def test_every_face_is_shown_before_it_is_offered_and_is_then_named():
    shown, named = set(), set()
    for task in TASKS.values():
        if task.step.kind == "text":
            shown.update(task.step.cards)
            if "花五" in shown:
                shown.update(face for face in FACES if face.startswith("花"))
        elif task.step.kind in ("name_card", "find_card"):
            assert set(task.options) <= shown, task.step.id
            named.update([task.step.card] if task.step.kind == "name_card" else [])
    assert named == set(FACES)


def test_the_lesson_on_keeping_hu_shows_the_hand_that_it_describes():
    seen = TASKS["discards/keep-hu"].view
    so_far = count_so_far(seen.hand, DEFAULT_RULES)
    assert (so_far.tally.hu, len(so_far.tally.groups), so_far.spare) == (16, 8, ("可", "七"))


def test_the_course_uses_every_kind_of_step():
    assert len({task.step.kind for task in TASKS.values()}) == 11


def words_of(task):
    """Everything that a step may say, the engine's replies included."""
    shown = task.present()
    said = [shown["text"], *shown.get("options", ()), *shown.get("captions", {}).values()]
    said += [*task.hints(), task.step.explanation.message]
    if task.reader and task.step.kind != "play":
        said += [task.worked().text, task.grade(task.worked().answer).reply]
        said += [task.grade(answer).reply for answer in wrong_answers(task)]
    return said


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_term_comes_before_the_step_that_explains_it(lang):
    """A term is explained where it is in bold."""
    terms = {term.word for term in GLOSSARY}
    words = re.compile("|".join(sorted([*terms, *ORDINARY_WORDS], key=len, reverse=True)))
    known, early = set(), []
    for name, task in TASKS.items():
        text = "\n".join(message.render(lang) for message in words_of(task))
        known.update(re.findall(r"\*\*(.+?)\*\*", text))
        early += [(name, word) for word in terms.intersection(words.findall(text)) - known]
    assert early == []
