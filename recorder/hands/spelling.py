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
    | {mark + written: face for mark in "素皮" for written, face in _PLAIN.items()}
    | {f"花{written}": face for written, face in _FLOWERABLE.items()}
    | {f"{written}h": face for written, face in _FLOWERABLE.items() if written.isdigit()}
    | {written: f"花{character}" for written, character in _CAPITALS.items()}
    | {first + second: WILD for first in "别別" for second in ("", *"杠槓桿杆")}
    | dict.fromkeys("赖賴", WILD)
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
    | dict.fromkeys(("bie", "biegan", "lai"), WILD)
)
MELD_SIGNS: Final[dict[str, MeldKind]] = {KIND_NAMES[kind]: kind for kind in MELD_SIZES} | {
    "對": "dui",
    "統": "tong",
}

# Characters that look or sound like a card's, as an input method might offer them.
_NEAR: Final = {
    "上": "尚下卜止伤商",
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
    "土": "王工吐图",
    "子": "字自了孑",
    "二": "贰貳两儿",
    "三": "山散",
    "四": "肆西匹死",
    "五": "午无伍丑",
    "六": "陆陸留",
    "七": "匕期起",
    "八": "捌巴把",
    "九": "久丸酒",
    "十": "拾石时是0〇零",
    WILD: "杠槓桿癞鬼",
}


def nearest_card(token: str) -> str:
    """The card that was most likely meant."""
    if token.isascii() and token.isalpha():
        return WORDS[difflib.get_close_matches(token, WORDS, n=1, cutoff=0)[0]]
    for part in (token[-1], token[0]):
        if part in SIGNS:
            return SIGNS[part]
        for face, others in _NEAR.items():
            if part in others:
                return face
    # Unicode orders Chinese characters by radical, so a near code is a near shape.
    return min(CHARACTERS, key=lambda character: abs(ord(character) - ord(token[-1])))
