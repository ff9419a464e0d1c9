from replay_web.library.demos import store_demos
from replay_web.library.store import purge_deleted
from replay_web.storage.database import db


def start() -> None:
    store_demos(db())
    purge_deleted(db())
    db().commit()
