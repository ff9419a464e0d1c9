from replay_web.platform.features import Feature
from replay_web.site.home import routes

HOME = Feature(__package__, blueprints=[routes.blueprint])
