from replay_web.games.library import export, import_routes, merging, routes, startup, store, uploads
from replay_web.games.library.import_job import IMPORT_JOB
from replay_web.platform.features import Feature

LIBRARY = Feature(
    __package__,
    blueprints=[routes.blueprint, import_routes.blueprint],
    slots=["home"],
    jobs=[IMPORT_JOB],
    start=startup.start,
    export=export.files_of,
    before_merge=merging.keep_duplicates,
    clean_up=[store.purge_deleted, uploads.purge_imports],
)
