"""Each kind of step on paper, from what it shows a learner on a screen."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, Final

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from recorder.bots.players import NEIGHBOURS, display_names
from recorder.game.replay import states
from recorder.game.state import SEATS, next_seat
from recorder.game.view import View, seen_events, view
from recorder.wording.event_text import tell
from schemas.cards import PINYIN, sort_cards
from schemas.messages import Message
from tutorials.faces import ASPECT
from tutorials.faces.features import PORTRAITS
from tutorials.faces.style import tip_depth
from tutorials.grading.layout import as_held
from tutorials.paper.document import MEASURE, Press
from tutorials.paper.figures import (
    HEAD,
    Cards,
    answer_line,
    hand_figure,
    moves_figure,
    score_figure,
    seat_figure,
    table,
)
from tutorials.paper.prose import prose
from tutorials.paper.typesetting import BODY, SMALL, Box, Lines, Run, lead_in, words

Shown = Mapping[str, Any]
Story = Iterator[Flowable]

# The same for every face, or the height of a tip would give its card away.
_TIP: Final = tip_depth("上", 0.35)
_CARD: Final = 12 * mm


def letter(place: int) -> str:
    """A to Z, then AA."""
    return chr(ord("A") + place % 26) * (place // 26 + 1)


def _hand(press: Press, shown: Shown) -> Story:
    if shown.get("piles") or shown.get("melds"):
        melds = [(meld["name"], meld["cards"]) for meld in shown["melds"]]
        yield hand_figure(press, shown["piles"], melds)


def _secret(press: Press, shown: Shown, place: int, label: str = "") -> Cards:
    size, show = (16 * mm, _TIP) if shown["tip"] else (_CARD, ASPECT)
    return Cards(press, [shown["secret"][place]], size, show, label=label, gap=6 * mm)


def _text(press: Press, shown: Shown) -> Story:
    for face in shown["cards"]:
        name = Run(f"{face} {PINYIN[face]}\n", True)
        about = Lines([name, Run(press.say(PORTRAITS[face].shape))], BODY._replace(size=9.5))
        figure = Lines([Cards(press, [face], _CARD, HEAD * 1.2)], BODY._replace(after=0))
        yield table([[figure, about]], [18 * mm, MEASURE - 18 * mm], padding=0)
    yield from score_figure(press, shown["score"]) if "score" in shown else _hand(press, shown)


def _name_card(press: Press, shown: Shown) -> Story:
    yield Lines([_secret(press, shown, 0), *map(Box, shown["names"])])


def _find_card(press: Press, shown: Shown) -> Story:
    yield words(
        press, Message("On paper, circle the letter over {card}.", card=shown["card"]), SMALL
    )
    places = range(len(shown["secret"]))
    yield Lines((_secret(press, shown, n, letter(n)) for n in places), hanging=True)


def _choice(press: Press, shown: Shown) -> Story:
    yield from _hand(press, shown)
    if shown["several"]:
        yield words(press, Message("Tick every right option."), SMALL)
    for place, option in enumerate(shown["options"]):
        yield from prose(press, press.say(option), lead=Box(f"{letter(place)}.", gap=4))


def _loose_cards(press: Press, shown: Shown) -> Story:
    yield Lines(Cards(press, [card], 9.5 * mm, gap=3 * mm) for card in shown["cards"])
    yield from _hand(press, shown)


def _pick_group(press: Press, shown: Shown) -> Story:
    yield words(press, Message("On paper, circle {n} cards.", n=shown["size"]), SMALL)
    yield from _loose_cards(press, shown)


def _arrange(press: Press, shown: Shown) -> Story:
    yield from _loose_cards(press, shown)
    yield words(press, Message("On paper, write out the groups."), SMALL)
    yield from (answer_line() for _ in range(1 + len(shown["cards"]) // 14))


def _count_hu(press: Press, shown: Shown) -> Story:
    yield from _hand(press, shown)
    if shown["main_jing"]:
        yield words(press, Message("Take {jing} as the 主精.", jing=shown["main_jing"]))
    if shown["on_discard"]:
        yield words(press, Message("The {card} came from a discard.", card=shown["on_discard"]))
    unit = Message("Points") if shown["ask"] == "points" else "胡"
    yield words(press, f"__________ {press.say(unit)}", BODY._replace(before=10))


def _main_jing(press: Press, shown: Shown) -> Story:
    yield from _hand(press, shown)
    yield Lines(map(Box, shown["names"]))


def _position(press: Press, seen: View) -> Story:
    for steps, name in enumerate(NEIGHBOURS):
        yield seat_figure(press, seen, next_seat(seen.seat or 0, steps), name)
    yield words(press, Message("{n} cards are left in the wall.", n=seen.wall_count), SMALL)


def _move(press: Press, shown: Shown) -> Story:
    seen = shown["view"]
    if shown["whole"]:
        yield from _position(press, seen)
    else:
        yield from _hand(press, as_held(seen.hand, seen.rules))
        earlier = Counter(seen.seen) - Counter([seen.offered])
        thrown = [Cards(press, [card], 6 * mm, gap=0) for card in sort_cards(earlier.elements())]
        if thrown:
            yield Lines([lead_in(press, Message("Thrown out:")), *thrown], SMALL)
    if seen.offered:
        yield from prose(press, press.say(Message("Just discarded: [[{card}]]", card=seen.offered)))
    others = (each["name"] for each in shown["moves"] if each["move"]["type"] != "discard")
    boxes = [Box(press.say(name)) for name in others]
    if len(boxes) < len(shown["moves"]):
        boxes.append(Box(press.say(Message("Discard ________"))))
    yield Lines(boxes, BODY._replace(before=8))


def _play(press: Press, shown: Shown) -> Story:
    yield words(press, shown["goal"])
    yield from _position(press, shown["view"])
    yield words(press, Message("On paper, write down your plan for this hand."), SMALL)
    yield answer_line()


def _walk(press: Press, shown: Shown) -> Story:
    """The table at its first and last events, and between them each move and caption."""
    record, first, last = shown["record"], shown["start"], shown["end"]
    names, seats = (
        display_names(record.players),
        SEATS if shown["seat"] is None else [shown["seat"]],
    )
    seen = seen_events(record.events[: last + 1], seats)
    told: list[tuple[int, Message]] = []
    for n, state in islice(enumerate(states(record)), first, last + 1):
        if event := seen[n]:
            told.append((n, tell(event, names)))
        if n in (first, last) or n in shown["captions"]:
            yield from moves_figure(press, told)
            told = []
        for seat in SEATS if n in (first, last) else ():
            eyes = seat if seat in seats else shown["seat"]
            yield seat_figure(press, view(state, eyes), seat, names[seat])
        if n in shown["captions"]:
            yield from prose(press, press.say(shown["captions"][n]))


EXERCISES: Final[dict[str, Callable[[Press, Shown], Story]]] = {
    "text": _text,
    "name_card": _name_card,
    "find_card": _find_card,
    "choice": _choice,
    "pick_group": _pick_group,
    "arrange": _arrange,
    "count_hu": _count_hu,
    "main_jing": _main_jing,
    "move": _move,
    "walk": _walk,
    "play": _play,
}
