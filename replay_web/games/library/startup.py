from replay_web.games.library.demos import store_demos
from replay_web.platform.storage.database import db


def start() -> None:
    store_demos(db())
    db().commit()
