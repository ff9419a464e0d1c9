"""Descriptions of each face: its meaning, shape, distinguishing features and look-alikes.

Only `meaning` may name the character. The rest is read aloud in drills, before the answer.
"""

from dataclasses import dataclass
from typing import Final

from schemas.cards import CHARACTER, FACES, FLOWERED, WILD
from schemas.messages import Joined, Message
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


#: The pairs that are hardest to tell apart by their tips, judged by shape and not by players.
CLOSEST_TIPS: Final = (
    ("六", "十"),
    ("乙", "己"),
    ("三", "五"),
    ("子", "二"),
    ("化", "十"),
    ("孔", "化"),
    ("大", "人"),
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
            "A red anchor. A thumb sticks up from the right of its shank, and its thick foot "
            "curves into two horns."
        ),
        tip=Message("A wide red arrowhead, close to the middle."),
        features=(
            _at(46, 15, 24, Message("Wide spearhead")),
            _at(78, 48, 17, Message("Raised thumb")),
            _at(14, 86, 22, Message("Anchor's horn")),
        ),
        look_alikes=tuple("七人"),
    ),
    "大": Portrait(
        meaning=Message("big; great"),
        shape=Message(
            "A red figure with horned arms spread wide. Its left leg thins to a point and its "
            "right foot spreads out. A black ring sits at the top right."
        ),
        tip=Message("A red post sliced off at an angle, with a black ring to its right."),
        features=(
            _at(82, 14, 15, Message("Black ring")),
            _at(47, 11, 17, Message("Top sliced at an angle")),
            _at(13, 44, 19, Message("Horned arms")),
        ),
        look_alikes=tuple("人"),
    ),
    "人": Portrait(
        meaning=Message("person"),
        shape=Message("Two red legs that part below a ball, with no arms."),
        tip=Message("A red ball, alone in the middle."),
        features=(
            _at(50, 16, 20, Message("Round head")),
            _at(50, 50, 21, Message("Legs part, with no arms")),
        ),
        look_alikes=tuple("大七上"),
    ),
    "可": Portrait(
        meaning=Message("can; may"),
        shape=Message(
            "A red roof that turns down the right side and curls in to meet a small box. A "
            "short bar floats above the box."
        ),
        tip=Message("A red bar from side to side, rising to a point at its right end."),
        features=(
            _at(83, 13, 17, Message("Long roof, peaked at the right")),
            _at(62, 96, 19, Message("Wall curls in to the box")),
        ),
        look_alikes=tuple("知三"),
    ),
    "知": Portrait(
        meaning=Message("to know"),
        shape=Message(
            "Red, in two storeys: a Z lies on top, and under it a post stands beside a box. Two"
            " black ticks sit at the top right."
        ),
        tip=Message(
            "A level red bar pressed against the frame, with two black ticks to its right."
        ),
        features=(
            _at(84, 14, 16, Message("Two black ticks")),
            _at(36, 11, 19, Message("Level top bar")),
            _at(67, 82, 28, Message("Box beside a post")),
        ),
        look_alikes=tuple("五可"),
    ),
    "礼": Portrait(
        meaning=Message("rites; good manners"),
        shape=Message(
            "A red window with two ears. Its left leg splits at the foot, and its right leg "
            "swells into an upturned hook."
        ),
        tip=Message("Two red ears, with a rung between them."),
        features=(
            _at(44, 17, 29, Message("Pair of ears")),
            _at(44, 40, 14, Message("Small window")),
            _at(21, 95, 20, Message("Split foot")),
        ),
        look_alikes=tuple("五"),
    ),
    "孔": Portrait(
        meaning=Message("a hole; the surname of Confucius"),
        shape=Message("A black stem with a hooked foot, and four ribs fanning out to its left."),
        tip=Message(
            "A small black arrowhead to the right of the middle, with the start of a rib on its"
            " left."
        ),
        features=(
            _at(61, 11, 17, Message("Small spearhead, off to the right")),
            _at(22, 25, 15, Message("First rib")),
            _at(27, 70, 28, Message("Fan of ribs")),
        ),
        look_alikes=tuple("土化十"),
    ),
    "乙": Portrait(
        meaning=Message("second in a series; in this game, the number one"),
        shape=Message(
            "A black swan in a red frame: a small head, a slender neck and a very full body "
            "with its tail up."
        ),
        tip=Message("A short black bar with a peak, inside a red frame."),
        features=(
            _RED_FRAME,
            _at(58, 13, 19, Message("Short bar with a peak")),
            _at(48, 88, 27, Message("Swan's full body")),
        ),
        look_alikes=tuple("八己"),
    ),
    "己": Portrait(
        meaning=Message("oneself"),
        shape=Message(
            "A black path that winds in right angles down to a thick, hooked base. The frame is"
            " red, and so is a drop at the top left."
        ),
        tip=Message("A black bar with round ends, and a red drop to its left."),
        features=(
            _at(13, 16, 15, Message("Red drop")),
            _at(42, 11, 15, Message("Round-ended bar")),
            _at(20, 66, 24, Message("Square turns")),
        ),
        look_alikes=tuple("乙子"),
    ),
    "化": Portrait(
        meaning=Message("to change; to teach"),
        shape=Message(
            "A tall black hook with an arm raised to the right, and a slight figure crouching "
            "at its left. A red knot sits at the top right."
        ),
        tip=Message("A tilted black arrowhead, with a red knot of three loops to its right."),
        features=(
            _at(84, 15, 15, Message("Red knot")),
            _at(53, 14, 18, Message("Tilted spearhead")),
            _at(21, 76, 23, Message("Slight figure, low on the left")),
        ),
        look_alikes=tuple("孔十土"),
    ),
    "千": Portrait(
        meaning=Message("a thousand"),
        shape=Message(
            "A tall black sabre that curves to the left, under a horned guard and a sweeping cap."
        ),
        tip=Message("A broad black cap, thick at the right and thinning to a point at the left."),
        features=(
            _at(52, 19, 29, Message("Cap swept to the left")),
            _at(42, 130, 26, Message("Curved blade")),
        ),
        look_alikes=tuple("土十"),
    ),
    "土": Portrait(
        meaning=Message("earth; soil"),
        shape=Message(
            "A black spear standing upright through two plump bars, of which the lower is longer."
        ),
        tip=Message("A black arrowhead in the very middle, with nothing beside it."),
        features=(
            _at(50, 14, 21, Message("Centred spearhead, no corner mark")),
            _at(22, 76, 30, Message("Two plump bars")),
        ),
        look_alikes=tuple("孔千六十"),
    ),
    "子": Portrait(
        meaning=Message("child; master"),
        shape=Message(
            "A black zigzag above a horned bar, and below it a hook that swings to the left."
        ),
        tip=Message("A black bar that sags in the middle and ends in a lump on the right."),
        features=(
            _at(74, 13, 19, Message("Sagging bar ends in a lump")),
            _at(50, 39, 21, Message("Extra zigzag")),
            _at(38, 96, 21, Message("Hook to the left")),
        ),
        look_alikes=tuple("二己"),
    ),
    "二": Portrait(
        meaning=Message("the number two"),
        shape=Message(
            "A pair of plump black tadpoles, one above the other, with their tails to the left."
        ),
        tip=Message("One smooth black mass, round at the right and pointed at the left."),
        features=(
            _at(64, 19, 27, Message("Smooth and unbroken")),
            _at(28, 88, 25, Message("Tadpole's tail")),
        ),
        look_alikes=tuple("子四"),
    ),
    "三": Portrait(
        meaning=Message("the number three"),
        shape=Message("A pair of red bow ties above a double-headed arrow. None touches another."),
        tip=Message("A red bow tie, with nothing joined to it below."),
        features=(
            _at(50, 20, 22, Message("Bow tie, joined to nothing")),
            _at(15, 91, 20, Message("Arrow end")),
        ),
        look_alikes=tuple("五"),
    ),
    "四": Portrait(
        meaning=Message("the number four"),
        shape=Message("A plump black box that fills the frame, cut by three upright slots."),
        tip=Message("A black lid from side to side, with three slots opening under it."),
        features=(
            _at(50, 22, 19, Message("Slots under a lid")),
            _at(15, 92, 20, Message("Closed all round")),
        ),
        look_alikes=tuple("二"),
    ),
    "五": Portrait(
        meaning=Message("the number five"),
        shape=Message(
            "A red ladder that leans to the right, with one opening in it, standing on an arch."
        ),
        tip=Message("A short red bar, with a slanting stroke running down from it."),
        features=(
            _at(49, 20, 20, Message("Bar joined to a slant")),
            _at(55, 66, 17, Message("Opening in the ladder")),
            _at(50, 98, 17, Message("Arched foot")),
        ),
        look_alikes=tuple("三知"),
    ),
    "六": Portrait(
        meaning=Message("the number six"),
        shape=Message(
            "A black spearhead on a bowed bar, with two drops hanging under it. The frame is "
            "red, and so is a ring at the top right."
        ),
        tip=Message("A black arrowhead, with a red ring to its right."),
        features=(
            _at(83, 14, 15, Message("Red ring")),
            _at(49, 14, 18, Message("Sharp spearhead")),
            _at(27, 91, 22, Message("Hanging drops")),
        ),
        look_alikes=tuple("十土"),
    ),
    "七": Portrait(
        meaning=Message("the number seven"),
        shape=Message(
            "A red stem that swells into a hook, crossed by a spike that climbs to the right."
        ),
        tip=Message("A blunt red stump that leans, to the left of the middle."),
        features=(
            _at(34, 13, 19, Message("Blunt head, off to the left")),
            _at(74, 39, 21, Message("Climbing spike")),
        ),
        look_alikes=tuple("上人"),
    ),
    "八": Portrait(
        meaning=Message("the number eight"),
        shape=Message(
            "Two black pieces in a black frame: a loose thorn on the left, and on the right a "
            "flared leg wearing a cap."
        ),
        tip=Message("A short black bar with a peak, inside a black frame."),
        features=(
            _BLACK_FRAME,
            _at(58, 13, 19, Message("Short bar with a peak")),
            _at(24, 72, 25, Message("Loose thorn")),
        ),
        look_alikes=tuple("乙"),
    ),
    "九": Portrait(
        meaning=Message("the number nine"),
        shape=Message(
            "A black bar on two legs. The left leg thins to a point, and the right swells into "
            "an upturned hook."
        ),
        tip=Message(
            "A small black head on the left, and the point of a shoulder lower down on the right."
        ),
        features=(
            _at(34, 11, 15, Message("Small head on the left")),
            _at(69, 26, 15, Message("Pointed shoulder")),
            _at(18, 92, 20, Message("Needle leg")),
        ),
        look_alikes=tuple("土六"),
    ),
    "十": Portrait(
        meaning=Message("the number ten"),
        shape=Message(
            "A tall black dagger that points straight down. A red tick sits at the top right."
        ),
        tip=Message("A blunt black pommel, with a red tick to its right."),
        features=(
            _at(84, 16, 15, Message("Red tick")),
            _at(50, 14, 20, Message("Blunt pommel")),
            _at(50, 126, 27, Message("Straight blade")),
        ),
        look_alikes=tuple("六千化"),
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
    return own
