import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recorder.hands.groups import Hand
from recorder.hands.notation import format_hand, parse_hand, parse_saved_hand
from schemas.cards import FACES, sort_cards
from schemas.errors import HuapaiError, IllegalError, TooLargeError, UnreadableError

SIX_GROUPS = "上大人 可知礼 化三千 七十土 八九子 二四"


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
        ("五花五赖子 癞子", "五花五别杠别杠"),
        ("赖 子 别字", "别杠子别杠"),
        ("laizi 赖\u200e子", "别杠别杠"),
        ("花 五 上花 七 九花 九", "花五上花七九花九"),
        ("白五 五(花) 七（花）", "五花五花七"),
        ("花三千 化花三千", "花三 千 化 花三 千"),
        ("碰:六六六 明杠大大大大 暗杠：二二二二", "对:六六六 招:大大大大 统:二二二二"),
        ("扎:六六六六 穿:大大大大大 赶踏:二二二二二", "统:六六六六 泛:大大大大大 招泛:二二二二二"),
        ("统:六六六六六 招:大大大大大", "泛:六六六六六 招泛:大大大大大"),
        ("统六六六六六七八 招:大大大大 大", "六七八大 统:六六六六 招:大大大大"),
        ("六六六(对) 大大大", "大大大 对:六六六"),
        ("六六六 (对)大大大", "六六六 对:大大大"),
        ("六六六对大大大", "六六六 对:大大大"),
        ("六六六碰 上大人 二二二二二（统）", "上大人 对:六六六 泛:二二二二二"),
        ("对六 六七八 招大统二", "六七八 对:六六六 招:大大大大 统:二二二二"),
        ("对子:六六六 对:子", "对:六六六 对:子子子"),
        ("坎:六六六 坎大 句:上大人 口:二四", "六六六大大大上大人二四"),
        ("六×3 花五x2 大*2 3×八 二 X 2", "六六六花五花五大大八八八二二"),
        ("三个六两张花五 2个 大", "六六六花五花五大大"),
        ("上大人×2 两个可知礼 对:六×3", "上大人上大人可知礼可知礼 对:六六六"),
        ("我的手牌：**上大人**—二四～ (26张) 多少胡？😄👍🏻[捂脸]\u200e", "上大人二四"),
        ("1. 上大人 2. 二四 3. 567", "上大人二四五六七"),
        ("手牌:\n1、上大人\n2、二四\n3、对:六六六", "上大人二四 对:六六六"),
        ("①上大人②二四", "上大人二四"),
        ("(1)上大人 (2)二四", "上大人二四"),
        ("12. 上大人 二四", "上大人二四"),
        ("1 上大人 2 可知礼 3 化三千 4七十土 5，八九子 6 二四", SIX_GROUPS),
        ("一、上大人 二、可知礼 三、化三千\n四、七十土 五、八九子 六、二四", SIX_GROUPS),
        ("1 孔己 2 三四 3 化千", "乙孔己 二三四 三化千"),
        ("碰了六 大大大大（招） 二四 自摸", "二四 对:六六六 招:大大大大"),
        ("1.2.3 1、孔、己、2、4", "乙二三乙孔己二四"),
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
        ("五五五花 七十土", UnreadableError, ["“花”", "position 4", "花五", "花七"]),
        ("五五五花", UnreadableError, ["“花”", "position 4", "before"]),
        ("上 杠:六六六六", UnreadableError, ["“杠”", "position 3", "招", "统"]),
        ("lai zi", UnreadableError, ["“lai zi”", "position 1", "two ways"]),
        ("六六六对 大大大", UnreadableError, ["position 4", "对:六六六", "对:大大大"]),
        ("对五", UnreadableError, ["“对五”", "position 1", "flowered"]),
        ("对子 六六六", UnreadableError, ["position 1", "two ways"]),
        ("一对六", IllegalError, ["对 at position 2", "3 cards", "only the cards"]),
        ("对:二二 上大人", IllegalError, ["对 at position 1", "only the cards"]),
        ("坎:上大人", UnreadableError, ["“坎”", "position 1", "three"]),
        ("2x3", UnreadableError, ["“x”", "position 2", "二二二", "三三"]),
        ("二四×2", UnreadableError, ["“×”", "position 3", "二四四", "二四二四"]),
        ("六三个 大", UnreadableError, ["“三个”", "position 2"]),
        ("六×6", IllegalError, ["one 六 too many"]),
        ("1. 上大人 2. 可知礼 4. 二四", UnreadableError, ["“4.”", "position 15"]),
        ("上?人", UnreadableError, ["“?”", "position 2"]),
        ("\u200e上\ufffd人", UnreadableError, ["position 3"]),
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


def test_a_meld_that_is_typed_without_its_kind_is_pointed_out():
    with pytest.raises(IllegalError, match=r"has 27 cards.*as in 统:五五五花五\.$"):
        parse_hand(f"{SIX_GROUPS} 孔乙己 六六六 五五五花五", (26,))
    with pytest.raises(IllegalError, match=r"has 27 cards.*needs 26\.$"):
        parse_hand(f"{SIX_GROUPS} 孔乙己 六六六 五五五 上", (26,))


def test_a_wrong_count_is_named():
    with pytest.raises(IllegalError, match=r"has 6 cards.*needs 26"):
        parse_hand("上大人 泛:六六六六六", (26,))


@pytest.mark.parametrize("typed", ["猫", "×", "上@", "hello", "shangdaren", "花猫", "§"])
def test_no_card_is_suggested_unless_it_is_near(typed):
    with pytest.raises(UnreadableError) as caught:
        parse_hand(typed)
    assert "nearest" not in str(caught.value)


#: Twenty cards, which the tests below bring to a hand's size.
MOST = "上大人 可知礼 七十土 孔乙己 二四 八九子 对:大大大"


@pytest.mark.parametrize(
    ("rest", "sizes", "words"),
    [
        ("五花五赖子 八九", (26,), "has 25 cards"),
        ("花三千 五五五", (26,), "has 25 cards.*position 30.*化三千"),
        ("花三千五五五", (26,), "化三千"),
        ("花三千 五五五", (25, 26), "化三千"),
        ("花三千 五五五", (), "化三千"),
        ("统:六六六六六 七八", (25, 26), "泛:六六六六六.*统:六六六六 六"),
    ],
)
def test_a_second_reading_never_fills_a_hand_silently(rest, sizes, words):
    with pytest.raises(HuapaiError, match=words):
        parse_hand(f"{MOST} {rest}", sizes)


@pytest.mark.parametrize("rest", ["花三千 五五五 化", "统:六六六六六 七八"])
def test_the_size_may_leave_only_one_reading(rest):
    assert parse_hand(f"{MOST} {rest}", (26,)).size == 26


@pytest.mark.parametrize(
    ("rest", "plain", "sizes"),
    [
        ("五花五赖子 八九", "五花五别杠子八九", (26,)),
        ("花三千 五五五", "千花三五五五", (25,)),
        ("五五五花 七八九", "五五五花七八九", (26,)),
        ("统:六六六六六 七八", "六七八 统:六六六六", (25, 26)),
    ],
)
def test_a_saved_hand_keeps_the_reading_that_it_had(rest, plain, sizes):
    saved = parse_saved_hand(f"{MOST} {rest}", sizes)
    assert format_hand(saved) == format_hand(parse_hand(f"{MOST} {plain}"))


PIECES = [
    *FACES,
    *"对招统泛花素别坎个×*.():： ,0159h",
    "hua",
    "huā",
    "dui",
    "bie",
    "zhao",
    "\x01",
    "\u0301",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_gives_a_hand_or_a_named_error(text):
    try:
        hand = parse_hand(text)
    except HuapaiError as error:
        assert error.message.render("zh") != error.message.render("en")
    else:
        assert parse_hand(format_hand(hand)) == Hand(sort_cards(hand.cards), hand.melds)
