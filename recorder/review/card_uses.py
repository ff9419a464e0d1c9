"""What a card is doing in a plan, and so what throwing it gives up."""

from collections import Counter
from collections.abc import Sequence

from recorder.hands.groups import SENTENCES, set_character
from recorder.review.comparison import Comparison
from recorder.review.move_effect import MoveEffect
from recorder.review.plans import Plan, PlanGroup
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import main_jing_extra, single_hu
from schemas.cards import CHARACTER, WILD
from schemas.events import Discard


def groups_with(card: str, plan: Plan) -> list[PlanGroup]:
    """The groups in the hand that hold its character: those that differ first, then the fullest."""
    groups = (group for group in plan.groups if not group.melded and group.holds(card))
    return sorted(groups, key=lambda group: (not group.differs, -len(group.held)))


def groups_taking(cards: Sequence[str], plan: Plan) -> list[list[str]]:
    """The groups that these cards go into, of those that differ, each by its whole name."""
    left, names = Counter(cards), {}
    for group in plan.groups:
        taken = left & Counter(card for card, _ in group.held)
        if taken and group.differs and not group.melded:
            left -= taken
            name = "".join(group.cards) if group.kind == "kan" else group.characters
            names[name] = [name, ""]
    return list(names.values())


def is_spare(card: str, plan: Plan) -> bool:
    """Whether the plan has no use for some card of this character."""
    return any(CHARACTER[each] == CHARACTER[card] for each in plan.spare)


def use_of(card: str, plan: Plan, effect: MoveEffect) -> Fact | None:
    """A clause that follows "Throwing {card}". `plan` is that of `effect`, which keeps the card."""
    groups = groups_with(card, plan)
    if not groups or is_spare(card, plan):
        return None
    first = min(groups, key=lambda group: len(group.held))
    if len(groups) > 1 and len(first.held) > 1:
        named = sum(own == WILD for group in groups for own, _ in group.held)
        is_jing = CHARACTER[card] in effect.rules.setup.jing
        has_wild = is_jing and effect.view.hand.cards.count(WILD) > named
        code = "one_short_but_wild" if has_wild else "one_short"
        return fact(code, card=CHARACTER[card], groups=[group.summary for group in groups])
    if not first.missing:
        code = {"kan": "breaks_kan", "kou": "breaks_kou"}.get(first.kind, "breaks_sentence")
        return fact(code, group=first.summary)
    if len(first.held) == 1:
        if first.kind == "ju":
            return fact("gives_up_start", sentence=first.characters)
        if first.kind == "kou":
            return fact("gives_up_kou")
        is_jing = CHARACTER[card] in effect.rules.setup.jing
        return fact("gives_up_kan", hu=first.hu) if is_jing else None
    if first.kind == "kan":
        character = first.characters[0]
        return fact(
            "splits_pair", group=first.summary, character=character, supply=effect.supply(character)
        )
    return _unfinished_sentence(first, plan, effect)


def broken_by(card: str, plan: Plan, effect: MoveEffect) -> Fact | None:
    """The same, but None for a card that stands alone in its group."""
    use = use_of(card, plan, effect)
    return (
        None if use and use["code"] in ("gives_up_start", "gives_up_kou", "gives_up_kan") else use
    )


def briefly(loss: Fact) -> Fact:
    """Without what the split cards waited for, for a sentence that has more to say."""
    return fact("splits", group=loss["group"]) if loss["code"].startswith("splits_") else loss


def _unfinished_sentence(group: PlanGroup, plan: Plan, effect: MoveEffect) -> Fact:
    """Two cards of a sentence, with what they wait for. A held card is never simply awaited."""
    held = group.held_characters
    (wanted,) = set(group.characters) - set(held)
    if busy := groups_with(wanted, plan):
        return fact(
            "splits_wait_for_another",
            group=group.summary,
            character=wanted,
            its_group=max(busy, key=lambda each: (len(each.held), each.hu)).summary,
        )
    in_hand = {CHARACTER[card] for card in effect.view.hand.cards}
    if wanted in in_hand:
        return fact("splits", group=group.summary)
    helpful = {CHARACTER[face] for face in effect.candidate.faces} - in_hand
    thirds = (c for s in SENTENCES if set(held) < set(s) for c in s if c not in held)
    return fact(
        "splits_wait",
        group=group.summary,
        choice=[c for c in dict.fromkeys(thirds) if c == wanted or c in helpful],
    )


def begun_sentence(card: str, effect: MoveEffect) -> Fact | None:
    """For a sentence of which the hand after this move has the card and just one other."""
    at_hand = {CHARACTER[each] for each in effect.view.hand.cards}
    kept = {CHARACTER[each]: each for each in effect.after.hand.cards}
    helpful = {CHARACTER[face] for face in effect.candidate.faces}
    for sentence in SENTENCES:
        own = [kept[character] for character in sentence if character in kept]
        lacking = [character for character in sentence if character not in at_hand]
        if card in own and (len(own), len(lacking)) == (2, 1) and lacking[0] in helpful:
            return fact("splits_wait", group=["".join(own), ""], choice=lacking)
    return None


def card_hu(card: str, compared: Comparison) -> int:
    """What the card scores by itself in a 句 or 口 of the better plan. 0 if it is meant for a 坎.

    It counts double only if it is the 主精 both in that plan and in the hand as it stands.
    """
    character, plan, rules = CHARACTER[card], compared.theirs, compared.rules
    if any(group.kind == "kan" for group in groups_with(card, plan)):
        return 0
    held = Counter(CHARACTER[each] for each in compared.worse.view.hand.all_cards)
    is_most = held[character] + held[WILD] >= max(held[jing] for jing in rules.setup.jing)
    hu = single_hu(character, card != character, rules)
    return hu + main_jing_extra(hu) * (character == plan.main_jing and is_most)


def _lacks_fifth(effect: MoveEffect) -> bool:
    """Whether a move that puts off a 统 leaves no card to make it a 泛."""
    tong, *fan = effect.put_off
    return not fan and not any(
        set_character((*tong.cards, c), effect.rules) for c in effect.after.hand.cards
    )


def lost_with_meld(compared: Comparison) -> Fact | None:
    """What a discard that puts a meld off also gives up, if that costs as much as the delay."""
    worse, theirs = compared.worse, compared.plans[1]
    if not (isinstance(worse.action, Discard) and worse.put_off and compared.costs_more_than_delay):
        return None
    card = worse.action.card
    if (fan := compared.better.candidate.then_melds) and card in fan.cards and _lacks_fifth(worse):
        return fact("loses_fan")
    broken = broken_by(card, theirs, compared.better)
    broken = broken and briefly(broken)
    is_used = groups_with(card, theirs) and not is_spare(card, theirs)
    hu = card_hu(card, compared) if is_used else 0
    is_by_hu = compared.has_few_hu and compared.richer_by <= hu + 1
    return fact("loses_scorer", hu=hu) if hu and (is_by_hu or not broken) else broken
