from replay_web.platform.features import Feature
from replay_web.tools.scorepad import routes
from replay_web.tools.scorepad.api_models import NotedEntry

SCOREPAD = Feature(
    __package__,
    blueprints=[routes.blueprint],
    slots=["calculator_actions", "home_resume", "notebook_saved"],
    page_data=[NotedEntry],
)
