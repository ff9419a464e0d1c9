"""The kinds of mistake, for showing players which ones they repeat."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from recorder.review.reason_facts import Fact, with_clauses
from schemas.messages import Message


class Habit(NamedTuple):
    name: Message
    advice: Message
    #: The fact codes that mark a mistake as this kind, separated by spaces.
    codes: str


HABITS: Final = {
    "lost_hu": Habit(
        Message("Throwing away 胡"),
        Message("Count your 胡 before you discard. Keep 精, flowers and 别杠; shed black cards."),
        "threw_wild threw_flower cheapens and_short",
    ),
    "too_cheap": Habit(
        Message("Hurrying into a cheap hand"),
        Message("The quickest 圆 is not always the best. Look for a way that keeps your 胡."),
        "quicker_but nearer_but nearer_if_cheap if_hurried early_win "
        "ready_but_costs nearer_but_costs",
    ),
    "slower": Habit(
        Message("Throwing a card that the hand needs"),
        Message("Sort the hand into groups first, then discard from what is left over."),
        "kills_hand ready_instead nearer",
    ),
    "narrow": Habit(
        Message("Waiting for too few cards"),
        Message("Look at the discards and melds, and count what is really left to come."),
        "ready_but_narrow nearer_but_narrow nearer_but_few narrow_and_loses ready_narrow_and_loses",
    ),
    "missed_meld": Habit(
        Message("Missing a good meld"),
        Message("招, 统 and 泛 bring 胡 and an extra card; a 对 turns a spare pair into a group."),
        "puts_off_meld misses_meld misses_meld_of_kan misses_dui_hu pair_waits_on "
        "misses_dui_of_unfinished misses_dui_freeing misses_dui pass_cheapens "
        "pass_is_short "
        "misses_dui_of_kou ready_without_meld tong_for_zhao slows_and_puts_off "
        "ready_but_puts_off dui_for_zhao fewer_flowers other_meld_first meld_takes_wild "
        "dui_for_main_zhao quicker_without_meld ready_but_costs_meld",
    ),
    "bad_meld": Habit(
        Message("Making a meld that hurts"),
        Message("Before you claim, see what the cards are already doing. A 对 brings no draw."),
        "meld_kills_hand dui_of_kan dui_spends_kan dui_never_grows meld_takes_from "
        "meld_fixes_wild meld_locks meld_narrows dui_costs_draw "
        "meld_takes_and_cheapens dui_breaks_tong dui_breaks_wild_kan "
        "meld_cheapens last_dui dui_scores_nothing dui_no_nearer dui_leaves_bare dui_narrows "
        "dui_narrows_kan "
        "dui_takes_for_nothing dui_forgoes_tong",
    ),
    "danger": Habit(
        Message("Risking a 点炮"),
        Message("Late in a game, prefer a card that others have just thrown."),
        "danger danger_unseen dui_risks",
    ),
    "missed_win": Habit(
        Message("Letting a win go"),
        Message("After every draw, check whether the hand is 圆 and count its 胡."),
        "missed_win",
    ),
}
_HABIT_OF: Final = {code: key for key, habit in HABITS.items() for code in habit.codes.split()}


def habit_of(reason: Sequence[Fact]) -> str:
    """The key in `HABITS` of a mistake, decided by the first fact of its reason that has one.

    What has none is a discard that leaves the hand as near, but harder to finish.
    """
    codes = (fact["code"] for fact in with_clauses(reason))
    return next((_HABIT_OF[code] for code in codes if code in _HABIT_OF), "narrow")
