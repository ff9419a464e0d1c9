from replay_web.learn.lessons import (
    attachments,
    course_routes,
    export,
    routes,
    step_routes,
    withdrawal,
)
from replay_web.learn.lessons.api_models import LessonOutline, PlacementQuestions
from replay_web.platform.features import Feature

LESSONS = Feature(
    __package__,
    blueprints=[routes.blueprint, step_routes.blueprint, course_routes.blueprint],
    slots=["home_resume"],
    page_data=[LessonOutline, PlacementQuestions],
    export=export.files_of,
    before_merge=attachments.share_attachments,
    clean_up=[withdrawal.free_withdrawn_lessons],
)
