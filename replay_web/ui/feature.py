from recorder.wording.score_text import ExplainedScore
from replay_web.platform.features import Feature
from replay_web.ui import downloads, hand_input, routes
from replay_web.ui.board import Board
from replay_web.ui.cards.routes import blueprint as cards_blueprint
from replay_web.ui.cards.startup import warm_up
from schemas.rules import Rules

UI = Feature(
    __package__,
    blueprints=[routes.blueprint, downloads.blueprint, hand_input.blueprint, cards_blueprint],
    page_data=[Board, ExplainedScore, Rules],
    warm_up=warm_up,
)
