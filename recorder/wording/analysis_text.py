"""The solver's analysis as sentences, shared by the command line and the web pages."""

from recorder.hands.groups import Hand
from recorder.hands.restrictions import discardable
from recorder.scoring.scorer import Score
from recorder.solver.analysis import Analysis
from recorder.solver.nearest_wins import NearestWin
from recorder.wording.score_text import explain_regrouping
from schemas.cards import WILD
from schemas.messages import Joined, Message
from schemas.rules import Rules


def name_distance(distance: int | None) -> Message:
    """A hand's distance from a win, in few enough words for a table cell."""
    if distance is None:
        return Message("no win is possible")
    if distance == 1:
        return Message("ready (听牌)")
    return Message("lacks {n} cards", n=distance)


def name_worth(hand: Score | NearestWin) -> Message:
    """Such as "18 胡, 1 point"."""
    if isinstance(hand, Score) and not hand.wins:
        return Message("{hu} 胡, too few to win", hu=hand.hu)
    return Message.plural("{hu} 胡, {n} point", "{hu} 胡, {n} points", hand.points, hu=hand.hu)


def explain_distance(found: Analysis, rules: Rules) -> Message:
    """How far the hand is from winning, and whether it is the shape or the 胡 that is short."""
    if found.distance is None:
        if found.shape_distance is None:
            return Message("The cards that are left cannot make this hand 圆.")
        return Message(
            "The cards that are left cannot bring this hand to {least} 胡 without a new meld.",
            least=rules.min_hu,
        )
    if found.distance == 0:
        return Message("This hand wins as it is.")
    far = Message.plural(
        "This hand is {n} card from a win (听牌).",
        "This hand is {n} cards from a win.",
        found.distance,
    )
    if not found.shape_distance or found.shape_distance == found.distance:
        return far
    shape = Message.plural(
        "It is {n} card from 圆, but would then be short of {least} 胡.",
        "It is {n} cards from 圆, but would then be short of {least} 胡.",
        found.shape_distance,
        least=rules.min_hu,
    )
    return Joined((far, shape), "sentences")


def explain_kept_wild(hand: Hand, rules: Rules) -> Message | None:
    """Why a 别杠 that is held is not among the discards, if it is not."""
    if WILD not in hand.cards or WILD in discardable(hand.cards, rules):
        return None
    return Message("别杠 is not listed: under 别字不下地 it may not be discarded.")


def explain_nearest_win(win: NearestWin) -> Message:
    """The cards to get and to let go for one of the nearest wins, and what it would score."""
    worth = name_worth(win)
    text = Message("Get {missing}: {worth}.", missing=Joined(win.missing), worth=worth)
    if win.spare:
        text = Message(
            "Get {missing} and let {spare} go: {worth}.",
            missing=Joined(win.missing),
            spare=Joined(win.spare),
            worth=worth,
        )
    return (
        Joined([text, explain_regrouping(win.regrouping)], "sentences") if win.regrouping else text
    )
