"""The teacher's pages."""

from itertools import groupby

from flask import Blueprint, Response, abort, render_template, request

from recorder.bots import BOTS
from recorder.game.engine import dealt_size
from replay_web.games.library import last_added
from replay_web.learn.lessons import find_learners_with, keep_assigned_lessons
from replay_web.platform.http.lanes import slow
from replay_web.platform.identity.visitor import stored_user, user_id
from replay_web.platform.storage.database import db
from replay_web.teach.classes.access import (
    last_stays,
    own_class,
    own_classes,
    own_pupil_and_task,
    own_task,
)
from replay_web.teach.classes.class_table import table_of
from replay_web.teach.classes.course_homework import (
    BUILT_IN_COURSE,
    by_course,
    course_choices,
    course_title,
)
from replay_web.teach.classes.deal_comparison import Entrant, compare
from replay_web.teach.classes.deal_homework import SetDeal, own_deal_play, plays_of, rules_of
from replay_web.teach.classes.drill_homework import is_practice, rounds_for
from replay_web.teach.classes.grid_changes import KNOWN_HEADER, GridChanges
from replay_web.teach.classes.homework import KIND_LABELS, progress_on, title_of
from replay_web.teach.classes.learners import pupil_at
from replay_web.teach.classes.lesson_attempts import attempts_at
from replay_web.teach.classes.lesson_choice import (
    ASSIGNED_LESSONS,
    classes_that_set,
    lesson_choices,
)
from replay_web.teach.classes.lesson_homework import is_withdrawn
from replay_web.teach.classes.report import confused_cards, missed_steps
from replay_web.teach.classes.results import Results, homework_of
from replay_web.tools.decks import own_deck_names
from replay_web.ui.my_table import linked_table, my_table
from schemas.rules import DEFAULT_RULES
from tutorials.trainer.drills import DRILLS

blueprint = Blueprint("classes", __name__)
blueprint.add_app_template_global(own_classes)
blueprint.add_app_template_global(last_stays, "class_stays")
blueprint.add_app_template_global(classes_that_set)
blueprint.add_app_template_global(table_of, "class_table")
blueprint.add_app_template_global(rules_of, "deal_rules")
blueprint.add_app_template_global(own_deal_play)
blueprint.add_app_template_global(homework_of)
blueprint.add_app_template_global(by_course)
blueprint.add_app_template_global(course_title)
blueprint.add_app_template_global(title_of, "task_title")
blueprint.add_app_template_global(is_withdrawn, "task_is_withdrawn")
blueprint.record_once(
    lambda state: state.app.jinja_env.globals.update(
        KIND_LABELS=KIND_LABELS, BUILT_IN_COURSE=BUILT_IN_COURSE
    )
)
blueprint.record_once(lambda state: find_learners_with(state.app, pupil_at))
blueprint.record_once(lambda state: keep_assigned_lessons(state.app, ASSIGNED_LESSONS))

_RECENT_GAMES = 30


@blueprint.get("/teach/classes")
def classes_page() -> str:
    """With `?lesson=ID` or `?course=ID`, each class leads to setting that as homework."""
    setting = request.args.get("lesson") or request.args.get("course")
    return render_template("classes/list.html", setting=setting)


@blueprint.get("/teach/classes/<class_id>")
def class_page(class_id: str) -> Response:
    """An open page asks again with the versions that it shows, and gets 204 if none is stale."""
    school_class = own_class(class_id)
    results = Results(school_class)
    changes = GridChanges(school_class, results, request.headers.get(KNOWN_HEADER, ""))
    if not changes.any:
        return Response(status=204, headers={"Vary": KNOWN_HEADER})
    page = render_template(
        "classes/class.html",
        group=school_class,
        columns=results.columns,
        changes=changes,
        confusions=confused_cards(results),
        missed=missed_steps(results),
        decks=own_deck_names(user_id()),
        teacher=stored_user(),
    )
    return Response(page, headers={"Vary": KNOWN_HEADER})


@blueprint.get("/teach/classes/<class_id>/rules")
def rules_page(class_id: str) -> str:
    """The form starts from the link's table, or the class's, or the teacher's own."""
    school_class = own_class(class_id)
    start = linked_table() or table_of(school_class) or my_table().setup
    return render_template("classes/rules.html", group=school_class, start=start)


@blueprint.get("/teach/classes/<class_id>/tasks/new")
def new_task_page(class_id: str) -> str:
    school_class = own_class(class_id)
    return render_template(
        "classes/new_task.html",
        group=school_class,
        rules=(table_of(school_class) or my_table()).rules,
        lessons=lesson_choices(request.args.get("lesson")),
        courses=course_choices(request.args.get("course")),
        games=last_added(db(), user_id(), _RECENT_GAMES),
        # The most that any rules have.
        hand_sizes=[dealt_size(seat, dealer=0) for seat in DEFAULT_RULES.setup.seats],
        deck_size=len(DEFAULT_RULES.setup.deck),
        DRILLS=DRILLS,
        BOTS=BOTS,
    )


@blueprint.get("/teach/classes/<class_id>/tasks/<task_id>")
@slow
def comparison_page(class_id: str, task_id: str) -> str:
    """Each pupil's first game of a set deal: in a later one they may know the hidden cards."""
    school_class, task = own_class(class_id), own_task(class_id, task_id)
    if task.deal is None:
        abort(404)
    plays = plays_of(task, school_class.pupils)
    firsts = {pupil: plays[pupil.id][0] for pupil in school_class.pupils if plays[pupil.id]}
    entrants = [Entrant(pupil.name, play.outcome) for pupil, play in firsts.items()]
    return render_template(
        "classes/comparison.html",
        group=school_class,
        task=task,
        firsts=firsts,
        comparison=compare(SetDeal.model_validate(task.deal), entrants),
    )


@blueprint.get("/teach/classes/<class_id>/pupils/<pupil_id>/tasks/<task_id>")
def attempts_page(class_id: str, pupil_id: str, task_id: str) -> str:
    pupil, task = own_pupil_and_task(class_id, pupil_id, task_id)
    answers = attempts_at(task, [pupil])[pupil.id] if task.kind == "lesson" else []
    return render_template(
        "classes/attempts.html",
        group=pupil.school_class,
        pupil=pupil,
        work=progress_on(task, [pupil])[0],
        steps=[list(tries) for _, tries in groupby(answers, lambda each: each.attempt.step_key)],
        rounds=rounds_for(task, [pupil])[pupil.id] if task.kind == "drill" else [],
        is_practice=is_practice,
        plays=plays_of(task, [pupil])[pupil.id] if task.kind == "deal" else [],
    )
