"""How an event changed a hand's 胡, as sentences."""

from recorder.scoring.hu_table import Group
from recorder.scoring.scorer import Tally
from recorder.wording.score_text import explain_regrouping, name_group
from schemas.messages import Joined, Message

#: By what their name is made of: the kind and the characters.
_Groups = dict[tuple[str, str], list[Group]]


def explain_change(before: Tally, after: Tally) -> Message | None:
    """The groups made, lost or rescored, and any change of 主精. None if nothing changed."""
    old, new = _by_name(before), _by_name(after)
    parts: list[Message] = []
    if after.regrouping:
        parts.append(explain_regrouping(after.regrouping))
    if made := _beyond(new, old):
        parts.append(Message("New: {groups}.", groups=Joined(made)))
    if lost := _beyond(old, new):
        parts.append(Message("No longer counted: {groups}.", groups=Joined(lost)))
    if after.main_jing != before.main_jing:
        parts.append(_new_main_jing(before.main_jing, after.main_jing))
    for key, groups in new.items():
        former = old.get(key, [])
        was, now = sum(group.hu for group in former), sum(group.hu for group in groups)
        if len(former) == len(groups) and was != now:
            name = name_group(groups[0])
            parts.append(
                Message("{group} goes from {old} to {new} 胡.", group=name, old=was, new=now)
            )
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


def _by_name(tally: Tally) -> _Groups:
    named: _Groups = {}
    for group in tally.groups:
        named.setdefault((group.kind, group.characters), []).append(group)
    return named


def _beyond(these: _Groups, those: _Groups) -> list[Message]:
    """The names of the groups that `these` has more of than `those`."""
    extra = (group for key, groups in these.items() for group in groups[len(those.get(key, ())) :])
    return list(map(name_group, extra))
