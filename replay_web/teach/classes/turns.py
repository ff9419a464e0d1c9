"""When a device changes hands, the open pages and set deals of the last pupil stop working."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.games.table import shelve_all_but, shelve_records
from replay_web.learn.lessons import classmates_tables, open_tables
from replay_web.platform.identity.models import User
from replay_web.platform.identity.visitor import begin_turn, me
from replay_web.platform.storage.columns import new_id
from replay_web.platform.storage.database import db
from replay_web.teach.classes.access import stays_of
from replay_web.teach.classes.models import DealGame, Pupil, Stay


def take_turn(pupil: Pupil, last: Stay | None) -> None:
    """The visitor has just become this pupil. `last` was their latest stay in that class."""
    user = me()
    stays = stays_of(db(), user.id)
    attending = {stay.pupil_id for stay in stays if stay.until is None}
    if any(stay.pupil_id != pupil.id for stay in stays):
        _shelve_classmates_records(user.id, pupil, stays)
    joins_another_class = len(attending) > 1 and (last is None or last.pupil_id == pupil.id)
    if joins_another_class or (person := _person(pupil, stays)) == user.person:
        return
    begin_turn(user, person)
    deals = db().scalars(select(DealGame.table_id).where(DealGame.pupil_id.in_(attending)))
    shelve_all_but(db(), user.id, [*deals, *open_tables(db(), user.id)])


def end_turn(session: Session, user_id: str) -> None:
    """The pupil who was this guest has given way to somebody who signs in."""
    begin_turn(session.get_one(User, user_id), new_id())
    shelve_all_but(session, user_id, [])
    shelve_records(session, user_id, None)


def _shelve_classmates_records(user_id: str, pupil: Pupil, stays: Sequence[Stay]) -> None:
    own = {s.pupil_id for s in stays if s.pupil_id and (s.until is None or pupil.name in s.names)}
    deals = select(DealGame.table_id).filter_by(user_id=user_id)
    others = db().scalars(deals.where(DealGame.pupil_id.not_in(own)))
    shelve_records(db(), user_id, [*others, *classmates_tables(db(), user_id)])


def _person(pupil: Pupil, stays: Sequence[Stay]) -> str:
    """The same each time that the pupil comes back. Empty if the device was theirs at first."""
    own = [stay for stay in stays if stay.pupil_id == pupil.id or pupil.name in stay.names]
    if any(stay.since is None and stay.origin == stay.user_id for stay in own):
        return ""
    return min(own, key=lambda stay: (stay.created_at, stay.id)).id
