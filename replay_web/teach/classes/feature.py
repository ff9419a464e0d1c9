from replay_web.platform.features import Feature
from replay_web.teach.classes import merging, pupil_routes, routes, teacher_routes

CLASSES = Feature(
    __package__,
    blueprints=[routes.blueprint, pupil_routes.blueprint, teacher_routes.blueprint],
    slots=["home_resume", "learn", "lesson_actions", "lesson_end", "teach"],
    before_merge=merging.join_stays,
)
