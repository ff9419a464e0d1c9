"""Why a hand cannot win yet, and how it could get the cards or the 胡 that it lacks."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from recorder.game.holding import Holding
from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE, GROWS_INTO
from recorder.hands.unseen_cards import unseen
from recorder.review.fact_text import explain_facts
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import score_group
from recorder.scoring.scorer import Tally, score
from recorder.solver import analysis
from recorder.solver.nearest_wins import NearestWin
from schemas.cards import CHARACTER, WILD, sort_cards
from schemas.events import Win
from schemas.messages import Message
from schemas.rules import Rules

#: At most this many card swaps are suggested for gaining the missing 胡.
_MOST_SWAPS: Final = 2


def why_not_win(view: View) -> Message:
    """The answer to "why can't I win?", for a seat at any moment of a game."""
    return explain_facts(_obstacles(view))


def short_of_hu(holding: Holding, rules: Rules) -> Fact | None:
    """That a full hand is 圆 but below the minimum 胡, if it is."""
    if holding.hand.size != FULL_SIZE:
        return None
    result = score(holding.hand, rules)
    if (tally := result.tally) is None or result.wins:
        return None
    return fact("round_but_short", hu=tally.hu, short=rules.min_hu - tally.hu, least=rules.min_hu)


def _missing_hu(holding: Holding, rules: Rules) -> tuple[Fact, ...]:
    """How a full hand that is 圆 but below the minimum 胡 could gain it. Empty for other hands."""
    hand, seen = holding
    if not (short := short_of_hu(holding, rules)):
        return ()
    tally = score(hand, rules).tally
    assert tally is not None
    wins = analysis.nearest(hand, rules, seen, limit=_MOST_SWAPS)
    swaps = [
        fact("hu_by_swap", faces=list(win.missing), its_faces=list(win.spare), hu=win.hu)
        for win in wins
        if _can_be_reached(win, rules)
    ]
    growth = sorted(_growth(holding, tally, rules), key=lambda way: -way["hu"])[:1]
    return (short, *swaps, *growth) if wins or growth else (short, fact("hopeless"))


def _can_be_reached(win: NearestWin, rules: Rules) -> bool:
    """Whether the rules let go of the cards that this winning hand has no use for."""
    return not (rules.hidden_wild and WILD in win.spare)


def _growth(holding: Holding, tally: Tally, rules: Rules) -> Iterator[Fact]:
    """A fact for each 坎 or meld that one more unseen card would turn into a larger meld."""
    to_come = {CHARACTER[face] for face, n in unseen(*holding, rules).items() if n > 0}
    loose, melded = Counter(holding.hand.cards), [sort_cards(m.cards) for m in holding.hand.melds]
    for group in tally.groups:
        character = group.characters[0]
        # Under 换统 a group may be made of cards that lie elsewhere until the win.
        lies_so = (
            Counter(group.cards) <= loose
            if group.kind == "kan"
            else sort_cards(group.cards) in melded
        )
        if group.kind in GROWS_INTO and character in to_come and lies_so:
            kind, size = GROWS_INTO[group.kind], len(group.cards) + 1
            cards = (*group.cards, character)
            grown = score_group(kind, cards, character * size, tally.main_jing, rules)
            yield fact(
                "hu_by_growth",
                card=character,
                meld=[kind, character],
                hu=grown.hu - group.hu,
            )


def _obstacles(view: View) -> tuple[Fact, ...]:
    hand, rules, seen = view.hand, view.rules, view.seen
    if view.phase == "over":
        return (fact("game_over"),)
    for action in view.actions:
        if isinstance(action, Win):
            return (fact("wins", hu=action.hu, points=action.points),)
    if hand.size not in analysis.SIZES:
        return (fact("draw_first"),)
    if hand.size == FULL_SIZE and score(hand, rules).wins:
        return (fact("wait_for_turn" if view.phase == "qing_tong" else "no_win_after_dui"),)
    holding = Holding(hand, seen)
    if short := _missing_hu(holding, rules):
        return short
    return (*_why_discard_does_not_win(view), *_missing_cards(holding, rules))


def _why_discard_does_not_win(view: View) -> tuple[Fact, ...]:
    """Why the discard on the table does not win, if it would make the hand 圆."""
    card = view.offered
    if card is None or view.turn == view.seat:
        return ()
    result = score(view.hand.add(card), view.rules, card)
    if not result.round and not score(view.hand.add(card), view.rules).round:
        return ()
    if not (result.round and view.rules.win_on_discard):
        return (fact("no_win_on_discard", card=card),)
    if result.wins:
        return ()
    return (fact("discard_short", card=card, hu=result.hu, least=view.rules.min_hu),)


def _missing_cards(holding: Holding, rules: Rules) -> tuple[Fact, ...]:
    hand, seen = holding
    if waits := analysis.waits(hand, rules, seen):
        count = sum(wait.left for wait in waits)
        return (fact("waiting", faces=[wait.card for wait in waits], count=count),)
    wins = analysis.nearest(hand, rules, seen, limit=1)
    if not wins:
        return (fact("hopeless"),)
    win, shape = wins[0], analysis.shape_distance(hand, seen, rules)
    missing = win.missing
    facts = [fact("not_round", distance=len(missing))]
    if shape is not None and shape < len(missing):
        facts.append(fact("round_sooner", count=shape, least=rules.min_hu))
    if _can_be_reached(win, rules):
        facts.append(fact("nearest_win", faces=list(missing), its_faces=list(win.spare), hu=win.hu))
    return tuple(facts)
