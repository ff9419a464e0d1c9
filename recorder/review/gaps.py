"""How far one choice falls behind another, and in what."""

from math import log
from typing import Final, NamedTuple, Self

from recorder.review.facts import Fact, fact
from recorder.review.outlook import Outlook

#: No more faces than this are listed in a sentence.
_LISTED: Final = 4
#: A character of which so few are left is a thin thing to depend on.
SCARCE: Final = 2
#: Fewer helping cards explain a gap only when they are under this share of the better's.
_NARROWER: Final = 0.88
#: Keeps a ratio finite when a choice has no chance at all.
_TINY: Final = 1e-4


class Gap(NamedTuple):
    """Expected points are safety × speed × richness. Each is the log of better over worse."""

    safety: float
    speed: float
    richness: float

    @classmethod
    def between(cls, worse: Outlook, better: Outlook) -> Self:
        mine, theirs = worse.candidate, better.candidate
        safety = log((1 - theirs.risk + _TINY) / (1 - mine.risk + _TINY))
        speed = log((theirs.chance + _TINY) / (mine.chance + _TINY)) - safety
        return cls(safety, speed, log(better.worth_of_a_win / worse.worth_of_a_win))


def figures(worse: Outlook, better: Outlook) -> tuple[str, Fact]:
    """Which of `worth` and `chance` differs the more, and both choices' figures for it."""
    gap = Gap.between(worse, better)
    worths = {"worth": round(worse.worth_of_a_win, 1), "its_worth": round(better.worth_of_a_win, 1)}
    chances = {"chance": worse.candidate.chance, "its_chance": better.candidate.chance}
    richer = worths["worth"] < worths["its_worth"]
    likelier = round(100 * chances["chance"]) < round(100 * chances["its_chance"])
    if richer and (gap.richness > gap.speed + gap.safety or not likelier):
        return "worth", worths
    return ("chance", chances) if likelier else ("neither", {})


def consequence(worse: Outlook, better: Outlook) -> Fact:
    """What the worse of two discards leads to. With a `subject`, the sentence names the card."""
    return {"subject": None} | _consequence(worse, better)


def _consequence(worse: Outlook, better: Outlook) -> Fact:
    if not worse.possible:
        return fact("kills_hand")
    decisive, values = figures(worse, better)
    nearer = worse.distance < better.distance
    if decisive == "worth":
        return fact("nearer_but_cheap" if nearer else "cheaper", **values)
    if worse.distance > better.distance:
        return _farther(worse, better)
    narrower = worse.candidate.accepts < _NARROWER * better.candidate.accepts
    if narrower and not nearer:
        return _narrower(worse, better)
    if decisive == "neither":
        return fact("less_room")
    neck = worse.bottleneck
    if neck and neck[1] <= SCARCE and neck != better.bottleneck:
        return fact("bottleneck", lacking=neck[0], left=neck[1], **values)
    if narrower:
        return fact("nearer_but_narrow", count=worse.candidate.accepts, **values)
    return fact("less_likely", **values)


def _farther(worse: Outlook, better: Outlook) -> Fact:
    if better.distance == 1:
        best = better.candidate
        return fact("misses_ready", faces=list(best.faces), count=best.accepts)
    far = {"distance": worse.distance, "its_distance": better.distance}
    if worse.shape_distance <= better.shape_distance and worse.short_of_hu:
        return fact("short_of_hu", least=worse.rules.min_hu, **far)
    return fact("farther", **far)


def _narrower(worse: Outlook, better: Outlook) -> Fact:
    mine, theirs = worse.candidate, better.candidate
    counts = {"count": mine.accepts, "its_count": theirs.accepts}
    if worse.distance == 1:
        return fact("narrow_wait", **counts, faces=list(mine.faces), its_faces=list(theirs.faces))
    lost = [face for face in theirs.faces if face not in mine.faces]
    if 0 < len(lost) <= _LISTED:
        return fact("fewer_accepts", **counts, faces=lost)
    return fact("far_fewer_accepts", **counts)
