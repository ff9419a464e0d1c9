from replay_web.games.viewer import choice_routes, note_routes, pictures, routes
from replay_web.games.viewer.api_models import ViewedGame
from replay_web.games.viewer.timeline import Timeline
from replay_web.platform.features import Feature

VIEWER = Feature(
    __package__,
    blueprints=[
        routes.blueprint,
        note_routes.blueprint,
        choice_routes.blueprint,
        pictures.blueprint,
    ],
    slots=["home_resume"],
    page_data=[ViewedGame, Timeline],
)
