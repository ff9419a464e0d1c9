from typing import Annotated

from flask import Blueprint, render_template

from replay_web.games.review import review_own_games
from replay_web.learn.lessons import (
    HintRequest,
    StepHint,
    StepSubmission,
    StepVerdict,
    WorkedAnswer,
    hint_html,
    step_json,
    verdict_json,
    worked_json,
)
from replay_web.learn.practice import results
from replay_web.learn.practice.api_models import (
    ExerciseRequest,
    NextExercise,
    PracticeProgress,
    ShownExercise,
)
from replay_web.learn.practice.exercises import PUZZLES, Exercise, visible_exercise
from replay_web.learn.practice.selection import game_puzzles, next_exercise
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.database import db
from replay_web.ui.my_table import my_table, page_rules
from schemas import limits
from schemas.messages import Message
from tutorials.practice import TOPICS, why_not_set

blueprint = Blueprint("practice", __name__)
blueprint.add_app_template_global(lambda: results.count_missed(db(), user_id()), "count_missed")

VisibleExercise = Annotated[Exercise, Lookup(visible_exercise)]


@blueprint.get("/learn/practice")
def hub() -> str:
    return render_template(
        "practice/hub.html",
        topics=TOPICS,
        why_not_set=why_not_set,
        rules=page_rules().rules,
        progress=_progress(),
    )


@blueprint.get("/learn/practice/<key>")
@slow
@rate_limit(120)
def page(key: str) -> str:
    return render_template("practice/exercise.html", exercise=_describe(visible_exercise(key)))


@blueprint.get("/api/v1/practice")
@endpoint()
def progress() -> PracticeProgress:
    """Your results by topic and level, and how many exercises wait for you."""
    return _progress()


@blueprint.post("/api/v1/practice")
@slow
@rate_limit(60)
@endpoint()
def choose(body: ExerciseRequest) -> NextExercise:
    """Choose the next exercise: a missed one that is due, or else a new one."""
    if body.topic == PUZZLES and not body.after:
        review_own_games(user_id())
    key = next_exercise(db(), user_id(), body.topic, body.level, body.after, body.rules)
    return NextExercise(id=key)


@blueprint.get("/api/v1/practice/<key>")
@slow
@rate_limit(120)
@endpoint()
def show(exercise: VisibleExercise) -> ShownExercise:
    """An exercise. Its step is shaped like a lesson's, and comes without its answer."""
    return _describe(exercise)


@blueprint.post("/api/v1/practice/<key>/answer")
@slow
@rate_limit(240)
@endpoint(most_bytes=limits.ANSWER_BYTES)
def answer(exercise: VisibleExercise, body: StepSubmission) -> StepVerdict:
    """Grade an answer. After a wrong one, the exercise comes back later."""
    verdict = exercise.task.grade(body.answer)
    # Before any write, so that the database is not locked while the engine computes.
    shown = verdict_json(exercise.task, verdict)
    results.record_answer(db(), me().id, exercise, verdict.right)
    return shown


@blueprint.post("/api/v1/practice/<key>/hint")
@slow
@rate_limit(240)
@endpoint()
def hint(exercise: VisibleExercise, body: HintRequest) -> StepHint:
    """One of the exercise's hints."""
    return StepHint(html=hint_html(exercise.task, body.number))


@blueprint.post("/api/v1/practice/<key>/reveal")
@slow
@rate_limit(240)
@endpoint()
def reveal(exercise: VisibleExercise) -> WorkedAnswer:
    """The worked answer. Asking for it counts as a miss."""
    worked = worked_json(exercise.task)
    results.record_answer(db(), me().id, exercise, right=False)
    return worked


def _progress() -> PracticeProgress:
    return PracticeProgress(
        own_puzzles=sum(puzzle.own for puzzle in game_puzzles(db(), user_id())),
        levels=results.by_level(db(), user_id()),
        missed=results.count_missed(db(), user_id()),
    )


def _describe(exercise: Exercise) -> ShownExercise:
    result = db().scalar(results.results_of(db(), user_id()).filter_by(exercise_id=exercise.id))
    topic = TOPICS.get(exercise.topic)
    return ShownExercise(
        id=exercise.id,
        topic=exercise.topic,
        level=exercise.level or None,
        title=topic.name if topic else Message("Puzzles from games"),
        origin=exercise.origin,
        rules=exercise.task.rules,
        next_rules=my_table().rules if exercise.game else exercise.task.rules,
        review=exercise.review_link,
        missed=bool(result and result.due_at),
        step=step_json(exercise.task),
    )
