"""Each level gives what its name says, and a stored id keeps its exercise."""

import pytest

from recorder.hands.notation import parse_hand
from recorder.scoring.scorer import score
from schemas.cards import WILD
from tutorials.practice import LEVELS, exercise


@pytest.mark.parametrize("level", LEVELS)
def test_only_mind_the_17_hu_offers_a_card_that_is_round_but_short_and_it_always_does(level):
    for seed in range(20):
        step = exercise("waits", level, seed).step
        hand = parse_hand(step.hand)
        scores = [score(hand.add(option.text.zh.partition("]]")[2])) for option in step.options]
        assert [each.wins for each in scores] == [option.right for option in step.options]
        assert any(each.wins for each in scores)
        assert any(each.round and not each.wins for each in scores) == (level == 3)


@pytest.mark.parametrize("level", LEVELS)
def test_the_answer_to_what_would_you_discard_is_a_discard(level):
    for seed in (*range(8), 753597780):
        assert {move.type for move in exercise("discard", level, seed).answers()} == {"discard"}


@pytest.mark.parametrize(("topic", "level"), [("round", 2), ("count", 3)])
def test_a_level_with_a_wild_in_its_name_has_one(topic, level):
    for seed in range(100):
        assert WILD in parse_hand(exercise(topic, level, seed).step.hand).all_cards


@pytest.mark.parametrize("level", [2, 3])
def test_there_is_a_main_jing_to_find(level):
    assert all(exercise("count", level, seed).tallies[0].main_jing for seed in range(100))


#: As the first release made them.
STORED = {
    "round-2-0": "上上上知礼二二三花三花三四四五花五九九花九 对:十十十 对:己己己 对:三三别杠",
    "count-2-0": "上大大人人花乙化千子二三三三花三花三四花五六七花七花七八花九 对:二二二",
    "count-3-0": "千二三三三四四五五五六六七花七八八九九十别杠 对:七七别杠 对:乙乙花乙",
    "waits-2-0": "大可可可孔乙己子五花五花五七八八花九花九 对:二二二 统:七七花七花七 对:三三花三",
    "waits-3-48": "上大人孔乙乙花乙己千千二二花三花三四五六六七八十别杠 对:九花九花九",
    "discard-1-7": "礼礼礼礼土二花三四花五七七八十十 "
    "泛:九九九花九花九 统:六六六六 对:五五花五 对:七花七花七",
    "discard-3-0": "孔己化化土土子二花三花三四五花五六七八八九十十 对:三三三 对:千千千",
}


@pytest.mark.parametrize("key", STORED)
def test_a_sound_id_keeps_its_hand(key):
    topic, level, seed = key.split("-")
    assert exercise(topic, int(level), int(seed)).step.hand == STORED[key]
