from replay_web.platform.features import Feature
from replay_web.teach.paper import routes

PAPER = Feature(
    __package__,
    blueprints=[routes.blueprint],
    slots=["lesson_actions", "rulebook_points", "teach", "viewer_teach"],
)
