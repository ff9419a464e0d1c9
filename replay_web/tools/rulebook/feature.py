from replay_web.platform.features import Feature
from replay_web.tools.rulebook import routes

RULEBOOK = Feature(__package__, blueprints=[routes.blueprint])
