from replay_web.platform.features import Feature
from replay_web.tools.scorepad import routes

SCOREPAD = Feature(
    __package__, blueprints=[routes.blueprint], slots=["calculator_actions", "home_resume"]
)
