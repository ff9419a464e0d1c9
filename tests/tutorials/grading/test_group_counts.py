"""A count that is given group by group."""

import pytest

from schemas.errors import UnreadableError
from schemas.rules import DEFAULT_RULES, PRESETS
from tests.tutorials.grading.samples import HAND, task
from tutorials.practice import exercise

#: HAND as it is shown: 五花五别杠, 上大人, 可知礼, 孔乙己, 七十土, 八九子, 二三四, 化千, 对 of 六.
RIGHT = [14, 1, 1, 0, 1, 0, 1, 0, 0]


def changed(**figures):
    return [figures.get(f"g{at}", hu) for at, hu in enumerate(RIGHT)]


def test_a_total_alone_is_still_an_answer():
    count = task("count_hu", hand=HAND)
    assert [count.grade(total).right for total in (18, 17)] == [True, False]
    assert count.grade(18).marks is None
    assert count.grade(RIGHT).right


def test_slips_that_cancel_out_are_wrong_and_each_is_marked():
    praise = [{"answer": 18, "text": {"en": "Well counted"}}]
    count = task("count_hu", hand=HAND, replies=praise)
    verdict = count.grade(changed(g1=0, g8=1))
    assert not verdict.right
    assert [at for at, right in enumerate(verdict.marks) if not right] == [1, 8]
    assert str(verdict.reply) == (
        "The 句 上大人 is not 0 胡. It does score. 1 more group is wrong too."
    )
    assert str(count.grade(RIGHT).reply) == "Well counted"


@pytest.mark.parametrize(
    ("figures", "says"),
    [
        ({"g0": 7}, "before 主精 doubles it"),
        ({"g0": 12}, "别杠 as a plain card"),
        ({"g0": 40}, "too many"),
        ({"g1": 3}, "1 for each card of a red sentence"),
        ({"g3": 5}, "Nothing in it scores"),
        ({"g8": 1}, "对 of 六 as red"),
    ],
)
def test_the_slip_in_a_group_is_named(figures, says):
    assert says in str(task("count_hu", hand=HAND).grade(changed(**figures)).reply)


def test_an_authors_totals_apply():
    replies = [{"answer": 11, "text": {"en": "Mine"}}]
    count = task("count_hu", hand=HAND, accept=[19], replies=replies)
    assert count.grade(changed(g8=1)).right
    assert str(count.grade(changed(g0=7)).reply) == "Mine"


def test_either_of_two_tied_main_jing_is_right_but_not_both():
    count = task("count_hu", hand="三三三 五五五 上大人 上大人 可知礼 可知礼 孔乙己 八九子 化千")
    rest = [group.hu for group in count.tallies[0].groups[2:]]
    marked = [count.grade([*kans, *rest]).right for kans in ((10, 5), (5, 10), (10, 10), (5, 5))]
    assert marked == [True, True, False, False]


def test_the_extra_for_black_dui_is_the_last_figure():
    count = task("count_hu", hand="对:六六六 对:八八八 对:十十十")
    assert count.grade([0, 0, 0, 1]).right
    assert "Every group is right" in str(count.grade([0, 0, 0, 0]).reply)


@pytest.mark.parametrize("given", [[], RIGHT[1:], [*RIGHT, 0], changed(g0=-1), changed(g0="14")])
def test_figures_that_do_not_fit_the_boxes_are_refused(given):
    with pytest.raises(UnreadableError):
        task("count_hu", hand=HAND).grade(given)


@pytest.mark.parametrize("fields", [{"grouped": False}, {"ask": "points"}])
def test_without_boxes_only_a_number_is_taken(fields):
    with pytest.raises(UnreadableError):
        task("count_hu", hand=HAND, **fields).grade(RIGHT)


@pytest.mark.parametrize("rules", [DEFAULT_RULES, PRESETS["jingzhou"], PRESETS["five_jing"]])
def test_in_generated_hands_just_the_wrong_box_is_marked(rules):
    for seed in range(8):
        count = exercise("count", 3, seed, rules)
        score = count.worked().score
        right = [*(group["hu"] for group in score["groups"]), score["bonus"]][: count.boxes]
        assert count.grade(right).right
        for at in range(count.boxes):
            verdict = count.grade([hu + 100 * (each == at) for each, hu in enumerate(right)])
            assert verdict.marks == tuple(each != at for each in range(count.boxes))


def test_no_meld_is_named_where_there_is_none():
    count = task("count_hu", hand="上上上 可知礼 六六六")
    assert str(count.grade([4, 1, 1]).reply) == "The 坎 of 上 is not 4 胡. That is too many."
