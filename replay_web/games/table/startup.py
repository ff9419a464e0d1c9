"""What the table starts in each server process."""

from threading import Thread

from flask import current_app

from recorder import coach
from replay_web.games.table.downtime import DowntimeMonitor
from replay_web.platform.storage.database import app_engine


def start() -> None:
    current_app.extensions["table_downtime"] = monitor = DowntimeMonitor(app_engine())
    monitor.start()
    # The bots are loaded while the first visitor is still choosing a table.
    Thread(target=coach.warm_up, name="warm-up", daemon=True).start()
