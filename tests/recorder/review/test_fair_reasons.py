"""Positions in which a sound move was once flagged, or a reason left its cause out."""

import pytest

from recorder import coach
from recorder.bots.self_play import play_game
from recorder.game.position import Position, position_view
from recorder.game.records import read_record
from recorder.game.replay import state_at
from recorder.game.view import view
from recorder.hands.notation import parse_cards, parse_hand
from recorder.review import GameReview, judge, review_game
from recorder.review.grades import grade
from recorder.review.plan_json import plans_json
from schemas.events import Discard
from schemas.messages import ROOT
from schemas.rules import PRESETS, Rules
from tests.recorder.review.test_claims import check_verdict
from tests.recorder.review.test_explanations import told

SOURCE, JINGZHOU, TWO = PRESETS["source"], PRESETS["jingzhou"], Rules(seats=2)
DEMOS = ROOT / "replay_web/games/library/demo_games"


def played(seed, rules, event):
    record = play_game(["beginner", "greedy", "beginner"][: rules.seats], seed, rules)
    move = record.events[event]
    judgement = judge(view(state_at(record, event - 1), move.seat))
    verdict = judgement.verdict(move)
    check_verdict(judgement, verdict)
    return verdict


def test_a_discard_that_only_adds_a_cheap_win_is_near_best():
    verdict = played(1100, SOURCE, 55)
    assert verdict.grade == "good" and verdict.candidate.next_move.card == "六"
    assert "(26 胡, 2 cards to go), but to make it you must pass up the cheap" in str(verdict.text)


def test_a_card_that_the_coach_throws_next_is_worth_almost_as_much():
    hand = parse_hand("可知礼礼乙乙己千千子二二二四五花五六六六七花七九九十十别杠")
    seen = position_view(Position(hand, seen=parse_cards("上孔可"), wall=57, rules=TWO))
    (best, *own), fair = coach.evaluate(seen), judge(seen)
    thrown = Discard(seat=0, card="礼")
    assert next(each for each in own if each.action == thrown).points < 0.8 * best.points
    assert fair.best == best and 0.9 * best.points < fair.candidate(thrown).points < best.points


def test_a_discard_that_breaks_the_rich_hands_kan_is_a_mistake():
    hand = "上大人知礼化千土土土三五花五花五六七花七花七八八 统:二二二二 对:人人人"
    verdict = told(hand, "大可知乙乙乙花乙花乙化化化子子三八九十", 49, "七", TWO)
    assert verdict.is_mistake and "just as near" not in str(verdict.text)
    assert "breaks up your 坎 七花七花七" in str(verdict.text)


def test_a_stored_review_keeps_what_a_move_counts_on():
    record = play_game(["beginner", "greedy", "beginner"], 709, PRESETS["five_jing"])
    review = review_game(record.model_copy(update={"events": record.events[:4]}))
    stored = GameReview.model_validate_json(review.model_dump_json())
    passed = next(each for seat in stored.seats for each in seat.decisions if each.event == 2)
    assert passed.candidates[passed.played].next_move == passed.candidates[0].action
    assert not passed.clearly_best
    assert grade(passed.candidates[passed.played], passed.candidates[0]) == passed.grade == "good"


@pytest.mark.parametrize(
    ("hand", "seen", "wall", "card", "rules", "said", "unsaid"),
    [
        pytest.param(
            "上大大大人人孔孔孔孔乙己子子四花五七八九九 对:化化化 对:土土土", "可可知礼化", 31,
            "七", SOURCE, "30 cards", "short of 17", id="both moves leave a 圆 that is short",
        ),
        pytest.param(
            "上大大大人人可知知礼孔孔乙己化千千土土五六八八八九别杠", "子", 60, "人", TWO,
            "is nearer a smaller win (17 胡, ", "is quicker",
            id="both moves keep the 坎 of 精",
        ),
        pytest.param(
            "孔花乙千千千子子三四五花五七八八九十别杠 对:大大大 对:六六六 对:礼礼礼",
            "上人知乙四六", 28, "七", SOURCE, "only then can 六, 七 help", "ways",
            id="the cards that make the difference are named",
        ),
        pytest.param(
            "上大可知礼乙花乙花乙化化千千千土土土二四四五五七十 统:人人人人",
            "上礼孔可", 56, "二", TWO,
            "has a 上 to spare, so it can go first", "a way to win",
            id="no example is given that both moves could match",
        ),
        pytest.param(
            "大大大孔孔孔花乙化化子二三花三五六七八八花九别杠 对:可可可 对:千千千",
            "人十知子上知上礼子人己己己", 25, "化", JINGZHOU,
            "leaves that open too", "just as near",
            id="a rich win that is kept is admitted",
        ),
    ],
)  # fmt: skip
def test_a_reason_tells_what_sets_the_moves_apart(hand, seen, wall, card, rules, said, unsaid):
    text = str(told(hand, seen, wall, card, rules).text)
    assert said in text and unsaid not in text


def test_a_risk_is_told_where_the_chances_round_alike():
    verdict = played(1113, PRESETS["common"], 45)
    assert str(verdict.text).endswith("the risk of 点炮 is also 3% rather than 10%.")


def test_the_last_dui_is_blamed_only_where_another_would_help():
    assert "last 对 that these rules allow you" in str(played(5114, JINGZHOU, 11).text)
    assert "last 对" not in str(played(6502, JINGZHOU, 78).text)  # No pair is left to claim with.


@pytest.mark.parametrize(
    ("seed", "preset", "event", "said"),
    [
        pytest.param(
            2537, "common", 29, "that your pair can claim",
            id="three cards to claim are not called more than ten",
        ),
        pytest.param(4308, "jingzhou", 38, "choose what to throw.", id="the same card follows"),
        pytest.param(4321, "five_jing", 57, "only 知 (3 unseen)", id="one more wait"),
        pytest.param(6305, "common", 35, "that 圆 is short of 17 胡", id="a way that stays 圆"),
        pytest.param(3015, "five_jing", 6, "without spending a 别杠", id="a 别杠 can fill in"),
        pytest.param(2907, "common", 19, "五五花五别杠 for a 统", id="a 统 in the hand"),
        pytest.param(3002, "jingzhou", 22, "worth 1 胡. ", id="the 别杠 is in another 坎"),
        pytest.param(2702, "jingzhou", 29, "花七别杠别杠, of 24 胡, for", id="a 对 that is nearer"),
        pytest.param(2718, "source", 99, "wall has only 2 cards left", id="a last draw"),
        pytest.param(2707, "common", 46, "for 3.5 points on average", id="no rounding up"),
        pytest.param(3211, "common", 22, "wins also pay about 70% more", id="a second cause"),
        pytest.param(3313, "common", 31, "花七花七别杠别杠 for a 统", id="the better of two 统"),
        pytest.param(3307, "common", 46, "makes it a 泛 of 72 胡", id="a fifth card"),
        pytest.param(3321, "five_jing", 5, "leaves only 14 cards", id="a narrow 招"),
        pytest.param(3109, "five_jing", 21, "just as near", id="a rich hand that is as wide"),
        pytest.param(2408, "jingzhou", 18, "子 is playable", id="a 听 by 换统"),
        pytest.param(2002, "jingzhou", 19, "keeps the richer hand", id="a kept 坎 is not blamed"),
        pytest.param(2002, "jingzhou", 23, "doubled as 主精, scores 28", id="a doubling is told"),
        pytest.param(3620, "jingzhou", 37, "孔 is playable", id="as well placed for every size"),
        pytest.param(5715, "five_jing", 23, "given 人, say, 25 cards", id="the next step"),
        pytest.param(6718, "source", 24, "gives up its 2 胡", id="a 精 that is not yet 主精"),
        pytest.param(7714, "jingzhou", 83, "from 12 胡 to 28", id="one 主精 for both figures"),
        pytest.param(7511, "common", 26, "三四花五 and 化三千.", id="only groups that are lost"),
        pytest.param(7303, "five_jing", 31, "seldom throw a 精", id="waits that are kept back"),
        pytest.param(3900, "source", 48, "building a 坎 of 12 胡", id="a lone 精"),
        pytest.param(3901, "common", 15, "its 泛, heading for 82 胡", id="a 泛 at once"),
        pytest.param(4002, "jingzhou", 35, "rather than 17", id="a 招 is not put off"),
        pytest.param(4220, "jingzhou", 25, "of the time", id="a 对 with a quicker discard"),
        pytest.param(4108, "jingzhou", 89, "your last draw", id="a 对 in the last round"),
        pytest.param(4521, "five_jing", 19, "gives up its 2 胡", id="a card's own 胡"),
        pytest.param(4801, "common", 13, "spends 别杠 on a meld of", id="a 别杠 in a 对"),
        pytest.param(4806, "source", 6, "大 is playable", id="a quarter lost, and no count"),
        pytest.param(5214, "jingzhou", 16, "rather than 36%", id="the graded line's chance"),
        pytest.param(5115, "five_jing", 25, "59 cards can help", id="a 对 that is narrow anyhow"),
        pytest.param(3612, "source", 6, "breaks up 八九十", id="the broken group is named"),
        pytest.param(3614, "jingzhou", 15, "五 gives up a card worth 2 胡", id="more than a delay"),
        pytest.param(3619, "common", 46, "27 胡 and 3 points", id="a win like the average"),
    ],
)  # fmt: skip
def test_a_reason_overstates_nothing(seed, preset, event, said):
    assert said in str(played(seed, PRESETS[preset], event).text)


@pytest.mark.parametrize(
    ("seed", "rules", "event"), [(2104, TWO, 23), (2120, JINGZHOU, 41)], ids=["pair", "坎"]
)
def test_a_quick_win_that_both_moves_have_is_not_blamed_on_one(seed, rules, event):
    verdict = played(seed, rules, event)
    mine, theirs = verdict.plans
    assert len(mine.missing) == len(theirs.missing) and "坎" not in str(verdict.text)


@pytest.mark.parametrize(
    ("seed", "event", "kind", "wall"), [(2106, 95, "fan", 1), (2518, 88, "tong", 2)]
)
def test_a_meld_that_lacks_more_cards_than_the_wall_has_cannot_win(seed, event, kind, wall):
    record = play_game(["beginner", "greedy", "beginner"], seed, SOURCE)
    judgement = judge(view(state_at(record, event - 1), record.events[event].seat))
    meld = next(each for each in judgement.candidates if each.action.type == kind)
    assert (judgement.view.wall_count, meld.distance, meld.chance) == (wall, wall + 1, 0)
    assert not judgement.verdict(record.events[event]).is_mistake


def test_a_hand_of_18_hu_is_not_called_the_richer():
    text = str(played(2118, SOURCE, 52).text)
    assert "only 6 cards can bring you closer" in text and "richer" not in text


@pytest.mark.parametrize(
    ("seed", "rules", "event", "said"),
    [
        pytest.param(
            2219, PRESETS["common"], 41, "you keep the 土 and draw a card at once",
            id="the same cards would win without the meld",
        ),
        pytest.param(2206, SOURCE, 8, "that 圆 is short of 17 胡", id="a plain 七 would do"),
        pytest.param(3916, TWO, 51, "passing up small wins", id="an average above the plan"),
        pytest.param(4104, TWO, 59, "七 splits 七七; it also", id="a 统 of 2 胡"),
        pytest.param(2306, SOURCE, 32, "听牌, but only on 化", id="a narrow 听"),
        pytest.param(5404, TWO, 37, "七七花七 (6 胡).", id="a 统 that would be 主精"),
        pytest.param(2210, TWO, 77, "breaks up 八九十. ", id="a lone card is no group"),
        pytest.param(2409, PRESETS["five_jing"], 19, "听牌, but breaks up your 坎", id="narrow"),
        pytest.param(3304, TWO, 80, "六 splits 六花七, which", id="half of the waits are not most"),
        pytest.param(2410, TWO, 22, "12 more if another 五 joins", id="playing on shows its gain"),
        pytest.param(2514, JINGZHOU, 17, "heading for 34 胡", id="a meld's plan has the meld"),
        pytest.param(2212, SOURCE, 14, "splits 上上", id="both plans pay 1 point"),
        pytest.param(3204, TWO, 31, "only on 花七, 别杠", id="a wait for a flower"),
        pytest.param(
            2255, PRESETS["five_jing"], 19, "unless you make the 泛 of 乙 later",
            id="the chance is that of wins without the meld",
        ),
    ],
)  # fmt: skip
def test_a_reason_names_only_what_matters(seed, rules, event, said):
    assert said in str(played(seed, rules, event).text)


@pytest.mark.parametrize(
    ("seed", "preset", "event", "said"),
    [
        pytest.param(2600, "source", 35, "but 42 cards can help", id="nearer but narrow"),
        pytest.param(2313, "common", 14, "has a 二 to spare", id="the 坎 of 七 is whole anyway"),
    ],
)
def test_plans_that_pay_alike_are_not_told_apart_by_hu(seed, preset, event, said):
    text = str(played(seed, PRESETS[preset], event).text)
    assert said in text and "胡" not in text


def test_a_card_of_a_red_sentence_is_not_said_to_score_nothing():
    assert "人 scores 0" not in str(played(5608, JINGZHOU, 4).text)


def test_a_card_that_would_follow_the_meld_only_puts_it_off():
    text = str(played(2319, PRESETS["common"], 28).text)
    assert "splits" not in text and "gives up" not in text


@pytest.mark.parametrize(
    ("seed", "rules", "event", "said", "drawn"),
    [
        pytest.param(
            5315, PRESETS["five_jing"], 14, "you draw two cards and head for 84", ("fan", ()),
            id="a 泛 that follows at once",
        ),
        pytest.param(
            5617, PRESETS["common"], 20, "三三花三别杠, which you could lay as a 统 of 28",
            ("tong", ()), id="a 统 that a 对 breaks up",
        ),
        pytest.param(
            5304, TWO, 24, "waiting for a 三 to make 三花三别杠", ("tong", ("三",)),
            id="a 统 that is worth playing on for",
        ),
    ],
)  # fmt: skip
def test_the_coachs_plan_has_the_meld_that_gives_its_move_its_worth(
    seed, rules, event, said, drawn
):
    verdict = played(seed, rules, event)
    assert said in str(verdict.text)
    assert drawn in [(g.kind, g.missing) for g in verdict.plans[1].groups if g.differs]


def test_a_discard_that_is_graded_by_the_larger_hand_is_drawn_with_it():
    verdict = played(5214, JINGZHOU, 16)
    mine, theirs = verdict.plans
    assert (mine.hu, theirs.hu, mine.then_throws) == (36, 35, "六")
    assert mine.chance == verdict.candidate.chance
    (own,) = plans_json(verdict.own_plans)
    assert str(own["title"]) == "You: throwing 上" and "六" in own["spare"]


@pytest.mark.parametrize(
    ("seed", "rules", "event"),
    [
        pytest.param(5820, JINGZHOU, 24, id="the fourth 二 is in a sentence"),
        pytest.param(5010, TWO, 32, id="听牌, or a 统 of 2 胡"),
    ],
)
def test_a_small_meld_that_sets_the_hand_back_is_not_called_certain(seed, rules, event):
    verdict = played(seed, rules, event)
    assert verdict.grade == "good" and "anyway" not in str(verdict.text)


@pytest.mark.parametrize(
    ("seed", "rules", "event", "expected"),
    [
        pytest.param(4800, SOURCE, 16, "good", id="two spare cards"),
        pytest.param(5704, TWO, 40, "good", id="as likely, and as many 胡"),
        pytest.param(4615, PRESETS["five_jing"], 6, "inaccuracy", id="as likely, but far fewer"),
    ],
)
def test_a_loss_that_no_card_shows_is_no_mistake(seed, rules, event, expected):
    assert played(seed, rules, event).grade == expected


def test_the_card_that_was_just_claimed_is_safe_to_throw():
    assert played(6805, PRESETS["common"], 45).candidate.risk == 0


@pytest.mark.parametrize(
    ("seed", "rules", "event"),
    [
        pytest.param(5102, JINGZHOU, 11, id="a 对 that leaves a 统 of 七 to make"),
        pytest.param(6110, TWO, 11, id="two 统 in either order"),
        pytest.param(6945, PRESETS["five_jing"], 41, id="a 招 that takes nothing from the hand"),
    ],
)
def test_a_meld_that_gives_nothing_up_is_no_mistake(seed, rules, event):
    assert played(seed, rules, event).grade == "good"


def test_a_discard_of_the_fifth_card_is_told_that_it_loses_the_fan():
    assert "leaves too few cards for the 泛" in str(played(8602, JINGZHOU, 12).text)


def test_a_dui_that_ends_a_kan_is_not_said_to_keep_the_rich_hand():
    assert "still possible" not in str(played(8904, TWO, 43).text)


def test_a_kan_that_both_moves_keep_is_not_the_reason():
    hand = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 六六 孔"
    text = str(told(hand, "", 30, "孔", SOURCE).text)
    assert "21 胡 rather than 18" in text and "统" not in text


def test_plans_that_pay_alike_are_not_called_richer():
    game = read_record((DEMOS / "demo-1.json").read_text("utf-8"))
    state = state_at(game, 9)
    judgement = judge(view(state, state.actor))
    tong = next(each for each in judgement.view.actions if each.type == "tong")
    for move in (tong, Discard(seat=state.actor, card="八"), judgement.best.action):
        verdict = judgement.verdict(move)
        check_verdict(judgement, verdict)
        assert "these plans do not show it" in str(verdict.text)
        assert not any(plan.merit or "十" in plan.missing for plan in verdict.plans)
    assert str(judgement.verdict(tong).text).startswith("The 统 of 八 is playable.")


def test_a_plan_names_the_hu_of_three_black_dui():
    hand = "上大人 可知礼 化三千 五五花五 七十土 孔 己 对:二二二 对:四四四 对:六六六"
    (plan, *_) = plans_json(told(hand, "", 30, "孔", Rules(black_dui_bonus=True)).plans)
    assert f"{plan['hu']} 胡, with 1 for black 对" in str(plan["caption"])


def test_a_wider_wait_is_not_said_to_be_unseen_in_the_plans():
    game = read_record((DEMOS / "demo-1.json").read_text("utf-8"))
    move = game.events[17]
    text = str(judge(view(state_at(game, 16), move.seat)).verdict(move).text)
    assert text.endswith("16 cards can help you rather than 10, and wins pay about 20% more.")
