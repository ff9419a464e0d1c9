"""Each rule of play, on a deal that is fixed for it. Seat 0 deals."""

from random import Random

import pytest

from recorder.game.dealing import seeded_deal
from recorder.game.engine import apply, legal_actions, push, start
from recorder.game.melding import without
from recorder.game.view import view
from recorder.hands.groups import Meld
from recorder.hands.notation import parse_cards
from schemas.errors import IllegalError
from schemas.events import Discard, MakeMeld, Pass, Win
from schemas.rules import PRESETS, Rules
from tutorials.drafting.deals import fix_deal

#: 25 cards that win on 四, and 25 that win on 六.
READY = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五花五 六六六 二"
WAITING = READY.replace("六六六 二", "六六 二四")


def deal(*hands, top="", bottom="", rules=PRESETS["source"]):
    return start(fix_deal(Random(1), 0, [*hands, "", "", ""][:3], top, bottom, rules=rules), rules)


def begun(*hands, **options):
    state = deal(*hands, **options)
    for seat in (2, 1, 0):
        apply(state, Pass(seat=seat))
    return state


def meld(kind, seat, cards):
    return MakeMeld(type=kind, seat=seat, cards=parse_cards(cards))


def offered(state, kind):
    return ["".join(a.cards) for a in legal_actions(state) if a.type == kind]


def throw(state, card=None):
    """Discard, by default the newest card, and have everyone pass."""
    apply(state, Discard(seat=state.actor, card=card or state.cards[state.actor][-1]))
    while state.phase == "claim":
        apply(state, Pass(seat=state.actor))


def test_qing_tong_goes_from_the_last_seat_to_the_dealer_who_does_not_draw():
    state, order = deal("上上上上", "大大大大", "人人人人"), []
    while state.phase == "qing_tong":
        assert offered(state, "tong")
        order.append(state.actor)
        assert len(apply(state, Pass(seat=state.actor))) == 1
    assert (order, state.actor, len(state.wall)) == ([2, 1, 0], 0, 36)
    assert "上上上上" in offered(state, "tong")


def test_five_in_hand_is_a_tong_and_a_fan_with_two_draws_from_the_bottom():
    state = deal("", "", "上上上上上", bottom="大人")
    assert offered(state, "fan") == []
    draws = [apply(state, meld(kind, 2, "上" * n))[1] for kind, n in (("tong", 4), ("fan", 5))]
    assert [(draw.card, draw.source) for draw in draws] == [("大", "bottom"), ("人", "bottom")]
    assert [(m.kind, len(m.cards)) for m in state.melds[2]] == [("fan", 5)]
    assert state.hand(2).size == 25


def test_every_fan_is_offered_however_old_its_fifth_card():
    state = begun("上上上上上 大大大大大", bottom="孔己")
    for character in "上大":
        apply(state, meld("tong", 0, character * 4))
    throw(state, "孔")
    throw(state)
    throw(state)
    assert sorted(offered(state, "fan")) == ["上" * 5, "大" * 5]


def test_a_dui_has_no_draw_and_never_grows():
    state = begun("上上", "上上", "上")
    apply(state, Discard(seat=0, card="上"))
    assert len(apply(state, meld("dui", 1, "上上上"))) == 1
    assert (state.actor, state.discards[0]) == (1, [])
    throw(state)
    apply(state, Discard(seat=2, card="上"))
    assert state.events[-1].type == "draw"


def test_a_zhao_draws_from_the_top_and_grows_into_a_zhaofan():
    state = begun("上", "", "上上上", top="上")
    apply(state, Discard(seat=0, card="上"))
    assert state.actor == 2
    draw = apply(state, meld("zhao", 2, "上上上上"))[1]
    assert (draw.card, draw.source) == ("上", "top")
    assert apply(state, meld("fan", 2, "上上上上上"))[1].source == "bottom"
    assert state.melds[2][0].kind == "zhaofan"


def test_a_discard_is_offered_to_the_next_seat_first_and_to_each_once():
    state = begun("上", "上上", "上上")
    apply(state, Discard(seat=0, card="上"))
    with pytest.raises(IllegalError, match=r"\(二家\) must claim"):
        apply(state, meld("dui", 2, "上上上"))
    apply(state, Pass(seat=1))
    with pytest.raises(IllegalError):
        apply(state, Pass(seat=1))
    assert [event.type for event in apply(state, Pass(seat=2))] == ["pass", "draw"]


def test_a_discarded_wild_is_claimed_as_any_jing_and_nothing_else():
    state = begun("别杠别杠 三花三花三 五花五花五 七七七花七花七", "三三 五五 人人")
    apply(state, Discard(seat=0, card="别杠"))
    assert offered(state, "dui") == ["三三别杠", "五五别杠"]
    with pytest.raises(IllegalError, match="only for 三, 五 or 七"):
        apply(state, meld("dui", 1, "人人别杠"))


def test_the_cap_forbids_a_second_meld_of_a_character():
    state = begun("五五五花五 别杠别杠", "花五", top="孔")
    apply(state, meld("tong", 0, "五五五花五"))
    throw(state, next(card for card in state.cards[0] if card != "别杠"))
    apply(state, Discard(seat=1, card="花五"))
    assert "花五别杠别杠" not in offered(state, "dui")


@pytest.mark.parametrize("allowed", [False, True])
def test_fan_on_discard(allowed):
    state = begun("上上上上", "上", rules=Rules(fan_on_discard=allowed))
    apply(state, meld("tong", 0, "上上上上"))
    assert view(state, 1).melds[0][0].cards == ()
    throw(state)
    apply(state, Discard(seat=1, card="上"))
    assert (state.actor == 0) == allowed
    if allowed:
        assert apply(state, meld("fan", 0, "上上上上上"))[1].source == "bottom"
        assert view(state, 1).melds[0][0].cards == ("上",) * 5


def test_the_dealer_may_win_at_once_but_not_in_qing_tong_and_may_decline():
    state = deal(READY + "四")
    apply(state, Pass(seat=2))
    apply(state, Pass(seat=1))
    assert [action.type for action in legal_actions(state)] == ["pass"]
    apply(state, Pass(seat=0))
    win = legal_actions(state)[0]
    assert (win.type, win.hu, win.points) == ("win", 19, 1)
    with pytest.raises(IllegalError, match="19 胡"):
        apply(state, Win(seat=0, hu=20, points=1))
    throw(state, "四")
    assert state.phase == "turn"


def test_a_dui_alone_never_wins():
    state = begun("六", WAITING)
    apply(state, Discard(seat=0, card="六"))
    assert not [action for action in legal_actions(state) if action.type == "win"]
    apply(state, meld("dui", 1, "六六六"))
    with pytest.raises(IllegalError, match="must follow a draw"):
        apply(state, Win(seat=1, hu=18, points=1))


def test_a_seat_that_can_win_on_a_discard_is_asked_before_one_that_can_claim():
    state = begun("六", "六六", WAITING, rules=Rules(win_on_discard=True))
    apply(state, Discard(seat=0, card="六"))
    assert state.asked == [2, 1]
    win = legal_actions(state)[0]
    apply(state, win)
    assert (win.hu, state.winner, state.fed_by, state.discards[0]) == (18, 2, 0, [])


def test_an_empty_wall_allows_only_a_dui_and_then_draws_the_game():
    state = begun("上上上上 大", "大大大")
    while state.wall:
        throw(state, next(card for card in state.cards[state.actor] if card not in "上大"))
    assert (state.actor, offered(state, "tong")) == (0, [])
    apply(state, Discard(seat=0, card="大"))
    assert (offered(state, "dui"), offered(state, "zhao")) == (["大大大"], [])
    assert apply(state, Pass(seat=1))[-1].type == "exhausted"
    assert (state.phase, state.winner, legal_actions(state)) == ("over", None, [])


def test_an_illegal_event_changes_nothing():
    state = begun("上", "大大大大大")
    before = state.copy()
    for action in (Discard(seat=0, card="大"), Discard(seat=1, card="大"), Pass(seat=0)):
        with pytest.raises(IllegalError, match="Event 4, by the"):
            apply(state, action)
    assert state == before


def test_two_seats_share_the_deck_with_a_longer_wall():
    rules = Rules(seats=2)
    state = start(seeded_deal(0, rules, dealer=0), rules)
    assert ([len(cards) for cards in state.cards], len(state.wall), state.actor) == (
        [26, 25],
        61,
        1,
    )
    with pytest.raises(IllegalError, match="no seat 2"):
        apply(state, Pass(seat=2))
    with pytest.raises(IllegalError, match="no seat 2"):
        start(seeded_deal(0, rules, dealer=2), rules)


@pytest.mark.parametrize("most", [0, 1, 2])
def test_a_seat_with_its_most_dui_may_still_claim_a_zhao(most):
    state = begun("大", "大大大 化化化 千千千", rules=Rules(max_dui=most))
    for character in "化千"[:most]:
        state.melds[1].append(Meld("dui", (character,) * 3))
        state.cards[1] = without(state.cards[1], character * 3)
    apply(state, Discard(seat=0, card="大"))
    assert (offered(state, "dui"), offered(state, "zhao")) == ([], ["大大大大"])
    with pytest.raises(IllegalError, match="max_dui"):
        apply(state, meld("dui", 1, "大大大"))


def test_the_winning_discard_may_complete_one_dui_too_many():
    state = begun("六", WAITING, rules=Rules(max_dui=0, win_on_discard=True))
    apply(state, Discard(seat=0, card="六"))
    win, *others = legal_actions(state)
    assert ("dui" in [group["kind"] for group in win.groups], others) == (True, [Pass(seat=1)])


def test_a_hidden_wild_is_never_claimed_with_or_discarded():
    rules = Rules(hidden_wild=True)
    state = begun("五 别杠 花五", "五五 花五 别杠", rules=rules)
    assert Discard(seat=0, card="别杠") not in legal_actions(state)
    with pytest.raises(IllegalError, match="别字不下地"):
        apply(state, Discard(seat=0, card="别杠"))
    apply(state, Discard(seat=0, card="五"))
    assert sorted(offered(state, "dui") + offered(state, "zhao")) == [
        "五五五",
        "五五五花五",
        "五五花五",
    ]
    with pytest.raises(IllegalError, match="hidden_wild"):
        apply(state, meld("dui", 1, "五五别杠"))
    apply(state, meld("zhao", 1, "五五五花五"))
    assert "五五五花五别杠" not in offered(state, "fan")


def test_a_hidden_wild_in_a_tong_keeps_it_from_turning_face_up():
    rules = Rules(hidden_wild=True, fan_on_discard=True)
    state = deal("花五 花五", "五五五 别杠", rules=rules)
    for action in (Pass(seat=2), meld("tong", 1, "五五五别杠"), Pass(seat=1), Pass(seat=0)):
        apply(state, action)
    push(state, Discard(seat=0, card="花五"))
    assert 1 not in state.asked
    with pytest.raises(IllegalError, match="hidden_wild"):
        push(state, meld("fan", 1, "五五五花五别杠"))


def test_a_hidden_wild_goes_when_there_is_nothing_else():
    state = begun(rules=Rules(hidden_wild=True, min_hu=60))
    state.cards[0] = ["别杠", "别杠"]
    state.melds[0] = [Meld("dui", (character,) * 3) for character in "孔己化千土子二四"]
    assert legal_actions(state) == [Discard(seat=0, card="别杠")]


def test_a_winner_shows_the_melds_as_laid_again():
    held = "上上上上 大人 可可可可 八九子 孔乙己 二三四 七十土 化三千 六"
    state = begun(held, bottom="六", rules=Rules(regroup_tong=True, min_hu=0))
    apply(state, meld("tong", 0, "上上上上"))
    apply(state, win := legal_actions(state)[0])
    assert win.groups[-1]["cards"] == ["可"] * 4
    assert [shown.cards for shown in view(state, 1).melds[0]] == [("可",) * 4]
    assert sorted(state.hand(0).all_cards) == sorted(parse_cards(held + "六"))
