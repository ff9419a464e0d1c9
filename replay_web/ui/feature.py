from replay_web.platform.features import Feature
from replay_web.ui import routes
from replay_web.ui.cards.routes import blueprint as cards_blueprint
from replay_web.ui.cards.startup import start

UI = Feature(__package__, blueprints=[routes.blueprint, cards_blueprint], start=start)
