"""The ways in which people write a card or a meld, and the card nearest to a typing mistake."""

import difflib
import unicodedata
from typing import Final

from recorder.hands.groups import KIND_NAMES, MELD_SIZES, MeldKind
from schemas.cards import CHARACTER, CHARACTERS, FLOWERED, PINYIN, WILD


def toneless(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


_PLAIN: Final = (
    {character: character for character in CHARACTERS}
    | dict(zip("禮一士丘已巳", "礼乙土孔己己", strict=True))
    | {str(number): character for number, character in enumerate("乙二三四五六七八九十", 1)}
)
_CAPITALS: Final = dict(zip("壹叁叄參参伍柒玖", "乙三三三三五七九", strict=True))
_FLOWERABLE: Final = {
    written: f"花{character}"
    for written, character in (_PLAIN | _CAPITALS).items()
    if f"花{character}" in FLOWERED
}

#: Spellings that need no separator around them.
SIGNS: Final = (
    _PLAIN
    | {mark + written: face for mark in "素皮白" for written, face in _PLAIN.items()}
    | {f"花{written}": face for written, face in _FLOWERABLE.items()}
    | {f"{written}h": face for written, face in _FLOWERABLE.items() if written.isdigit()}
    | {written: f"花{character}" for written, character in _CAPITALS.items()}
    | {first + second: WILD for first in "别別" for second in ("", *"杠槓桿杆字")}
    | {first + second: WILD for first in "赖賴癞癩" for second in ("", "子")}
    | dict.fromkeys(("百搭", "听用", "聽用"), WILD)
)
#: Pinyin, without tones. `hua san` is 化 and 三, so 花三 is the one word `huasan`.
WORDS: Final = (
    {toneless(pinyin).replace(" ", ""): face for face, pinyin in PINYIN.items()}
    | {toneless(PINYIN[CHARACTER[face]]) + "h": face for face in FLOWERED}
    | {
        mark + toneless(PINYIN[CHARACTER[f]]): CHARACTER[f]
        for mark in ("su", "pi")
        for f in FLOWERED
    }
    | dict.fromkeys(("bie", "biegan", "lai", "laizi"), WILD)
)
_OTHER_MELD_WORDS: Final[dict[MeldKind, str]] = {
    "dui": "對 碰 碰牌 peng pong pung",
    "zhao": "开招 開招 明杠 明槓 minggang",
    "tong": "統 扎 紮 暗杠 暗槓 zha angang",
    "fan": "开泛 開泛 穿 chuan",
    "zhaofan": "赶踏 趕踏 赶塌 趕塌 ganta",
}
MELD_SIGNS: Final[dict[str, MeldKind]] = {
    word: kind
    for kind in MELD_SIZES
    for word in (kind, KIND_NAMES[kind], *_OTHER_MELD_WORDS[kind].split())
}
#: The numbers in which people say how many of a card there are.
COUNTS: Final = (
    {str(n): n for n in range(1, 10)}
    | {numeral: n for n, numeral in enumerate("一二三四五六七八九", 1)}
    | dict.fromkeys("两兩", 2)
)

# Characters that look or sound like a card's, as an input method might offer them.
_NEAR: Final = {
    "上": "尚卜止伤商",
    "大": "太犬天达打",
    "人": "入仁认任",
    "可": "何河克科",
    "知": "之智如只支",
    "礼": "李里理力札",
    "孔": "空恐扎",
    "乙": "以亿已依医",
    "己": "几记纪巴",
    "化": "花华话画",
    "千": "干于仟前钱",
    "土": "工吐图",
    "子": "字自了孑",
    "二": "贰貳儿",
    "三": "山散",
    "四": "肆西匹死",
    "五": "午无伍丑",
    "六": "陆陸留",
    "七": "匕期起",
    "八": "捌巴把",
    "九": "久丸酒",
    "十": "拾石时是0〇零",
    WILD: "桿杆鬼",
}


def nearest_card(token: str) -> str | None:
    """The card that was probably meant, if one looks or sounds like the token."""
    if token.isascii() and token.isalpha():
        close = difflib.get_close_matches(token, WORDS, n=1, cutoff=0.8)
        return WORDS[close[0]] if close else None
    if token[-1] in SIGNS:
        return SIGNS[token[-1]]
    return next((face for face, others in _NEAR.items() if token[-1] in others), None)
