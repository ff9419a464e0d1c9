"""The Flask app, and the list of its features."""

from collections.abc import Callable
from typing import Final

from flask import Flask
from flask.typing import ResponseReturnValue
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from replay_web.games.library.feature import LIBRARY
from replay_web.games.notebook.feature import NOTEBOOK
from replay_web.games.review.feature import REVIEW
from replay_web.games.table.feature import TABLE
from replay_web.games.viewer.feature import VIEWER
from replay_web.learn.lessons.feature import LESSONS
from replay_web.learn.practice.feature import PRACTICE
from replay_web.learn.trainer.feature import TRAINER
from replay_web.platform.clean_up import start_cleaning_up
from replay_web.platform.http.errors import handle_errors
from replay_web.platform.http.rate_limits import Counts
from replay_web.platform.http.security import secure
from replay_web.platform.identity.visitor import give_guest_cookie
from replay_web.platform.jobs.supervisor import Supervisor
from replay_web.platform.language import MessageJSON, remember_language
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import close_db, open_database
from replay_web.platform.transactions import run_in_transaction
from replay_web.site.account.feature import ACCOUNT
from replay_web.site.home.feature import HOME
from replay_web.site.my_table.feature import MY_TABLE
from replay_web.slots import SLOTS
from replay_web.teach.classes.feature import CLASSES
from replay_web.teach.editor.feature import EDITOR
from replay_web.teach.live.feature import LIVE
from replay_web.teach.paper.feature import PAPER
from replay_web.tools.calculator.feature import CALCULATOR
from replay_web.tools.decks.feature import DECKS
from replay_web.tools.rulebook.feature import RULEBOOK
from replay_web.tools.scorepad.feature import SCOREPAD
from replay_web.ui.feature import UI
from replay_web.ui.templating import error_page, prepare_templates

FEATURES: Final = (
    UI,
    *(LIBRARY, VIEWER, REVIEW, TABLE, NOTEBOOK),
    *(CALCULATOR, SCOREPAD, RULEBOOK, DECKS),
    *(LESSONS, TRAINER, PRACTICE),
    *(EDITOR, CLASSES, LIVE, PAPER),
    *(HOME, ACCOUNT, MY_TABLE),
)
JOB_KINDS: Final = tuple(kind for feature in FEATURES for kind in feature.jobs)


class _App(Flask):
    json_provider_class = MessageJSON

    def dispatch_request(self) -> ResponseReturnValue:
        return run_in_transaction(super().dispatch_request)


def create_app(settings: Settings | None = None) -> Flask:
    """The app on its database, which is made or migrated if need be."""
    settings = settings or Settings.from_environment()
    app = _App(__name__, static_folder=None)
    app.config.update(SETTINGS=settings, COMPRESS_ALGORITHM=["gzip"], COMPRESS_STREAMS=False)
    # Two packets. Compressing less than that costs more than it saves.
    app.config.update(COMPRESS_MIN_SIZE=2800, COMPRESS_LEVEL=4)
    app.extensions["database"] = open_database(settings)
    app.extensions["rate_counts"] = Counts(app.extensions["database"], settings.data)
    app.extensions["features"] = FEATURES
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, hops, hops, hops)  # type: ignore[method-assign]
    prepare_templates(app, FEATURES, SLOTS)
    Compress(app)
    secure(app)
    handle_errors(app, error_page)
    app.after_request(remember_language)
    app.after_request(give_guest_cookie)
    app.teardown_appcontext(close_db)
    for feature in FEATURES:
        for blueprint in feature.blueprints:
            app.register_blueprint(blueprint)
    return app


def start_features(app: Flask, solver_ready: Callable[[], bool] = lambda: True) -> None:
    """Call this once in a server, before it serves.

    Jobs that need the solver are held back for as long as `solver_ready` returns False.
    """
    for feature in FEATURES:
        if feature.start:
            with app.app_context():
                feature.start()
    jobs = Supervisor(app.config["SETTINGS"], app.extensions["database"], JOB_KINDS, solver_ready)
    app.extensions["jobs"] = jobs
    jobs.start()
    start_cleaning_up(app)
