from recorder.wording.score_text import ExplainedScore
from replay_web.platform.features import Feature
from replay_web.ui import downloads, hand_input, hu_table, pictures, routes
from replay_web.ui.board import Board
from replay_web.ui.cards.routes import blueprint as cards_blueprint
from replay_web.ui.cards.startup import warm_up
from replay_web.ui.my_table.api_models import RulesFieldsData
from replay_web.ui.my_table.routes import blueprint as my_table_blueprint
from replay_web.ui.my_table.store import keep_guests_table
from schemas.rules import Rules

UI = Feature(
    __package__,
    blueprints=[
        routes.blueprint,
        downloads.blueprint,
        hand_input.blueprint,
        hu_table.blueprint,
        pictures.blueprint,
        cards_blueprint,
        my_table_blueprint,
    ],
    page_data=[Board, ExplainedScore, Rules, RulesFieldsData],
    warm_up=warm_up,
    before_merge=keep_guests_table,
)
