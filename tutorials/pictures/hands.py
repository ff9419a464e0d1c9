"""The pictures of a counted hand, and of how a game ended."""

from collections.abc import Sequence
from typing import Final

from recorder.game.state import State
from recorder.hands.groups import FULL_SIZE, KIND_NAMES, MELD_SIZES, Hand
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.piles import fan, piles
from recorder.scoring.scorer import Score, Tally, score
from recorder.solver.analysis import Wait, analyze
from recorder.wording.house_rules import describe_rules
from recorder.wording.noted_text import explain_noted_win, name_unknown_cards
from recorder.wording.score_text import explain_score
from recorder.wording.verdict import explain_verdict, left_over
from schemas.messages import Joined, Message
from schemas.rules import Rules
from tutorials.pictures.content import (
    Block,
    Entry,
    Heading,
    Paragraph,
    Picture,
    Pile,
    Piles,
    Spread,
    Words,
    plain_piles,
    short_name,
    stated,
)

_LOOSE_IN_A_PILE: Final = 4


def rules_note(rules: Rules) -> Message:
    return Message("House rules: {rules}", rules=describe_rules(rules))


def loose_piles(cards: Sequence[str], note: Message) -> list[Pile]:
    """Cards that are in no group."""
    starts = range(0, len(cards), _LOOSE_IN_A_PILE)
    return [Pile(cards=tuple(cards[at : at + _LOOSE_IN_A_PILE]), note=note) for at in starts]


def held_piles(hand: Hand, rules: Rules) -> list[Pile]:
    """The known loose cards as a player holds them, and then the melds."""
    melds = [Pile(cards=meld.cards, note=KIND_NAMES[meld.kind]) for meld in hand.melds]
    is_round = hand.known and hand.size == FULL_SIZE and score(hand, rules).round
    return plain_piles((fan if is_round else piles)(hand.known_part, rules)) + melds


def name_win(result: Score) -> Message:
    return Message.plural(
        "{hu} 胡 · {n} point", "{hu} 胡 · {n} points", result.points, hu=result.hu
    )


def count_picture(hand: Hand, rules: Rules, on_discard: str | None = None) -> Picture:
    """Up to 26 cards, with what they count: a win, a wait, or the 胡 so far."""
    result = score(hand, rules, on_discard) if hand.size == FULL_SIZE else None
    spare: Sequence[str] = ()
    remarks: list[Words] = []
    if result and result.tally:
        tally = result.tally
        headline = Message("This hand wins") if result.wins else Message("圆, but not a win")
        figure = name_win(result) if result.wins else Message("{hu} 胡", hu=tally.hu)
    else:
        if result:
            spare, tally, _ = left_over(hand, rules)
            headline, remarks = Message("Not a win yet"), [explain_verdict(hand, result, rules)]
        else:
            tally, spare = count_so_far(hand, rules)
            headline = Message("A hand, counted")
        figure = Message("{hu} 胡 so far", hu=tally.hu)
    felt: list[Block] = [_counted_piles(tally, spare)]
    if waits := _waits(hand, rules):
        headline = Message("This hand is 听牌")
        felt += [Heading(heading=Message("Any of these wins")), _wait_lots(waits)]
    fed = on_discard and result and Message("The last card, {card}, was thrown", card=on_discard)
    return Picture(
        seal="和" if result and result.wins else "听" if waits else "算",
        headline=headline,
        figure=figure,
        facts=stated(fed or None),
        felt=felt,
        paper=_sum(tally, rules, result if result and result.tally else None, remarks),
        notes=[rules_note(rules)],
    )


def ending_picture(state: State, names: Sequence[Words], facts: Sequence[Words]) -> Picture:
    """The winner's groups and their 胡, or else every seat's last hand, as far as it is known."""
    names, rules = [short_name(name) for name in names], state.rules
    remarks, notes = stated(explain_noted_win(state)), stated(rules_note(rules))
    if state.fed_by is not None:
        facts = [Message("{name} threw the winning card", name=names[state.fed_by]), *facts]
    if state.winner is not None and state.result and state.result.tally:
        return Picture(
            seal="和",
            headline=Message("{name} wins!", name=names[state.winner]),
            figure=name_win(state.result),
            facts=list(facts),
            felt=[_counted_piles(state.result.tally)],
            paper=_sum(state.result.tally, rules, state.result, remarks),
            notes=notes,
        )
    hands = [block for seat, name in enumerate(names) for block in _last_hand(state, seat, name)]
    figure: Words = ""
    if win := state.unchecked:
        seal, headline = "和", Message("{name} wins!", name=names[win.seat])
        figure = Message("{hu} 胡", hu=win.hu)
    elif state.phase == "over":
        seal, headline = "黄庄", Message("Drawn (黄庄)")
    else:
        seal, headline = "牌", Message("Unfinished")
    return Picture(
        seal=seal,
        headline=headline,
        figure=figure,
        facts=list(facts),
        felt=hands,
        paper=[Paragraph(text=remark) for remark in remarks],
        notes=notes,
    )


def _counted_piles(tally: Tally, spare: Sequence[str] = ()) -> Piles:
    groups = [
        Pile(
            cards=group.cards,
            label=str(group.hu),
            note=KIND_NAMES[group.kind] if group.kind in MELD_SIZES else "",
        )
        for group in tally.groups
    ]
    return Piles(piles=groups + loose_piles(spare, Message("loose")))


def _sum(tally: Tally, rules: Rules, result: Score | None, remarks: list[Words]) -> list[Block]:
    """The groups that score, the richest first, and then what follows from them."""
    explained = explain_score(tally, rules, result)
    entries = [
        Entry(name=group["name"], detail=group["sum"], value=str(group["hu"]))
        for group in sorted(explained["groups"], key=lambda group: -group["hu"])
        if group["hu"]
    ]
    if bonus := explained["bonus_text"]:
        entries.append(Entry(name="对", detail=bonus, value=str(tally.bonus)))
    asides = stated(explained["main_jing_text"], explained["regrouping_text"])
    return [
        *entries,
        Heading(heading=Message("Total"), aside=Message("{hu} 胡", hu=tally.hu)),
        *(Paragraph(text=text) for text in stated(explained["verdict"], *remarks)),
        Paragraph(text=Joined(asides, "sentences"), quiet=True),
    ]


def _waits(hand: Hand, rules: Rules) -> Sequence[Wait]:
    return analyze(hand, rules, ()).waits if hand.known and hand.size == FULL_SIZE - 1 else ()


def _wait_lots(waits: Sequence[Wait]) -> Spread:
    """The cards that win, by what they would make."""
    counts = sorted({wait.hu for wait in waits}, reverse=True)
    lots = [
        Pile(
            cards=tuple(wait.card for wait in waits if wait.hu == hu),
            label=Message("{hu} 胡", hu=hu),
        )
        for hu in counts
    ]
    return Spread(lots=lots)


def _last_hand(state: State, seat: int, name: Words) -> list[Block]:
    hand, rules = state.hand(seat), state.rules
    held = held_piles(hand, rules)
    blocks: list[Block] = [Piles(piles=held, columns=11)]
    if not hand.known:
        unknown = len(hand.cards) - len(hand.known_part.cards)
        missing = [Paragraph(text=name_unknown_cards(unknown), quiet=True)] * bool(unknown)
        return [Heading(heading=name), *missing, *blocks]
    so_far = Message("{hu} 胡 so far", hu=count_so_far(hand, rules).tally.hu)
    if waits := _waits(hand, rules):
        cards = tuple(wait.card for wait in waits)
        blocks.insert(0, Spread(lots=[Pile(cards=cards, label=Message("Waiting for"))]))
    return [Heading(heading=name, aside=so_far), *blocks]
