from flask import current_app

from replay_web.storage.database import app_engine
from replay_web.table.outage import Watch


def start() -> None:
    current_app.extensions["table_watch"] = watch = Watch(app_engine())
    watch.start()
