"""The built-in course: every step can be done, and no word comes before its meaning."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

import tutorials.course
from recorder.scoring.partial_hand import count_so_far
from schemas.cards import CHARACTER, FACES, FLOWERED, WILD, is_red
from schemas.events import Discard
from schemas.json_schema import schema_path
from schemas.messages import LANGUAGES
from schemas.rules import DEFAULT_RULES
from tests.tutorials.grading.samples import follow_hints, play_out, wrong_answers
from tutorials.course import (
    PARTS,
    PRIOR_KNOWLEDGE,
    built_in_lessons,
    course,
    earlier_course,
    placement_check,
)
from tutorials.glossary import GLOSSARY, ORDINARY_WORDS
from tutorials.grading import check_lesson, task_of
from tutorials.grading.arrangements import groups_of, recounted
from tutorials.grading.duration import minutes
from tutorials.practice import exercise

FILES = sorted(Path(tutorials.course.__file__).parent.rglob("*.json"))
TASKS = {
    f"{name}/{step.id}": task_of(lesson, step)
    for name, lesson in built_in_lessons().items()
    for step in lesson.steps
}
IN_COURSE = {name: task for name, task in TASKS.items() if name.split("/")[0] in course()}
ENDGAMES = {
    "first-win": ["二", "win"],
    "ready": ["二", "四", "win"],
    "dui": ["dui", "孔", "win"],
    "zhao": ["zhao", "win"],
    "tong": ["tong", "fan", "win"],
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


@pytest.mark.parametrize("lesson", built_in_lessons().values(), ids=list(built_in_lessons()))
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

    task = TASKS["whole-game/win"]
    for seed in range(5):
        assert task.judge_game(play_out(task, follow_hints, seed)).right
    assert not task.judge_game(play_out(task, careless)).right


@pytest.mark.parametrize("name", ENDGAMES)
def test_an_endgame_is_won_in_the_moves_that_it_teaches_with_no_other_question(name):
    def play(seed):
        moves = iter(ENDGAMES[name])

        def choose(seen, chance):
            move = next(moves)
            return next(a for a in seen.actions if move in (a.type, getattr(a, "card", None)))

        return play_out(task, choose, seed)

    task = TASKS[f"{name}/play"]
    for seed in range(100, 105):
        assert task.judge_game(play(seed)).right
    assert task.judge_game(play_out(task, follow_hints)).right


def test_the_first_lesson_brings_a_win_within_three_minutes():
    first = next(iter(course().values()))
    assert [step.goal for step in first.steps[:3] if step.kind == "play"] == ["win"]
    assert minutes(first) <= 3


def test_every_character_is_shown_before_it_is_offered_and_few_steps_only_name_one():
    shown, naming = set(), 0
    for task in IN_COURSE.values():
        if task.step.kind == "text":
            shown.update(task.step.cards)
        elif task.step.kind in ("name_card", "find_card"):
            assert set(task.options) <= shown, task.step.id
            naming += 1
    assert shown == set(FACES)
    assert naming * 6 < len(IN_COURSE)


def rules_used(task):
    """What one must know to count this hand, rule by rule."""
    tally, used = task.tallies[0], set()
    for group in tally.groups:
        loose = group.kind in ("ju", "kou")
        used.add("wild" if WILD in group.cards else "plain")
        for character in group.characters:
            colour = "jing" if character in "三五七" else "red" if is_red(character) else "black"
            used.add((group.kind, colour))
            if character == tally.main_jing:
                used.add(("doubled", "loose" if loose else group.kind in ("kan", "tong", "fan")))
        flowers = (card for card in group.cards if card in FLOWERED)
        used.update(("flower", loose, is_red(CHARACTER[card])) for card in flowers)
    return used | ({"bonus"} if tally.bonus else set())


def test_whatever_a_generated_hand_needs_is_practised_before_the_last_checkpoint():
    counts = [task for task in IN_COURSE.values() if task.step.kind == "count_hu"]
    practised = set().union(*(rules_used(task) for task in counts if not task.step.practice))
    needed = set().union(*(rules_used(exercise("count", 3, seed)) for seed in range(60)))
    assert needed - practised == set()


def test_a_given_main_jing_is_the_one_that_the_cards_shown_would_have():
    given = [t for t in TASKS.values() if t.step.kind == "count_hu" and t.step.main_jing]
    assert given
    for task in given:
        shown = task.tallies[0]
        held = dict(zip("三五七", shown.jing_held, strict=True))
        most = [jing for jing, n in held.items() if n == max(held.values())]
        assert shown.main_jing in most, task.step.id
        assert shown.hu == max(recounted(shown, jing, task.rules).hu for jing in most), task.step.id


@pytest.mark.parametrize(("step", "kind"), [("in-sentence", "ju"), ("in-kou", "kou")])
def test_the_wild_card_is_shown_in_the_kind_of_group_that_its_step_teaches(step, kind):
    groups = TASKS[f"wild-card/{step}"].tallies[0].groups
    assert [group.kind for group in groups if WILD in group.cards] == [kind]


def test_the_fan_has_a_column_for_each_group_and_the_single_cards_at_its_edge():
    *groups, singles = TASKS["real-table/fan"].shown()["piles"]
    assert singles == ["人", "己"]
    assert all(groups_of(tuple(pile), DEFAULT_RULES) for pile in groups)


def test_the_outline_names_only_what_exists():
    questions = {step.id for step in placement_check().steps}
    assert not course().keys() & earlier_course().keys()
    assert next(iter(course())) in PARTS and {*PARTS, *PRIOR_KNOWLEDGE} <= course().keys()
    priors = PRIOR_KNOWLEDGE.values()
    assert {each for prior in priors for each in prior.questions} == questions
    assert {each for prior in priors for each in prior.earlier} == earlier_course().keys()


@pytest.mark.parametrize("name", ["seventeen", "discards"])
def test_the_lesson_on_keeping_hu_shows_the_hand_that_it_describes(name):
    seen = TASKS[f"{name}/keep-hu"].view
    so_far = count_so_far(seen.hand, DEFAULT_RULES)
    assert (so_far.tally.hu, len(so_far.tally.groups), so_far.spare) == (16, 8, ("可", "七"))


def test_the_built_in_lessons_use_every_kind_of_step():
    assert len({task.step.kind for task in TASKS.values()}) == 11


def miscounts_by_group(task):
    """Counts with a small wrong figure in one box."""
    best = task.tallies[0]
    right = [*(group.hu for group in best.groups), best.bonus][: task.boxes]
    for at, hu in enumerate(right):
        yield from ([*right[:at], wrong, *right[at + 1 :]] for wrong in {*range(4)} - {hu})


def words_of(task):
    """Everything that a step may say, the engine's replies included."""
    shown = task.present()
    said = [shown["text"], *shown.get("options", ()), *shown.get("captions", {}).values()]
    said += [*task.hints(), task.step.explanation.message]
    if task.reader and task.step.kind != "play":
        said += [task.worked().text, task.grade(task.worked().answer).reply]
        said += [task.grade(answer).reply for answer in wrong_answers(task)]
    if shown.get("by_group"):
        said += [task.grade(parts).reply for parts in miscounts_by_group(task)]
    return said


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_term_comes_before_the_step_that_explains_it(lang):
    """A term is explained where it is in bold."""
    terms = {term.word for term in GLOSSARY}
    words = re.compile("|".join(sorted([*terms, *ORDINARY_WORDS], key=len, reverse=True)))
    known, early = set(), []
    for name, task in IN_COURSE.items():
        text = "\n".join(message.render(lang) for message in words_of(task))
        known.update(re.findall(r"\*\*(.+?)\*\*", text))
        early += [(name, word) for word in terms.intersection(words.findall(text)) - known]
    assert early == []
