import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recorder.hands.groups import Hand
from recorder.hands.notation import format_hand, parse_hand
from schemas.cards import FACES, sort_cards
from schemas.errors import HuapaiError, IllegalError, TooLargeError, UnreadableError


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("上，大、人\u3000可,知\t禮", "上大人可知礼"),
        ("一士丘已巳", "乙土孔己己"),
        ("素三 皮三 花一", "三三花乙"),
        ("別杠 別桿", "别杠别杠"),
        ("别 赖", "别杠别杠"),
        ("壹叁伍柒玖", "花乙花三花五花七花九"),
        ("1 2 10 5h 9H", "乙二十花五花九"),
        ("１２１０５ｈ", "乙二十花五"),
        ("shang da-ren, Kong yǐ jǐ", "上大人孔乙己"),
        ("hua san qian huawu biegang", "化三千花五别杠"),
        ("对大大大", "对:大大大"),
        ("對：大大大 統：五五五別", "对:大大大 统:五五五别杠"),
        ("zhaofan:6 6 6 6 6 dui:da da da", "招泛:六六六六六 对:大大大"),
        ("对:大大大大", "对:大大大 大"),
        ("\ufeff上大人\r\n", "上大人"),
    ],
)
def test_what_people_type(typed, plain):
    assert parse_hand(typed) == parse_hand(plain) != Hand(())


@pytest.mark.parametrize(
    ("typed", "kind", "words"),
    [
        ("上太人", UnreadableError, ["“太”", "position 2", "nearest is 大"]),
        ("shang daa", UnreadableError, ["“daa”", "position 7", "nearest is 大"]),
        ("花六", UnreadableError, ["“花六”", "position 1", "nearest is 六"]),
        ("上上上上上上", IllegalError, ["position 6", "上", "has 5"]),
        ("花五花五伍", IllegalError, ["“伍”", "花五", "has 2"]),
        ("对:上上", IllegalError, ["对 at position 1", "3 cards"]),
        ("上 对:上大人", IllegalError, ["position 3", "impossible"]),
        ("对:五五五 对:花五花五别杠", IllegalError, ["second meld of 五"]),
        ("上" * 3000, TooLargeError, ["2000"]),
    ],
)
def test_a_slip_is_named_with_its_place(typed, kind, words):
    with pytest.raises(kind) as caught:
        parse_hand(typed)
    assert [word for word in words if word not in str(caught.value)] == []


@pytest.mark.parametrize("character", "上大人可知礼孔乙己化千土子二四六八九十")
@pytest.mark.parametrize(
    ("kind", "size"), [("对", 3), ("招", 4), ("统", 4), ("泛", 5), ("招泛", 5)]
)
def test_a_wild_joins_only_a_meld_of_jing(character, kind, size):
    with pytest.raises(IllegalError, match="别杠 stands only"):
        parse_hand(f"{kind}:{character * (size - 2)}别杠别杠")


def test_a_wrong_count_is_named():
    with pytest.raises(IllegalError, match=r"has 6 cards.*needs 26"):
        parse_hand("上大人 泛:六六六六六", (26,))


PIECES = [*FACES, *"对招统泛花素别:： ,0159h", "hua", "huā", "dui", "bie", "zhao", "\x01", "\u0301"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_gives_a_hand_or_a_named_error(text):
    try:
        hand = parse_hand(text)
    except HuapaiError as error:
        assert error.message.render("zh") != error.message.render("en")
    else:
        assert parse_hand(format_hand(hand)) == Hand(sort_cards(hand.cards), hand.melds)
