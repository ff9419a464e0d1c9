"""Lessons drafted from games, positions and fixed deals."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from recorder.bots.self_play import play_game
from recorder.game.replay import states, verify
from recorder.review import review_game
from schemas.errors import IllegalError
from schemas.lesson_steps import Step
from schemas.record import Highlight, Note, Player, Variation
from schemas.rules import DEFAULT_RULES, PRESETS
from tutorials.drafting.attachments import (
    attach_record,
    copy_of,
    new_lesson,
    put_together,
    take_apart,
)
from tutorials.drafting.deals import FixedDeal, fixed_in, record_of_deal
from tutorials.drafting.from_game import lesson_from_game
from tutorials.drafting.key_decisions import key_decisions
from tutorials.drafting.positions import steps_in_game
from tutorials.drafting.step_kinds import KINDS, new_step
from tutorials.grading import check_lesson, read_lesson, task_of, write_lesson
from tutorials.grading.moves import move_of

BOTS = ["beginner", "greedy", "beginner"]


@cache
def reviewed(seed, preset="source"):
    record = play_game(BOTS, seed, PRESETS[preset])
    return record, review_game(record)


def test_every_kind_of_step_can_be_started():
    kinds = Step.__origin__.__args__
    assert {type(new_step(kind)) for kind in KINDS} == set(kinds)


@pytest.mark.parametrize(("seed", "preset"), [(1, "source"), (2, "source"), (3, "common")])
def test_a_drafted_lesson_can_be_published_as_it_is(seed, preset):
    record, review = reviewed(seed, preset)
    lesson = read_lesson(write_lesson(lesson_from_game(record, review, "zh")))
    assert check_lesson(lesson) == []
    assert lesson.title.zh and not lesson.title.en
    questions = [task_of(lesson, step) for step in lesson.steps if step.kind == "move"]
    assert 1 <= len(questions) <= 4
    for task in questions:
        marks = {task.grade(move.model_dump()).right for move in task.legal_moves()}
        assert marks == {True, False}
    last = lesson.steps[-1]
    if record.events[-1].type == "win":
        assert task_of(lesson, last).answers() == [record.events[-1].hu]
    else:
        assert (last.kind, last.end) == ("walk", len(record.events) - 1)


def test_the_worst_mistake_at_a_turning_point_is_asked_about():
    for seed in (1, 2):
        record, review = reviewed(seed)
        turns = [turn for turn in review.turning_points if turn.cause == "mistake"]
        worst = min(turns, key=lambda turn: turn.swing)
        steps = lesson_from_game(record, review, "en").steps
        assert worst.event - 1 in [step.event for step in steps if step.kind == "move"]


def test_a_win_on_a_discard_is_counted_as_it_was_won():
    games = (play_game(["greedy"] * 3, seed, PRESETS["common"]) for seed in range(30))
    record = next(game for game in games if list(states(game))[-1].fed_by is not None)
    count = steps_in_game(record, "game", len(record.events) - 1, 0)[0]
    assert count.on_discard
    assert task_of(new_lesson(), count).answers() == [record.events[-1].hu]


@pytest.mark.parametrize("length", [1, 6])
def test_a_game_that_stops_early_still_makes_a_lesson(length):
    record = reviewed(1)[0]
    record = record.model_copy(update={"events": record.events[:length]})
    assert check_lesson(lesson_from_game(record, review_game(record), "en")) == []


def test_notes_become_comments_and_names_stay_text():
    record, review = reviewed(2)
    lit = (Highlight(card="上", seat=0),)
    notes = tuple(
        Note(event=n, text=text, highlights=lit) for n, text in ((10, "first"), (11, "second"))
    )
    players = (Player(name="*A* [x](y)", bot="greedy"), *record.players[1:])
    lesson = lesson_from_game(
        record.model_copy(update={"notes": notes, "players": players}), review, "en"
    )
    comments = [[each.text.en for each in s.captions] for s in lesson.steps if s.kind == "walk"]
    assert ["first", "second"] in comments
    assert lesson.steps[0].text.en.startswith(r"\*A\* \[x\]\(y\), ")
    assert [game.notes for game in lesson.records.values()] == [()]


def test_a_discard_is_asked_about_from_just_before_or_just_after_it(won_record):
    at = next(n for n, event in enumerate(won_record.events) if event.type == "discard")
    seat = won_record.events[at].seat
    for shown in (at - 1, at):
        first = steps_in_game(won_record, "game", shown, seat)[0]
        assert (first.kind, first.event) == ("move", at - 1)


def test_a_fixed_deal_keeps_what_was_set_and_deals_the_rest():
    fixed = FixedDeal(dealer=1, hands=("上上上上", "", "别杠"), top="孔 乙", bottom="花五 己")
    record = record_of_deal(Random(1), fixed, "en", DEFAULT_RULES)
    deal = record.events[0]
    assert verify(record) is None and fixed_in(record) == fixed
    assert Counter(sum(deal.hands, deal.wall)) == DEFAULT_RULES.setup.copies
    assert deal.hands[0].count("上") >= 4 and "别杠" in deal.hands[2]
    assert (deal.wall[:2], deal.wall[-2:]) == (("孔", "乙"), ("己", "花五"))


def test_a_deal_that_the_deck_cannot_supply_is_refused():
    with pytest.raises(IllegalError, match="6 of 上 between them"):
        record_of_deal(
            Random(1), FixedDeal(hands=("上上上", "上上", ""), top="上"), "en", DEFAULT_RULES
        )


def test_a_fixed_deal_follows_the_lessons_rules_and_a_game_keeps_its_own(won_record):
    files = [
        attach_record(each)
        for each in (record_of_deal(Random(1), FixedDeal(), "en", DEFAULT_RULES), won_record)
    ]
    lesson = put_together(new_lesson(rules=PRESETS["common"]), files)
    assert [game.rules for game in lesson.records.values()] == [PRESETS["common"], won_record.rules]


def test_a_lesson_comes_apart_and_together_with_its_unknown_fields(won_record):
    lesson = new_lesson(
        title={"zh": "课"},
        steps=[new_step("walk", record="same", picture="same", colour="red")],
        records={"same": won_record},
        pictures={"same": "data:image/png;base64,AAAA"},
        author="me",
    )
    assert put_together(*take_apart(lesson)).model_dump() == lesson.model_dump()
    assert copy_of(lesson).title.model_dump() == {"zh": "课（副本）", "en": ""}


def test_each_note_shows_the_seat_that_it_is_about():
    record, review = reviewed(2)
    first, second, third = [n for n, e in enumerate(record.events) if e.type == "discard"][2:9:3]
    other = (record.events[second].seat + 1) % 3
    notes = (
        Note(event=0, text="deal"),
        Note(event=first, text="moved"),
        Note(event=second, text="lit", highlights=(Highlight(card="上", seat=other),)),
        Note(event=third, text="asked", ask=True),
    )
    lesson = lesson_from_game(record.model_copy(update={"notes": notes}), review, "en")
    shown = {c.text.en: s.seat for s in lesson.steps if s.kind == "walk" for c in s.captions}
    assert [shown[note.text] for note in notes] == [
        record.events[0].dealer,
        record.events[first].seat,
        other,
        record.events[third + 1].seat,
    ]


def test_a_move_that_a_note_may_praise_is_not_marked_wrong():
    record, review = reviewed(2)
    worst = next(
        d
        for d in key_decisions(review)
        if d.is_mistake and d.candidates[0].action.type == "discard"
    )
    played = move_of(record.events[worst.event]).model_dump()

    def marks(*notes):
        lesson = lesson_from_game(record.model_copy(update={"notes": notes}), review, "en")
        assert check_lesson(lesson) == []
        asked = [s for s in lesson.steps if s.kind == "move" and s.event == worst.event - 1]
        return [task_of(lesson, step).grade(played).right for step in asked]

    ask, praise = Note(event=worst.event - 1, text="?", ask=True), Note(event=worst.event, text="!")
    better = Variation(id="better", events=(worst.candidates[0].action,))
    assert marks() == marks(ask) == [False]
    kept = Highlight(card=worst.candidates[0].action.card, seat=worst.seat)
    assert marks(praise) == marks(Note(event=worst.event + 9, text="!", highlights=(kept,))) == []
    assert marks(ask, praise) == [True]
    assert marks(ask.model_copy(update={"variations": (better,)}), praise) == [False]
