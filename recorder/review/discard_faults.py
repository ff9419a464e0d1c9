"""What is wrong with one discard beside a better one: its risk, its 胡 or its speed."""

from math import log
from typing import Final

from recorder.groups import RED_SENTENCES, Kind
from recorder.review.facts import Fact, fact
from recorder.review.moves import cards_of
from recorder.review.outlook import Outlook, brief, held, left
from recorder.values import set_hu, single_hu
from schemas.cards import CHARACTER, JING, RED, WILD

#: No more faces than this are listed in a sentence.
_LISTED: Final = 4
#: Keeps a ratio finite when a choice has no chance at all.
_TINY: Final = 1e-4


def faults(worse: Outlook, better: Outlook) -> tuple[Fact, ...]:
    """Expected points are safety × speed × worth, and the factor that differs most comes first."""
    (card,), (rival,) = cards_of(worse.candidate.action), cards_of(better.candidate.action)
    mine, theirs = worse.candidate, better.candidate
    safety = log((1 - theirs.risk + _TINY) / (1 - mine.risk + _TINY))
    speed = log((theirs.chance + _TINY) / (mine.chance + _TINY)) - safety
    richness = log(better.worth_of_a_win / worse.worth_of_a_win)
    if safety > max(speed, richness):
        return (fact("danger", card=card, chance=mine.risk, rival=rival, its_chance=theirs.risk),)
    if card == WILD:
        return (fact("threw_wild"),)
    if CHARACTER[rival] == CHARACTER[card] != card:
        return (fact("threw_flower", card=card, rival=rival),)
    costly, slow = _lost_hu(worse, better, card), _slower(worse, better, card)
    if costly and (richness > speed or not slow):
        return (costly,)
    if slow and (speed > richness or (speed > 0 and worse.distance > better.distance)):
        return (costly, slow) if costly and slow["code"] == "short_of_hu" else (slow,)
    if richness > speed and round(theirs.hu) > round(mine.hu) > 0:
        return (fact("cheaper", card=card, hu=round(mine.hu), its_hu=round(theirs.hu)),)
    return (slow or _less_likely(worse, better, card),)


def _lost_hu(worse: Outlook, better: Outlook, card: str) -> Fact | None:
    """The 胡 that the card has, or could have, and the better discard keeps."""
    character, rules = CHARACTER[card], worse.rules
    main = better.tally.main_jing
    if (cost := -worse.hu_gained) > 0 and worse.tally.hu < better.tally.hu:
        if character == main == worse.before.main_jing and worse.tally.main_jing not in (
            main,
            None,
        ):
            return fact("main_jing_moves", card=card, jing=worse.tally.main_jing, hu=cost)
        if group := worse.broken(character):
            return fact("breaks_scoring", card=card, group=brief(group), hu=cost)
        return fact("costs_hu", card=card, hu=cost)
    have, unseen = held(worse.now), left(worse.now)
    doubled = 2 if character == main else 1
    to_come = unseen[character] + (unseen[WILD] if character in JING else 0)
    if character in JING and have[character] == 2 and to_come:
        flowers = worse.now.hand.cards.count(f"花{character}")
        hu = set_hu("kan", character, flowers, rules) * doubled
        return fact("splits_jing_pair", card=card, character=character, hu=hu)
    if hu := single_hu(character, card != character) * doubled:
        return fact("threw_main_jing" if doubled > 1 else "threw_scorer", card=card, hu=hu)
    if character in RED and have[character] in (2, 3) and to_come:
        kind: Kind = "kan" if have[character] == 2 else "tong"
        hu = set_hu(kind, character, 0, rules)
        return fact("gives_up_set", card=card, group=[kind, character * 3], hu=hu)
    if worse.short_of_hu and have[character] == 1:
        for sentence in RED_SENTENCES:
            lacking = [c for c in sentence if not have[c]]
            if character in sentence and len(lacking) == 1 and unseen[lacking[0]]:
                return fact("gives_up_red", card=card, sentence=sentence, least=rules.min_hu)
    return None


def _slower(worse: Outlook, better: Outlook, card: str) -> Fact | None:
    mine, theirs = worse.candidate, better.candidate
    if not worse.possible:
        return fact("kills_hand", card=card)
    if worse.distance > better.distance:
        return _farther(worse, better, card)
    if worse.distance < better.distance or mine.accepts >= theirs.accepts:
        return None
    counts = {"count": mine.accepts, "its_count": theirs.accepts}
    if worse.distance == 1:
        faces = {"faces": list(mine.faces), "its_faces": list(theirs.faces)}
        return fact("narrow_wait", card=card, **counts, **faces)
    lost = [face for face in theirs.faces if face not in mine.faces]
    lost = sorted(lost, key=lambda face: -theirs.faces[face])
    code = "fewer_accepts" if len(lost) <= _LISTED else "far_fewer_accepts"
    return fact(code, card=card, **counts, faces=lost[:_LISTED])


def _farther(worse: Outlook, better: Outlook, card: str) -> Fact:
    theirs = better.candidate
    far = {"distance": worse.distance, "its_distance": better.distance}
    if better.distance == 1:
        return fact("misses_ready", card=card, faces=list(theirs.faces), count=theirs.accepts)
    if worse.shape_distance <= better.shape_distance and worse.short_of_hu:
        return fact("short_of_hu", card=card, least=worse.rules.min_hu, **far)
    group = worse.broken(CHARACTER[card])
    if group and len(worse.tally.groups) < len(worse.before.groups):
        return fact("breaks_group", card=card, group=brief(group), **far)
    return fact("farther", card=card, **far)


def _less_likely(worse: Outlook, better: Outlook, card: str) -> Fact:
    """A discard that is as near and as wide by the count, and wins less often all the same."""
    chances = {"chance": worse.candidate.chance, "its_chance": better.candidate.chance}
    neck, other = worse.bottleneck, better.bottleneck
    if neck and (other is None or other[1] > neck[1]):
        return fact("bottleneck", card=card, lacking=neck[0], left=neck[1], **chances)
    character = CHARACTER[card]
    have, unseen = held(worse.now), left(worse.now)
    if have[character] == 2 and unseen[character]:
        return fact("splits_pair", card=card, character=character, **chances)
    if round(100 * chances["chance"]) >= round(100 * chances["its_chance"]):
        return fact("less_room", card=card)
    return fact("less_likely", card=card, **chances)
