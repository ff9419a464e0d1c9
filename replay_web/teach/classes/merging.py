"""A guest who signs in brings their classes to the account, and no pupil gains another's work."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from replay_web.platform.storage.columns import now
from replay_web.teach.classes.access import last_by_class, stays_of
from replay_web.teach.classes.membership import add_stays, hand_device_on
from replay_web.teach.classes.models import Stay
from replay_web.teach.classes.turns import end_turn


def join_stays(session: Session, guest_id: str, account_id: str) -> None:
    guest, account = stays_of(session, guest_id), stays_of(session, account_id)
    theirs = _current(account)
    for class_id, stay in _current(guest).items():
        # Whoever signs in is the account's pupil, and not the classmate who had the device.
        if class_id in theirs and theirs[class_id].pupil_id != stay.pupil_id:
            hand_device_on(stay)
            end_turn(session, guest_id)
    ours = _current(guest)
    for class_id in ours.keys() - theirs.keys():
        _extend(ours[class_id], account_id, account)
    for class_id in theirs.keys() - ours.keys():
        _extend(theirs[class_id], guest_id, guest)
    session.flush()


def _current(stays: Sequence[Stay]) -> dict[str, Stay]:
    return {class_id: s for class_id, s in last_by_class(stays).items() if s.until is None}


def _extend(stay: Stay, user_id: str, history: Sequence[Stay]) -> None:
    """Make another user this pupil too: only from now on, if they were ever somebody else."""
    alone = all(earlier.names & stay.names for earlier in history)
    add_stays(stay.pupil, user_id, stay.since if alone else now())
