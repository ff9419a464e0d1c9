from replay_web.games.review import pictures, routes, trends_routes
from replay_web.games.review.api_models import GradeNames
from replay_web.games.review.job import REVIEW_JOB
from replay_web.platform.features import Feature

REVIEW = Feature(
    __package__,
    blueprints=[routes.blueprint, trends_routes.blueprint, pictures.blueprint],
    slots=["library_tools", "viewer_actions", "viewer_head"],
    page_data=[GradeNames],
    jobs=[REVIEW_JOB],
)
