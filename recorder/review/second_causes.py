"""Clauses that add a second gain to the main one: less risk, richer wins, or a 泛 to follow."""

from typing import Final

from recorder.hands.groups import GROWS_INTO
from recorder.review.comparison import Comparison
from recorder.review.grades import SAFER_BY
from recorder.review.reason_facts import Fact, fact, with_clauses
from recorder.scoring.hu_table import score_group

#: The share of a loss that makes a second cause worth a mention.
THIRD: Final = 1 / 3
#: A smaller gap in the worth of a win is no second cause.
NOTABLY_RICHER: Final = 0.07


def with_second_cause(compared: Comparison, main: Fact) -> Fact:
    """The main gain, with the risk or else the worth of a win, if that is much of the loss too."""
    found = with_risk(compared, main)
    return with_worth(compared, main) if found is main else found


def with_worth(compared: Comparison, main: Fact) -> Fact:
    """The main gain, and what wins pay if that is much of the loss too."""
    is_told = any("more" in each or "its_hu" in each for each in with_clauses([main]))
    is_notable = compared.gap.win_value > max(THIRD * sum(compared.gap), NOTABLY_RICHER)
    # Plans that show the opposite would leave a reader at a loss.
    is_belied = compared.richer_by < 0 and not compared.pays_alike
    if is_told or is_belied or not (is_notable and compared.worse.candidate.chance):
        return main
    return fact("and_pays", gain=main, more=pays_more(compared))


def with_fan(compared: Comparison, main: Fact) -> Fact:
    """The gain of a 统 or 招, and the 泛 that follows it at once."""
    card = compared.better.fifth_card
    return fact("and_fan", gain=main, card=card, hu=fan_hu(compared)) if card else main


def fan_hu(compared: Comparison) -> int:
    """What the 泛 scores that follows the better move at once; 0 if none does."""
    if not (card := compared.better.fifth_card):
        return 0
    meld, main_jing = compared.better.meld, compared.theirs.main_jing
    kind, cards = GROWS_INTO[meld.kind], (*meld.cards, card)
    return score_group(kind, cards, meld.character * 5, main_jing, compared.rules).hu


def with_risk(compared: Comparison, main: Fact) -> Fact:
    """The main gain, and the lower risk of 点炮 too if that is clear or much of the loss."""
    risk, its_risk = compared.worse.candidate.risk, compared.better.candidate.risk
    is_told = any(each["code"] == "safer_hand" for each in with_clauses([main]))
    if is_told or percent(risk) <= percent(its_risk) + 1:
        return main
    is_notable = compared.gap.safety > THIRD * sum(compared.gap)
    if compared.better.thrown:
        is_notable |= risk > its_risk + SAFER_BY
        return (
            fact("and_safer", gain=main, chance=risk, its_chance=its_risk) if is_notable else main
        )
    # A discard follows a meld too, so it is no safer if it would be the same card.
    is_spared = compared.better.action.type == "pass" or (
        compared.worse.thrown not in compared.theirs.spare and compared.costs_more_than_delay
    )
    is_notable = risk > SAFER_BY * (1 if is_notable else 1.5)
    told = fact("and_risks", gain=main, card=compared.worse.thrown, chance=risk)
    return told if is_spared and is_notable else main


def pays_more(compared: Comparison) -> float:
    """The share by which the better move's wins pay more."""
    ratio = compared.better.candidate.points_per_win / compared.worse.candidate.points_per_win
    return round(ratio - 1, 1) or 0.05


def percent(chance: float) -> int:
    return round(100 * chance)
