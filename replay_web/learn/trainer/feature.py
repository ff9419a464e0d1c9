from replay_web.learn.lessons import keep_card_memory_in
from replay_web.learn.trainer import drill_routes, routes, startup
from replay_web.learn.trainer.api_models import DrillPage
from replay_web.learn.trainer.card_memory import MemoryForLessons
from replay_web.platform.features import Feature

routes.blueprint.record_once(lambda state: keep_card_memory_in(state.app, MemoryForLessons()))

TRAINER = Feature(
    __package__,
    blueprints=[routes.blueprint, drill_routes.blueprint],
    slots=["home_resume", "learn_first"],
    page_data=[DrillPage],
    warm_up=startup.warm_up,
)
