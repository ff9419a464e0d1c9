"""The kinds of mistake, for showing players which ones they repeat."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from recorder.review.reason_facts import Fact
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
        "threw_wild threw_wild_of_five threw_flower main_jing_moves breaks_scoring costs_hu "
        "splits_jing_pair threw_main_jing threw_scorer gives_up_set gives_up_red third_dui "
        "short_of_hu",
    ),
    "too_cheap": Habit(
        Message("Hurrying into a cheap hand"),
        Message("The quickest 圆 is not always the best. Look for a way that keeps your 胡."),
        "cheaper nearer_but_cheap spends_kan less_room early_win",
    ),
    "slower": Habit(
        Message("Throwing a card that the hand needs"),
        Message("Sort the hand into groups first, then discard from what is left over."),
        "kills_hand misses_ready farther",
    ),
    "narrow": Habit(
        Message("Waiting for too few cards"),
        Message("Look at the discards and melds, and count what is really left to come."),
        "narrow_wait fewer_accepts far_fewer_accepts nearer_but_narrow bottleneck less_likely",
    ),
    "missed_meld": Habit(
        Message("Missing a good meld"),
        Message("招, 统 and 泛 bring 胡 and an extra card; a 对 turns a spare pair into a group."),
        "meld_scores meld_draws dui_scores dui_group dui_regroups "
        "bigger_meld more_flowers keeps_better_cards",
    ),
    "bad_meld": Habit(
        Message("Making a meld that hurts"),
        Message("Before you claim, see what the cards are already doing. A 对 brings no draw."),
        "meld_kills_hand dui_of_kan meld_breaks meld_fixes_wild meld_locks dui_never_grows "
        "black_dui dui_no_nearer dui_narrows",
    ),
    "danger": Habit(
        Message("Risking a 点炮"),
        Message("Late in a game, prefer a card that others have just thrown."),
        "danger dui_risks",
    ),
    "missed_win": Habit(
        Message("Letting a win go"),
        Message("After every draw, check whether the hand is 圆 and count its 胡."),
        "missed_win",
    ),
}
_HABIT_OF: Final = {code: key for key, habit in HABITS.items() for code in habit.codes.split()}


def habit_of(reason: Sequence[Fact]) -> str:
    """The key in `HABITS` of a mistake, decided by the first fact of its reason that has one."""
    return next(_HABIT_OF[fact["code"]] for fact in reason if fact["code"] in _HABIT_OF)
