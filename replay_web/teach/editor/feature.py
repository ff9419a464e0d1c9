from replay_web.platform.features import Feature
from replay_web.teach.editor import (
    clean_up,
    course_routes,
    draft_routes,
    file_routes,
    routes,
    step_routes,
)
from replay_web.teach.editor.page_models import EditorCatalogue, LessonMenu

EDITOR = Feature(
    __package__,
    blueprints=[
        routes.blueprint,
        file_routes.blueprint,
        step_routes.blueprint,
        draft_routes.blueprint,
        course_routes.blueprint,
    ],
    slots=["calculator_actions", "home_resume", "learn", "lesson_end", "teach", "viewer_teach"],
    page_data=[EditorCatalogue, LessonMenu],
    clean_up=[clean_up.free_unused_files],
)
