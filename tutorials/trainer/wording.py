"""A drill's questions and verdicts as the learner gets them. No question names its answer."""

from collections.abc import Callable
from typing import Final, NotRequired

from typing_extensions import TypedDict

from schemas.cards import CHARACTER, FLOWERED, PINYIN, is_red
from schemas.messages import Message
from tutorials.faces.features import PORTRAITS
from tutorials.trainer.augmentation import depth, tilt
from tutorials.trainer.memory import Level
from tutorials.trainer.questions import Picture, Question, View

KINDS: Final = {
    "red": Message("Red ink"),
    "black": Message("Black ink"),
    "plain": Message("Plain card"),
    "flowered": Message("Flowered card"),
}
LEVEL_NAMES: Final[dict[Level, Message]] = {
    "new": Message("Not met yet"),
    "learning": Message("Still learning"),
    "known": Message("Known"),
    "mastered": Message("Mastered"),
}


class DrillCardLabel(TypedDict):
    """A face's name, with what a reader of no Chinese needs."""

    face: str
    pinyin: str
    meaning: Message


class DrillKindLabel(TypedDict):
    """Red, black, plain or flowered, in words."""

    text: Message


class DrillPicture(TypedDict):
    url: str
    description: Message
    """Of its shape, for a screen reader."""
    view: View
    depth: float
    """Its height over its width."""
    tilt: float
    """In degrees, for the page to turn it by."""


class DrillPictureOption(TypedDict):
    picture: DrillPicture


class DrillQuestion(TypedDict):
    """An answer to it is the index of one of its options."""

    prompt: Message
    name: DrillCardLabel | None
    """The card that is asked about, if its name is not the answer."""
    pictures: NotRequired[list[DrillPicture]]
    """One card, or a pile. Absent when the options are pictures, as is `at`."""
    at: NotRequired[int]
    """Which of the pictures is asked about."""
    options: list[DrillCardLabel | DrillKindLabel | DrillPictureOption]


def meaning(face: str) -> Message:
    plain = PORTRAITS[face].meaning
    return Message("{meaning} (flowered)", meaning=plain) if face in FLOWERED else plain


def card_label(face: str) -> DrillCardLabel:
    return {"face": face, "pinyin": PINYIN[face], "meaning": meaning(face)}


def present(question: Question, url_of: Callable[[Picture], str]) -> DrillQuestion:
    """The question without its answer."""
    pictures: list[DrillPicture] = [
        {
            "url": url_of(picture),
            "description": _description(picture),
            "view": picture.view,
            "depth": depth(picture),
            "tilt": tilt(picture),
        }
        for picture in question.pictures
    ]
    if question.asks == "find":
        return {
            "prompt": _prompt(question),
            "name": card_label(question.face),
            "options": [DrillPictureOption(picture=picture) for picture in pictures],
        }
    return {
        "prompt": _prompt(question),
        "name": card_label(question.face) if question.asks == "colour" else None,
        "pictures": pictures,
        "at": question.at,
        "options": [
            DrillKindLabel(text=KINDS[option]) if option in KINDS else card_label(option)
            for option in question.options
        ],
    }


def verdict(question: Question, chosen: str) -> Message:
    face = Message("{face} ({pinyin})", face=question.face, pinyin=PINYIN[question.face])
    if question.asks == "colour":
        if is_red(question.face):
            return Message("{face} is red, as are all of 上大人, 可知礼, 三, 五 and 七.", face=face)
        return Message("{face} is black. Only 上大人, 可知礼, 三, 五 and 七 are red.", face=face)
    if question.asks == "flower":
        if question.face in FLOWERED:
            return Message("This is {face}. Blue corners mean a flowered card.", face=face)
        return Message("This is {face}. Bare corners mean a plain card.", face=face)
    if chosen == question.face:
        return Message("This is {face}.", face=face)
    other = Message("{face} ({pinyin})", face=chosen, pinyin=PINYIN[chosen])
    if question.asks == "find":
        return Message("You picked {other}, not {face}.", face=face, other=other)
    return Message("This is {face}, not {other}.", face=face, other=other)


def mistaken_for(question: Question, chosen: str) -> str | None:
    """The card to show beside the one that was missed, where there is one."""
    if question.asks == "flower":
        return CHARACTER[question.face] if question.face in FLOWERED else f"花{question.face}"
    return None if question.asks == "colour" else chosen


def _prompt(question: Question) -> Message:
    if question.asks == "find":
        return Message("Find this card")
    if question.asks == "colour":
        return Message("The colour is hidden. Red or black?")
    if question.asks == "flower":
        return Message("Is it plain or flowered?")
    if len(question.pictures) > 1:
        return Message("What is card {n} of this pile?", n=question.at + 1)
    return Message("What is this card?")


def _description(picture: Picture) -> Message:
    portrait = PORTRAITS[picture.face]
    if picture.view == "grey":
        # The portrait would tell the colour.
        return Message("The card, with its colour taken out.")
    if picture.view == "turned":
        return Message("Upside down. The right way up, it is this: {shape}", shape=portrait.shape)
    return portrait.tip if picture.view == "tip" else portrait.shape
