"""Published lessons, the course map, and learners' progress and attempts."""

from replay_web.learn.lessons.access import open_to_pupils, visible_edition
from replay_web.learn.lessons.activity import lesson_activity, lesson_states
from replay_web.learn.lessons.attachments import free_attachments, store_attachment
from replay_web.learn.lessons.card_memory import keep_card_memory_in
from replay_web.learn.lessons.corrections import right_after_all
from replay_web.learn.lessons.editions import Edition, built_in, course_editions
from replay_web.learn.lessons.learner import (
    ALWAYS,
    LEARNERS_KEPT,
    Learner,
    Work,
    find_learners_with,
    learner_at,
    origins_of,
)
from replay_web.learn.lessons.lesson_progress import next_up, progress_in_lessons
from replay_web.learn.lessons.models import AttachmentId, StoredAttachment
from replay_web.learn.lessons.placement import PLACEMENT_ID
from replay_web.learn.lessons.play_steps import judge_table, open_game
from replay_web.learn.lessons.publishing import (
    is_own_lesson,
    lesson_title,
    lock_lesson,
    own_publication,
    own_publications,
    publish_version,
    unpublished_changes,
    withdraw_for_good,
)
from replay_web.learn.lessons.rendering import hint_html, step_json, verdict_json, worked_json
from replay_web.learn.lessons.reports import (
    Finish,
    Learners,
    PastAttempt,
    Try,
    attempt_json,
    attempts_by,
    finishes_by,
    misreadings_by,
    misreadings_since,
    tries_by,
)
from replay_web.learn.lessons.step_api_models import (
    HintRequest,
    RightAnswer,
    SavedStep,
    ShownAttempt,
    ShownStep,
    StepHint,
    StepSubmission,
    StepVerdict,
    WorkedAnswer,
)
from replay_web.learn.lessons.step_comparison import Reason
from replay_web.learn.lessons.step_progress import (
    classmates_tables,
    excuse_steps,
    open_tables,
    record_finished_games,
)
from replay_web.learn.lessons.store import load, may_copy, may_take, publication_times
from replay_web.learn.lessons.withdrawal import keep_assigned_lessons, keep_drafted_lessons

__all__ = [
    "ALWAYS",
    "LEARNERS_KEPT",
    "PLACEMENT_ID",
    "AttachmentId",
    "Edition",
    "Finish",
    "HintRequest",
    "Learner",
    "Learners",
    "PastAttempt",
    "Reason",
    "RightAnswer",
    "SavedStep",
    "ShownAttempt",
    "ShownStep",
    "StepHint",
    "StepSubmission",
    "StepVerdict",
    "StoredAttachment",
    "Try",
    "Work",
    "WorkedAnswer",
    "attempt_json",
    "attempts_by",
    "built_in",
    "classmates_tables",
    "course_editions",
    "excuse_steps",
    "find_learners_with",
    "finishes_by",
    "free_attachments",
    "hint_html",
    "is_own_lesson",
    "judge_table",
    "keep_assigned_lessons",
    "keep_card_memory_in",
    "keep_drafted_lessons",
    "learner_at",
    "lesson_activity",
    "lesson_states",
    "lesson_title",
    "load",
    "lock_lesson",
    "may_copy",
    "may_take",
    "misreadings_by",
    "misreadings_since",
    "next_up",
    "open_game",
    "open_tables",
    "open_to_pupils",
    "origins_of",
    "own_publication",
    "own_publications",
    "progress_in_lessons",
    "publication_times",
    "publish_version",
    "record_finished_games",
    "right_after_all",
    "step_json",
    "store_attachment",
    "tries_by",
    "unpublished_changes",
    "verdict_json",
    "visible_edition",
    "withdraw_for_good",
    "worked_json",
]
