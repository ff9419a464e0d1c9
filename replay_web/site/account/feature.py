from replay_web.platform.features import Feature
from replay_web.platform.quota import add_guests_use
from replay_web.platform.transactions import forget_receipts
from replay_web.site.account import clean_up, routes

ACCOUNT = Feature(
    __package__,
    blueprints=[routes.blueprint],
    before_merge=add_guests_use,
    clean_up=[forget_receipts, clean_up.forget_ended_sessions, clean_up.clear_empty_guests],
)
