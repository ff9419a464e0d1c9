from replay_web.games.notebook import routes, store
from replay_web.platform.features import Feature

NOTEBOOK = Feature(
    __package__,
    blueprints=[routes.blueprint],
    slots=["home_resume", "library_tools", "library_top", "viewer_noted"],
    clean_up=[store.purge_orphans],
)
