from recorder.game.splits import first_split
from schemas.events import Discard, MakeMeld, Pass

START = (Pass(seat=0), Discard(seat=0, card="上"))
DUI = MakeMeld(type="dui", seat=1, cards=("三", "花三", "三"))


def throws(card, **more):
    return Discard(seat=1, card=card, **more)


def test_the_first_difference_is_found_with_the_commonest_choice_first():
    cards = {"a": "孔化", "b": "大人", "c": "大千"}
    games = {key: (*START, *map(throws, own)) for key, own in cards.items()}
    assert first_split(games, 1) == (START, [(throws("大"), ["b", "c"]), (throws("孔"), ["a"])])


def test_a_claim_against_a_pass_is_a_split():
    games = {"a": (*START, DUI), "b": (*START, Pass(seat=1))}
    assert first_split(games, 1).choices == [(DUI, ["a"]), (Pass(seat=1), ["b"])]


def test_thinking_time_and_the_order_of_a_melds_cards_are_no_split():
    same = DUI.model_copy(update={"cards": ("花三", "三", "三"), "ms": 900})
    games = {"a": (*START, DUI, throws("大")), "b": (*START, same, throws("人"))}
    assert first_split(games, 1).events == (*START, DUI)


def test_only_those_who_decided_themselves_count():
    games = {
        "a": (*START, throws("大")),
        "slow": START,
        "bot": (*START, throws("人", auto="trustee")),
    }
    assert first_split(games, 1) is None and first_split({}, 1) is None


def test_a_game_in_which_another_seat_played_otherwise_is_left_out():
    other = (Pass(seat=0), Discard(seat=0, card="千"), throws("孔"))
    games = {"x": other, "a": (*START, throws("大")), "b": (*START, throws("人"))}
    assert [keys for _, keys in first_split(games, 1).choices] == [["a"], ["b"]]
