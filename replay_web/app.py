"""The Flask app."""

from flask import Flask, g
from flask.typing import ResponseReturnValue
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from replay_web.accounts.identity import greet
from replay_web.features import load_blueprints
from replay_web.settings import Settings
from replay_web.site.errors import handle_errors
from replay_web.site.language import MessageJSON, remember_language
from replay_web.site.security import secure
from replay_web.site.templating import prepare_templates
from replay_web.storage.database import open_database


class _App(Flask):
    json_provider_class = MessageJSON

    def dispatch_request(self) -> ResponseReturnValue:
        answer = super().dispatch_request()
        # Before anything is sent, so that what is acknowledged has been stored.
        if "session" in g:
            g.session.commit()
        return answer


def create_app(settings: Settings | None = None) -> Flask:
    """The app on its database, which is made or migrated if need be."""
    settings = settings or Settings.from_environment()
    app = _App(__name__, static_folder=None)
    app.config.update(SETTINGS=settings, COMPRESS_ALGORITHM=["gzip"], COMPRESS_STREAMS=False)
    app.extensions["database"] = open_database(settings)
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, hops, hops, hops)  # type: ignore[method-assign]
    prepare_templates(app)
    Compress(app)
    secure(app)
    handle_errors(app)
    app.after_request(remember_language)
    app.after_request(greet)
    app.teardown_appcontext(_close_session)
    for blueprint in load_blueprints():
        app.register_blueprint(blueprint)
    return app


def _close_session(error: BaseException | None) -> None:
    if "session" in g:
        g.pop("session").close()
