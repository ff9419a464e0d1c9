"""The game's own words. Pages explain any of them on a tap, and the rule book lists them.

`GLOSSARY` is true under all rules. `glossary_for` says just what holds under one table's.
"""

from typing import Final, NamedTuple

from schemas.messages import Joined, Message
from schemas.rules import Rules


class Term(NamedTuple):
    word: str
    pinyin: str
    meaning: Message


GLOSSARY: Final = (
    Term(
        "柳体", "liǔ tǐ", Message("The swollen, hooked folk script in which the cards are written.")
    ),
    Term(
        "精",
        "jīng",
        Message(
            "The cards that score the most: 三, 五 and 七, and under 五精 also 乙 and 九. "
            "Also written 经."
        ),
    ),
    Term("五精", "wǔ jīng", Message("The house rule by which 乙 and 九 are 精 too, making five.")),
    Term(
        "主精",
        "zhǔ jīng",
        Message(
            "The one 精 that counts double in a hand: the one that you hold most of, or at some "
            "tables the one that scores most."
        ),
    ),
    Term(
        "别杠",
        "bié gàng",
        Message("The wild card. It stands for a flowered 精, and nothing else."),
    ),
    Term(
        "别字不下地",
        "bié zì bú xià dì",
        Message("The house rule by which a 别杠 is never discarded or laid face up."),
    ),
    Term(
        "句",
        "jù",
        Message("A sentence: one of 14 fixed runs of three characters, such as 上大人 or 二三四."),
    ),
    Term("坎", "kǎn", Message("Three cards of one character, kept in the hand.")),
    Term(
        "口",
        "kǒu",
        Message("Two cards that belong together: a pair, or two characters of one sentence."),
    ),
    Term(
        "对",
        "duì",
        Message("Two from your hand and a matching discard, laid on the table. No draw follows."),
    ),
    Term(
        "招",
        "zhāo",
        Message("Three from your hand and a matching discard, laid on the table. You then draw."),
    ),
    Term(
        "扎",
        "zhā",
        Message(
            "Four of a character in the hand. They become one group only when declared as a 统."
        ),
    ),
    Term(
        "统",
        "tǒng",
        Message(
            "Four of a character from your hand, laid face down. You draw from the wall's bottom."
        ),
    ),
    Term("泛", "fàn", Message("A 统 with its fifth card added. You draw from the wall's bottom.")),
    Term("招泛", "zhāo fàn", Message("A 招 with its fifth card added from your hand.")),
    Term(
        "请统",
        "qǐng tǒng",
        Message("The round before play, in which each seat may declare the 统 that it was dealt."),
    ),
    Term(
        "换统",
        "huàn tǒng",
        Message("The house rule by which a winner may take up face-down melds and lay them anew."),
    ),
    Term(
        "圆", "yuán", Message("A complete hand: eight groups and one 口, with no card left over.")
    ),
    Term("胡", "hú", Message("The unit in which groups are counted. A win usually needs 17.")),
    Term("满胡", "mǎn hú", Message("Having enough 胡 to win.")),
    Term("和牌", "hú pái", Message("To win, with a hand that is both 圆 and 满胡. 和 for short.")),
    Term("听牌", "tīng pái", Message("Being one card away from a win.")),
    Term(
        "爬坡",
        "pá pō",
        Message("A ladder from 胡 to points: 1 for the lowest win, and 1 more for every 5 胡."),
    ),
    Term(
        "点炮",
        "diǎn pào",
        Message("Discarding the card that another seat wins on, where the house rules allow it."),
    ),
    Term("黄庄", "huáng zhuāng", Message("A drawn game: the wall ran out before anybody won.")),
    Term("庄家", "zhuāng jiā", Message("The dealer, who starts with 26 cards and discards first.")),
    Term("二家", "èr jiā", Message("The seat that plays after the dealer.")),
    Term("末家", "mò jiā", Message("The seat that plays last, and is first to 请统.")),
    Term("歇家", "xiē jiā", Message("Of four people, the one opposite the dealer, who rests.")),
    Term("托管", "tuō guǎn", Message("A bot playing your seat until you take it back.")),
)


def glossary_for(rules: Rules) -> list[Term]:
    """Every term, with its meaning at a table that plays by these rules."""
    jing = Joined(rules.setup.jing)
    meanings = {
        "精": Message("The cards that score the most: {jing}. Also written 经.", jing=jing),
        "主精": Message("The one 精 that counts double in a hand: the one that you hold most of.")
        if rules.main_jing == "most_held"
        else Message("The one 精 that counts double in a hand: whichever then scores most."),
        "别杠": Message("The wild card. It stands for a flowered 精: {jing}.", jing=jing)
        if rules.wilds
        else Message("The wild card, which these rules leave out of the deck."),
        "胡": Message("The unit in which groups are counted. A win needs {n}.", n=rules.min_hu),
        "点炮": Message("Discarding the card that another seat wins on.")
        if rules.win_on_discard
        else Message("Discarding the card that another seat wins on. These rules do not allow it."),
    }
    return [term._replace(meaning=meanings.get(term.word, term.meaning)) for term in GLOSSARY]


#: Everyday words that contain a term's character, and must not be marked as that term.
ORDINARY_WORDS: Final = (
    "对手 对局 对方 对面 对于 对应 对照 对比 对了 对错 对吗 对称 对子 答对 不对 "
    "一对 核对 相对 绝对 做对 选对 认对 算对 数对 都对 针对 系统 传统 统计 统一 "
    "精确 精彩 口诀 入口 开口 缺口 一句话 这句话 圆圈 圆点 圆头 圆球 圆环 圆形 招牌 广泛 "
).split()
