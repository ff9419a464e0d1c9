from replay_web.games.library import export, merging, routes, startup, store
from replay_web.platform.features import Feature

LIBRARY = Feature(
    __package__,
    blueprints=[routes.blueprint],
    slots=["home"],
    start=startup.start,
    export=export.files_of,
    before_merge=merging.keep_duplicates,
    clean_up=[store.purge_deleted],
)
