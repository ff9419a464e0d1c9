"""How each kind of lesson step is printed, from the data that `Task.present` gives a learner."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, Final

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from recorder.bots.players import display_names
from recorder.game.replay import states
from recorder.game.view import View, seen_events, view
from recorder.wording.event_text import tell
from schemas.cards import PINYIN, sort_cards
from schemas.messages import Message
from tutorials.faces import ASPECT
from tutorials.faces.features import PORTRAITS
from tutorials.faces.style import tip_depth
from tutorials.grading.layout import as_held
from tutorials.grading.positions import neighbours
from tutorials.paper.document import TEXT_WIDTH, PdfContext
from tutorials.paper.figures import (
    CHARACTER_DEPTH,
    Cards,
    answer_line,
    hand_figure,
    moves_figure,
    score_figure,
    seat_figure,
    table,
)
from tutorials.paper.markdown import markdown_blocks
from tutorials.paper.typesetting import BODY, SMALL, Box, Lines, Run, lead_in, paragraph

PresentedStep = Mapping[str, Any]
Story = Iterator[Flowable]

# The same for every face, or the height of a tip would give its card away.
_TIP: Final = tip_depth("上", 0.35)
_CARD: Final = 12 * mm


def letter(place: int) -> str:
    """The label of an option by its index: A to Z, then AA, BB and so on."""
    return chr(ord("A") + place % 26) * (place // 26 + 1)


def _hand(pdf: PdfContext, shown: PresentedStep) -> Story:
    if shown.get("piles") or shown.get("melds"):
        melds = [(meld["name"], meld["cards"]) for meld in shown["melds"]]
        yield hand_figure(pdf, shown["piles"], melds)


def _laid_again(pdf: PdfContext, shown: PresentedStep) -> Story:
    if shown["laid_again"]:
        yield paragraph(
            pdf, Message("The face-down melds have already been laid again (换统)."), SMALL
        )


def _unnamed_card(pdf: PdfContext, shown: PresentedStep, place: int, label: str = "") -> Cards:
    size, depth = (16 * mm, _TIP) if shown["tip"] else (_CARD, ASPECT)
    return Cards(pdf, [shown["secret"][place]], size, depth, label=label, gap=6 * mm)


def _text(pdf: PdfContext, shown: PresentedStep) -> Story:
    for face in shown["cards"]:
        name = Run(f"{face} {PINYIN[face]}\n", True)
        about = Lines([name, Run(pdf.say(PORTRAITS[face].shape))], BODY._replace(size=9.5))
        figure = Lines([Cards(pdf, [face], _CARD, CHARACTER_DEPTH * 1.2)], BODY._replace(after=0))
        yield table([[figure, about]], [18 * mm, TEXT_WIDTH - 18 * mm], padding=0)
    yield from score_figure(pdf, shown["score"]) if "score" in shown else _hand(pdf, shown)


def _name_card(pdf: PdfContext, shown: PresentedStep) -> Story:
    yield Lines([_unnamed_card(pdf, shown, 0), *map(Box, shown["names"])])


def _find_card(pdf: PdfContext, shown: PresentedStep) -> Story:
    yield paragraph(
        pdf, Message("On paper, circle the letter over {card}.", card=shown["card"]), SMALL
    )
    places = range(len(shown["secret"]))
    yield Lines((_unnamed_card(pdf, shown, n, letter(n)) for n in places), top_aligned=True)


def _choice(pdf: PdfContext, shown: PresentedStep) -> Story:
    yield from _hand(pdf, shown)
    if shown["several"]:
        yield paragraph(pdf, Message("Tick every right option."), SMALL)
    for place, option in enumerate(shown["options"]):
        yield from markdown_blocks(pdf, pdf.say(option), lead=Box(f"{letter(place)}.", gap=4))


def _loose_cards(pdf: PdfContext, shown: PresentedStep) -> Story:
    yield Lines(Cards(pdf, [card], 9.5 * mm, gap=3 * mm) for card in shown["cards"])
    yield from _hand(pdf, shown)


def _pick_group(pdf: PdfContext, shown: PresentedStep) -> Story:
    yield paragraph(pdf, Message("On paper, circle {n} cards.", n=shown["size"]), SMALL)
    yield from _loose_cards(pdf, shown)


def _arrange(pdf: PdfContext, shown: PresentedStep) -> Story:
    yield from _loose_cards(pdf, shown)
    yield from _laid_again(pdf, shown)
    yield paragraph(pdf, Message("On paper, write out the groups."), SMALL)
    yield from (answer_line() for _ in range(1 + len(shown["cards"]) // 14))


def _count_hu(pdf: PdfContext, shown: PresentedStep) -> Story:
    yield from _hand(pdf, shown)
    yield from _laid_again(pdf, shown)
    if shown["main_jing"]:
        yield paragraph(pdf, Message("Take {jing} as the 主精.", jing=shown["main_jing"]))
    if shown["on_discard"]:
        yield paragraph(pdf, Message("The {card} came from a discard.", card=shown["on_discard"]))
    unit = Message("Points") if shown["ask"] == "points" else "胡"
    yield paragraph(pdf, f"__________ {pdf.say(unit)}", BODY._replace(before=10))


def _main_jing(pdf: PdfContext, shown: PresentedStep) -> Story:
    yield from _hand(pdf, shown)
    yield Lines(map(Box, shown["names"]))


def _position(pdf: PdfContext, seen: View) -> Story:
    for steps, name in enumerate(neighbours(seen.rules)):
        yield seat_figure(pdf, seen, seen.rules.setup.next_seat(seen.seat or 0, steps), name)
    yield paragraph(pdf, Message("{n} cards are left in the wall.", n=seen.wall_count), SMALL)


def _move(pdf: PdfContext, shown: PresentedStep) -> Story:
    seen = shown["view"]
    if shown["whole"]:
        yield from _position(pdf, seen)
    else:
        yield from _hand(pdf, as_held(seen.hand, seen.rules))
        earlier = Counter(seen.seen) - Counter([seen.offered])
        thrown = [Cards(pdf, [card], 6 * mm, gap=0) for card in sort_cards(earlier.elements())]
        if thrown:
            yield Lines([lead_in(pdf, Message("Thrown out:")), *thrown], SMALL)
    if seen.offered:
        yield from markdown_blocks(
            pdf, pdf.say(Message("Just discarded: [[{card}]]", card=seen.offered))
        )
    others = (each["name"] for each in shown["moves"] if each["move"]["type"] != "discard")
    boxes = [Box(pdf.say(name)) for name in others]
    if len(boxes) < len(shown["moves"]):
        boxes.append(Box(pdf.say(Message("Discard ________"))))
    yield Lines(boxes, BODY._replace(before=8))


def _play(pdf: PdfContext, shown: PresentedStep) -> Story:
    yield paragraph(pdf, shown["goal"])
    yield from _position(pdf, shown["view"])
    yield paragraph(pdf, Message("On paper, write down your plan for this hand."), SMALL)
    yield answer_line()


def _walk(pdf: PdfContext, shown: PresentedStep) -> Story:
    """A walk through a game: the table at its start and end, and every move and caption."""
    record, first, last = shown["record"], shown["start"], shown["end"]
    names, all_seats = display_names(record.players), record.rules.setup.seats
    seats = all_seats if shown["seat"] is None else [shown["seat"]]
    seen = seen_events(record.events[: last + 1], seats)
    sentences: list[tuple[int, Message]] = []
    for n, state in islice(enumerate(states(record)), first, last + 1):
        if event := seen[n]:
            sentences.append((n, tell(event, names)))
        if n in (first, last) or n in shown["captions"]:
            yield from moves_figure(pdf, sentences)
            sentences = []
        for seat in all_seats if n in (first, last) else ():
            viewer = seat if seat in seats else shown["seat"]
            yield seat_figure(pdf, view(state, viewer), seat, names[seat])
        if n in shown["captions"]:
            yield from markdown_blocks(pdf, pdf.say(shown["captions"][n]))


EXERCISES: Final[dict[str, Callable[[PdfContext, PresentedStep], Story]]] = {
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
