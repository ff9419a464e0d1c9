"""Setting what a room missed as homework."""

from flask import Blueprint

from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.teach.classes import TaskChange, TaskSummary, task_summary
from replay_web.teach.live.access import OwnRoom
from replay_web.teach.live.missed import set_missed

blueprint = Blueprint("live_missed", __name__)


@blueprint.post("/api/v1/live/<room_id>/missed")
@slow
@rate_limit(20)
@endpoint(internal=True)
def set_missed_as_homework(room: OwnRoom, body: TaskChange) -> TaskSummary:
    """Give each pupil the questions that they did not get right. None is ever set twice."""
    return task_summary(set_missed(room, body.due_at))
