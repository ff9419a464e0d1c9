"""Descriptions of each face: its meaning, shape, distinguishing features and look-alikes.

Only `meaning` may name the character. The rest is read aloud in drills, before the answer.
"""

from dataclasses import dataclass
from typing import Final

from schemas.cards import CHARACTER, FACES, FLOWERED, WILD, is_red
from schemas.messages import Joined, Language, Message
from tutorials.faces.style import ASPECT, MARGIN, UNIT, has_red_frame, tip_depth


@dataclass(frozen=True)
class Feature:
    """A circle to mark on a card, in fractions of the card's width from its top left."""

    x: float
    y: float
    r: float
    label: Message


@dataclass(frozen=True)
class Portrait:
    """A face's description. The first feature is the most distinctive, and lies in the tip.

    The tip is the top end of a card, which is all that shows in a pile.
    """

    meaning: Message
    shape: Message
    tip: Message
    features: tuple[Feature, ...]
    look_alikes: tuple[str, ...]
    #: What some makers print in a corner. Others do not, so no description relies on it.
    corner_mark: Message | None = None


#: The pairs that are hardest to tell apart by their tips, judged by shape and not by players.
CLOSEST_TIPS: Final = (
    ("孔", "化"),
    ("化", "土"),
    ("六", "十"),
    ("三", "五"),
    ("土", "孔"),
    ("子", "己"),
    ("大", "人"),
    ("上", "七"),
    ("乙", "八"),
)


def _at(x: float, y: float, r: float, label: Message) -> Feature:
    """A feature given in the coordinates of strokes.py."""
    return Feature(
        round(MARGIN + x * UNIT, 3), round(MARGIN + y * UNIT, 3), round(r * UNIT, 3), label
    )


def _in_the_middle(label: Message) -> Feature:
    return Feature(0.5, ASPECT / 2, 0.42, label)


_RED_FRAME = _at(1, 20, 10, Message("Red frame"))
_BLACK_FRAME = _at(1, 20, 10, Message("Black frame"))
_BLUE_CORNER = _at(92, 8, 15, Message("Blue corners"))
_BARE_CORNER = _at(92, 8, 15, Message("No blue in the corners"))
_BARE_MIDDLE = _in_the_middle(Message("Nothing in the middle"))

_PLAIN = {
    "上": Portrait(
        meaning=Message("above; highest"),
        shape=Message(
            "A thick red stem with a short arm raised to the right, standing on a slab whose ends"
            " flare."
        ),
        tip=Message("A wide red barb in the middle, with its left wing hanging low."),
        features=(
            _at(48, 15, 24, Message("Wide barb, low on the left")),
            _at(73, 41, 16, Message("Short raised arm")),
            _at(20, 91, 21, Message("Slab with flared ends")),
        ),
        look_alikes=tuple("七人"),
    ),
    "大": Portrait(
        meaning=Message("big; great"),
        shape=Message(
            "A red stem through a high, horned bar. It parts into a needle on the left and a broad"
            " foot on the right."
        ),
        tip=Message("A red stem cut on the slant, highest at the right."),
        features=(
            _at(49, 13, 21, Message("Top cut on the slant")),
            _at(78, 45, 19, Message("High, horned bar")),
        ),
        look_alikes=tuple("人七"),
        corner_mark=Message("a black ring"),
    ),
    "人": Portrait(
        meaning=Message("person"),
        shape=Message(
            "One red stem that parts into a needle on the left and a broad foot on the right. No"
            " bar crosses it."
        ),
        tip=Message("A red stem with a rounded, slightly swollen top."),
        features=(
            _at(49, 13, 20, Message("Rounded top, with no corners")),
            _at(50, 52, 20, Message("No bar crosses the stem")),
        ),
        look_alikes=tuple("大七上"),
    ),
    "可": Portrait(
        meaning=Message("can; may"),
        shape=Message(
            "A red roof that runs into a wall on the right, which ends in a point. A box under the"
            " roof touches the wall."
        ),
        tip=Message("A red bar from side to side, with a peak at its right end."),
        features=(
            _at(76, 17, 20, Message("Full-width bar, peaked at the right")),
            _at(30, 71, 23, Message("Box at the left")),
        ),
        look_alikes=tuple("知五"),
    ),
    "知": Portrait(
        meaning=Message("to know"),
        shape=Message(
            "Red, in two storeys: a small Z and a bar above, and under them a post beside a box."
        ),
        tip=Message("A thin, flat red bar that folds back to the left at its round end."),
        features=(
            _at(56, 13, 22, Message("Flat bar with a round fold")),
            _at(65, 82, 28, Message("Box at the right, beside a post")),
        ),
        look_alikes=tuple("五可三"),
        corner_mark=Message("two black ticks"),
    ),
    "礼": Portrait(
        meaning=Message("rites; good manners"),
        shape=Message(
            "A leaning red window. Its left leg forks at the foot, and its right leg swells into a"
            " heavy hook."
        ),
        tip=Message("Two red ears joined by a rung, the right one higher."),
        features=(
            _at(55, 15, 27, Message("Two ears, the right one higher")),
            _at(49, 36, 16, Message("Small window")),
            _at(27, 84, 21, Message("Forked foot")),
        ),
        look_alikes=tuple("五可"),
    ),
    "孔": Portrait(
        meaning=Message("a hole; the surname of Confucius"),
        shape=Message(
            "A black stem that ends in a hook, with four thin ribs curving up to its left."
        ),
        tip=Message(
            "A small black barb to the right of the middle, with the start of a rib on its left."
        ),
        features=(
            _at(54, 12, 20, Message("Small barb, right of centre")),
            _at(27, 27, 15, Message("First rib")),
            _at(30, 70, 25, Message("A row of ribs")),
        ),
        look_alikes=tuple("化土十"),
    ),
    "乙": Portrait(
        meaning=Message("second in a series; in this game, the number one"),
        shape=Message(
            "Black in a red frame: a short bar, a slanted neck, and a huge belly that slopes down"
            " to the right."
        ),
        tip=Message(
            "A short black bar with a sharp peak, and a neck running down to the left, in a red"
            " frame."
        ),
        features=(
            _at(52, 16, 23, Message("Peaked bar, neck to the left")),
            _RED_FRAME,
            _at(54, 88, 27, Message("Huge, sloping belly")),
        ),
        look_alikes=tuple("八己"),
    ),
    "己": Portrait(
        meaning=Message("oneself"),
        shape=Message(
            "A square black S in a red frame, with narrow openings, a slab for a base and a needle"
            " for a hook."
        ),
        tip=Message(
            "A black bar with a rounded shoulder that turns straight down, in a red frame."
        ),
        features=(
            _at(60, 17, 21, Message("Round shoulder, turning straight down")),
            _at(99, 20, 10, _RED_FRAME.label),
            _at(28, 64, 23, Message("Square turns")),
        ),
        look_alikes=tuple("子乙二"),
        corner_mark=Message("a red drop"),
    ),
    "化": Portrait(
        meaning=Message("to change; to teach"),
        shape=Message(
            "A tall black stem that ends in a hook and is crossed by a thin arm. A slight figure"
            " hangs low at its left."
        ),
        tip=Message("A narrow, steeply slanted black barb on a thin stem."),
        features=(
            _at(48, 14, 20, Message("Narrow, steep barb")),
            _at(72, 45, 14, Message("Thin arm")),
            _at(21, 70, 23, Message("Slight figure, low on the left")),
        ),
        look_alikes=tuple("孔土十"),
        corner_mark=Message("a red knot"),
    ),
    "千": Portrait(
        meaning=Message("a thousand"),
        shape=Message(
            "Tall and black: a cap that sweeps to the left, a horned bar, and a long, thin tail"
            " that curves left."
        ),
        tip=Message("A wide black cap that sweeps down to a point on the left."),
        features=(
            _at(36, 23, 26, Message("Cap sweeping to the left")),
            _at(42, 126, 24, Message("Long, thin tail")),
        ),
        look_alikes=tuple("十土"),
    ),
    "土": Portrait(
        meaning=Message("earth; soil"),
        shape=Message(
            "A black stem with a barbed head, through a short bar and standing on a slab."
        ),
        tip=Message("A broad black barb on a thick stem, with its left wing hanging low."),
        features=(
            _at(52, 15, 24, Message("Broad barb, hanging low on the left")),
            _at(54, 92, 26, Message("Stands on a slab")),
        ),
        look_alikes=tuple("化孔六千"),
    ),
    "子": Portrait(
        meaning=Message("child; master"),
        shape=Message(
            "Narrow and black: a zigzag, then a long bar, then a hook that swings to the left."
        ),
        tip=Message("A black bar that dips, then rises to a lump at the right and folds back."),
        features=(
            _at(66, 15, 20, Message("Lump at the right, folding back")),
            _at(50, 42, 19, Message("An extra zigzag")),
            _at(42, 96, 21, Message("Hook to the left")),
        ),
        look_alikes=tuple("己二"),
    ),
    "二": Portrait(
        meaning=Message("the number two"),
        shape=Message("Two long, level black slabs, pointed at the left and round at the right."),
        tip=Message("One smooth black slab, pointed at the left and round at the right."),
        features=(
            _at(62, 18, 27, Message("Smooth slab, joined to nothing")),
            _at(26, 72, 22, Message("Pointed left end")),
        ),
        look_alikes=tuple("四子己"),
    ),
    "三": Portrait(
        meaning=Message("the number three"),
        shape=Message(
            "Two short red bars with notched ends, over a long, arched one. None touches another."
        ),
        tip=Message("A short red bar with notched ends, and nothing joined to it below."),
        features=(
            _at(50, 18, 27, Message("Short bar, joined to nothing")),
            _at(76, 82, 21, Message("Long, arched bar")),
        ),
        look_alikes=tuple("五知"),
    ),
    "四": Portrait(
        meaning=Message("the number four"),
        shape=Message(
            "A thick black box with hollow sides and swollen corners, cut by three narrow slots."
        ),
        tip=Message("A black slab from side to side, with a swollen corner at each end."),
        features=(
            _at(20, 18, 19, Message("Full-width slab, square at both ends")),
            _at(48, 50, 27, Message("Three narrow slots")),
        ),
        look_alikes=tuple("二"),
    ),
    "五": Portrait(
        meaning=Message("the number five"),
        shape=Message(
            "A red ladder that leans to the right, with one opening in it, on an arched base."
        ),
        tip=Message(
            "A short red bar with a peak, joined to a stroke that slants down to the left."
        ),
        features=(
            _at(55, 19, 22, Message("Peaked bar, joined to a slant")),
            _at(52, 63, 17, Message("Opening in the ladder")),
        ),
        look_alikes=tuple("三知"),
    ),
    "六": Portrait(
        meaning=Message("the number six"),
        shape=Message(
            "Black in a red frame: a short, thick stem on a heavy bar, with a wedge and a round"
            " drop under it."
        ),
        tip=Message("A broad, flat black barb, in a red frame."),
        features=(
            _at(46, 13, 24, Message("Broad, flat barb")),
            _RED_FRAME,
            _at(56, 88, 29, Message("Two dots underneath")),
        ),
        look_alikes=tuple("十土"),
        corner_mark=Message("a red ring"),
    ),
    "七": Portrait(
        meaning=Message("the number seven"),
        shape=Message(
            "A thick red stem that runs into a hook, crossed by a needle that rises to the right."
        ),
        tip=Message("A small red barb that leans to the right, on a stem left of the middle."),
        features=(
            _at(45, 14, 21, Message("Small barb, leaning right")),
            _at(68, 43, 19, Message("Rising needle")),
        ),
        look_alikes=tuple("上人大"),
    ),
    "八": Portrait(
        meaning=Message("the number eight"),
        shape=Message(
            "Two black legs, nearly upright, in a black frame. The left stands apart; the right"
            " has a cap and a flared foot."
        ),
        tip=Message(
            "A short black bar with a peak, and a leg running straight down, in a black frame."
        ),
        features=(
            _at(57, 16, 23, Message("Peaked bar, leg straight down")),
            _BLACK_FRAME,
            _at(22, 74, 23, Message("Left leg stands apart")),
        ),
        look_alikes=tuple("乙子"),
    ),
    "九": Portrait(
        meaning=Message("the number nine"),
        shape=Message(
            "A high black bar on two legs. The left thins to a needle, and the right swells into a"
            " hook."
        ),
        tip=Message("A small black head, with a shoulder lower down on its right."),
        features=(
            _at(43, 12, 18, Message("Small head, left of centre")),
            _at(76, 27, 15, Message("Shoulder at the right")),
            _at(25, 78, 17, Message("Needle leg")),
        ),
        look_alikes=tuple("六孔"),
    ),
    "十": Portrait(
        meaning=Message("the number ten"),
        shape=Message(
            "Tall and black: a barbed head with no cap, a high bar, and a long, thin tail that"
            " curves left."
        ),
        tip=Message("A stout black barb with short wings, in a black frame."),
        features=(
            _at(49, 14, 22, Message("Stout barb with short wings")),
            _at(44, 126, 24, Message("Long, thin tail")),
        ),
        look_alikes=tuple("六千化孔"),
        corner_mark=Message("a red tick"),
    ),
}

_PLANTS = {
    "花乙": Message("An orchid in a pot"),
    "花三": Message("A branch of plum blossom"),
    "花五": Message("A peony in full bloom"),
    "花七": Message("A lotus above the water"),
    "花九": Message("A spray of chrysanthemum"),
}

_WILD = Portrait(
    meaning=Message("the wild card"),
    shape=Message(
        "A blue rosette at each end, and a row of red characters lying on their sides between them."
    ),
    tip=Message("The petals of a blue rosette, and no character."),
    features=(
        _at(50, 22, 28, Message("Blue rosette")),
        _in_the_middle(Message("Characters on their sides")),
    ),
    look_alikes=("花七", "花五", "花三"),
)


def _flowered(face: str) -> Portrait:
    plain, plant = _PLAIN[CHARACTER[face]], _PLANTS[face]
    corners = Message("The frame's corners are blue.")
    middle = Message("{plant} fills the middle.", plant=plant)
    return Portrait(
        meaning=plain.meaning,
        shape=Joined((plain.shape, corners, middle), "sentences"),
        tip=Joined((plain.tip, corners), "sentences"),
        features=(_BLUE_CORNER, plain.features[0], _in_the_middle(plant)),
        look_alikes=(CHARACTER[face], *plain.look_alikes),
    )


#: Every face, in the order of `FACES`.
PORTRAITS: Final = _PLAIN | {face: _flowered(face) for face in FLOWERED} | {WILD: _WILD}


def needs_gloss(face: str, lang: Language) -> bool:
    """Whether a face's meaning tells a reader more than its name does."""
    return lang != "zh" or CHARACTER[face] in ("乙", WILD)


def differences(
    face: str, other: str, *, shown: float | None = None
) -> tuple[tuple[Feature, ...], tuple[Feature, ...]]:
    """Up to three features to mark on `face`, and on `other`, that tell the two apart.

    With `shown`, only those within that share of the character's height. At 0.25 or more, two
    different faces always have at least one each.
    """
    for card in (face, other):
        if card not in FACES:
            raise ValueError(f"{card!r} is not a card; the faces are {' '.join(FACES)}")
    return _features_not_shared(face, other, shown), _features_not_shared(other, face, shown)


def _features_not_shared(face: str, other: str, shown: float | None) -> tuple[Feature, ...]:
    shared = {feature.label for feature in _candidates(other, face)}
    if has_red_frame(face) == has_red_frame(other):
        shared |= {_RED_FRAME.label, _BLACK_FRAME.label}
    depth = ASPECT if shown is None else tip_depth(face, shown)
    found = [f for f in _candidates(face, other) if f.label not in shared and f.y <= depth]
    return tuple(found[:3])


def _candidates(face: str, other: str) -> tuple[Feature, ...]:
    if face == WILD:
        return _WILD.features
    own = _PLAIN[CHARACTER[face]].features
    if face in FLOWERED:
        return (_BLUE_CORNER, *own, _in_the_middle(_PLANTS[face]))
    if other in FLOWERED and CHARACTER[other] == face:
        return (_BARE_CORNER, *own, _BARE_MIDDLE)
    if has_red_frame(other) and not is_red(other) and not has_red_frame(face):
        return tuple(dict.fromkeys((_BLACK_FRAME, *own)))
    return own
