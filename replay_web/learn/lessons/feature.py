from replay_web.learn.lessons import export, routes, step_routes
from replay_web.learn.lessons.api_models import LessonOutline
from replay_web.platform.features import Feature

LESSONS = Feature(
    __package__,
    blueprints=[routes.blueprint, step_routes.blueprint],
    slots=["home_resume"],
    page_data=[LessonOutline],
    export=export.files_of,
)
