from replay_web.platform.features import Feature
from replay_web.site.my_table import routes

MY_TABLE = Feature(__package__, blueprints=[routes.blueprint], slots=["account", "settings"])
