from replay_web.platform.features import Feature
from replay_web.site.account import routes

ACCOUNT = Feature(__package__, blueprints=[routes.blueprint])
