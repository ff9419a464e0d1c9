from replay_web.games.table import api_routes, clean_up, pictures, routes
from replay_web.games.table.deadlines import DEADLINES
from replay_web.games.table.downtime import start_heartbeat
from replay_web.games.table.view_models import BotLabels, TablePage
from replay_web.platform.features import Feature

TABLE = Feature(
    __package__,
    blueprints=[routes.blueprint, api_routes.blueprint, pictures.blueprint],
    slots=["home_play", "home_resume", "viewer_actions"],
    page_data=[TablePage, BotLabels],
    before_deletion=clean_up.leave_all_tables,
    clean_up=[clean_up.clear_tables],
    start=start_heartbeat,
    timer=DEADLINES,
)
