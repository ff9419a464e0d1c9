from replay_web.platform.features import Feature
from replay_web.tools.decks import export, photo_routes, pictures, routes
from replay_web.tools.decks.api_models import Workbench

DECKS = Feature(
    __package__,
    blueprints=[routes.blueprint, photo_routes.blueprint],
    slots=["settings", "teach"],
    page_data=[Workbench],
    export=export.files_of,
    chosen_deck=pictures.chosen_pictures,
)
