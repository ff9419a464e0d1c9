"""What is wrong with one discard beside a better one: what it gives up, and what follows."""

from recorder.hands.groups import RED_SENTENCES, Kind
from recorder.review.facts import Fact, fact
from recorder.review.gaps import Gap, consequence
from recorder.review.moves import cards_of
from recorder.review.outlook import Outlook, brief, held, left
from recorder.scoring.hu_table import BLACK_DUIS_PER_HU, is_black_dui, set_hu, single_hu
from schemas.cards import CHARACTER, JING, RED, WILD


def faults(worse: Outlook, better: Outlook) -> tuple[Fact, ...]:
    (card,), (rival,) = cards_of(worse.candidate.action), cards_of(better.candidate.action)
    gap = Gap.between(worse, better)
    if gap.safety > max(gap.speed, gap.richness):
        risks = {"chance": worse.candidate.risk, "its_chance": better.candidate.risk}
        return (fact("danger", card=card, **risks),)
    if card == WILD:
        return (fact("threw_wild"),)
    if CHARACTER[rival] == CHARACTER[card] != card:
        return (fact("threw_flower", card=card, rival=rival),)
    effect = consequence(worse, better)
    causes = [_hu_in_hand, _hu_to_come, _shape, _single_hu]
    # Where speed is what is lost, the card's place in the hand matters more than its 胡.
    if gap.richness < gap.speed / 2 and not worse.short_of_hu:
        causes = [_shape, _single_hu]
    cause = next(filter(None, (find(worse, better, card) for find in causes)), None)
    return (cause, effect) if cause else (effect | {"subject": card},)


def _hu_in_hand(worse: Outlook, better: Outlook, card: str) -> Fact | None:
    """胡 that complete groups already have, and the better discard keeps."""
    character, main = CHARACTER[card], worse.before.main_jing
    if (cost := -worse.hu_gained) > 0 and worse.tally.hu < better.tally.hu:
        if character == main == better.tally.main_jing and worse.tally.main_jing not in (
            main,
            None,
        ):
            return fact("main_jing_moves", card=card, jing=worse.tally.main_jing, hu=cost)
        if group := worse.broken(character):
            return fact("breaks_scoring", card=card, group=brief(group), hu=cost)
        return fact("costs_hu", card=card, hu=cost)
    for kan in worse.tally.groups:
        jing = kan.characters[0]
        if kan.kind == "kan" and jing in JING and better.aims_at(jing) and not worse.aims_at(jing):
            return fact("spends_kan", card=card, group=brief(kan), hu=kan.hu)
    return None


def _hu_to_come(worse: Outlook, better: Outlook, card: str) -> Fact | None:
    """胡 that the card would bring in a group that is not complete yet."""
    character, rules = CHARACTER[card], worse.rules
    have, unseen = held(worse.now), left(worse.now)
    times = 2 if character == better.tally.main_jing else 1
    to_come = unseen[character] + (unseen[WILD] if character in JING else 0)
    free_pair = have[character] == 2 and to_come and not worse.grouped(character)
    if character in JING and have[character] == 2 and to_come:
        hu = set_hu("kan", character, worse.now.hand.cards.count(f"花{character}"), rules)
        return fact("splits_jing_pair", card=card, character=character, hu=hu * times)
    if (single := _single_hu(worse, better, card)) and single["hu"] > 1:
        return single
    if character in RED and (free_pair or (have[character] == 3 and to_come)):
        kind: Kind = "kan" if free_pair else "tong"
        hu = set_hu(kind, character, 0, rules)
        return fact("gives_up_set", card=card, group=[kind, character * 3], hu=hu)
    duis = sum(is_black_dui(meld.kind, meld.character) for meld in worse.now.hand.melds)
    if free_pair and character not in RED and (duis + 1) % BLACK_DUIS_PER_HU == 0:
        return fact("third_dui", card=card)
    for sentence in RED_SENTENCES:
        lacking = [c for c in sentence if not have[c]]
        if character in sentence and have[character] == len(lacking) == 1 and unseen[lacking[0]]:
            return fact("gives_up_red", card=card, sentence=sentence, lacking=lacking[0])
    return None


def _single_hu(worse: Outlook, better: Outlook, card: str) -> Fact | None:
    character = CHARACTER[card]
    hu = single_hu(character, card != character)
    if character == better.tally.main_jing:
        return fact("threw_main_jing", card=card, hu=2 * hu)
    return fact("threw_scorer", card=card, hu=hu) if hu else None


def _shape(worse: Outlook, better: Outlook, card: str) -> Fact | None:
    """The group, whole or begun, that the card is part of."""
    character = CHARACTER[card]
    group = worse.broken(character)
    if group and worse.groups_gained < 0:
        return fact("breaks_group", card=card, group=brief(group))
    have, unseen = held(worse.now), left(worse.now)
    if have[character] == 3 and better.aims_at(character):
        return fact("breaks_group", card=card, group=["kan", character * 3])
    for aim in better.aims:
        if card not in aim.held or len(aim.missing) != 1 or aim.kind != "ju":
            continue
        lacking = CHARACTER[aim.missing[0]]
        if WILD not in aim.cards and have[character] == 1:
            sentence = "".join(CHARACTER[each] for each in aim.cards)
            values = {"sentence": sentence, "lacking": lacking, "left": unseen[lacking]}
            return fact("splits_sentence", card=card, **values)
    if have[character] == 2 and unseen[character] and not worse.grouped(character):
        return fact("splits_pair", card=card, character=character)
    return None
