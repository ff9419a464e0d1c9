"""How an event changed a hand's 胡, as sentences."""

from collections import Counter

from recorder.scoring.scorer import Tally
from recorder.wording.score_text import name_group
from schemas.messages import Joined, Message


def explain_change(before: Tally, after: Tally) -> Message | None:
    """The groups made, lost or rescored, and any change of 主精. None if nothing changed."""
    old, new = (Counter(map(name_group, tally.groups)) for tally in (before, after))
    parts: list[Message] = []
    if made := list((new - old).elements()):
        parts.append(Message("New: {groups}.", groups=Joined(made)))
    if lost := list((old - new).elements()):
        parts.append(Message("No longer counted: {groups}.", groups=Joined(lost)))
    if after.main_jing != before.main_jing:
        parts.append(_new_main_jing(before.main_jing, after.main_jing))
    was, now = _hu_by_name(before), _hu_by_name(after)
    parts += [
        Message("{group} goes from {old} to {new} 胡.", group=name, old=was[name], new=now[name])
        for name in new
        if old[name] == new[name] and was[name] != now[name]
    ]
    if after.bonus > before.bonus:
        parts.append(Message("Three black 对 add 1 胡."))
    elif after.bonus < before.bonus:
        parts.append(Message("The 胡 for three black 对 is lost."))
    return Joined(parts, "sentences") if parts else None


def _new_main_jing(old: str | None, new: str | None) -> Message:
    if new is None:
        return Message("There is no 主精 any more.")
    if old is None:
        return Message("{jing} becomes 主精.", jing=new)
    return Message("主精 moves from {old} to {new}.", old=old, new=new)


def _hu_by_name(tally: Tally) -> Counter[Message]:
    totals: Counter[Message] = Counter()
    for group in tally.groups:
        totals[name_group(group)] += group.hu
    return totals
