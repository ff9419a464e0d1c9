from replay_web.platform.features import Feature
from replay_web.tools.rulebook import routes
from replay_web.tools.rulebook.api_models import RuleBookPage

RULEBOOK = Feature(__package__, blueprints=[routes.blueprint], page_data=[RuleBookPage])
