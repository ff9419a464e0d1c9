"""The solver's analysis as sentences, shared by the command line and the web pages."""

from recorder.scoring.scorer import Score
from recorder.solver.analysis import Analysis
from recorder.solver.nearest_wins import NearestWin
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
    if not hand.points:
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


def explain_nearest_win(win: NearestWin) -> Message:
    """The cards to get and to let go for one of the nearest wins, and what it would score."""
    worth = name_worth(win)
    if not win.spare:
        return Message("Get {missing}: {worth}.", missing=Joined(win.missing), worth=worth)
    return Message(
        "Get {missing} and let {spare} go: {worth}.",
        missing=Joined(win.missing),
        spare=Joined(win.spare),
        worth=worth,
    )
