from replay_web.platform.features import Feature
from replay_web.tools.calculator import routes

CALCULATOR = Feature(__package__, blueprints=[routes.blueprint])
