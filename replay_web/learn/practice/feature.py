from replay_web.learn.practice import routes
from replay_web.learn.practice.api_models import ShownExercise
from replay_web.platform.features import Feature

PRACTICE = Feature(
    __package__, blueprints=[routes.blueprint], slots=["learn"], page_data=[ShownExercise]
)
