from replay_web.platform.features import Feature
from replay_web.tools.calculator import pictures, routes

CALCULATOR = Feature(__package__, blueprints=[routes.blueprint, pictures.blueprint])
