"""The teachers' hub."""

from flask import render_template

from replay_web.features import feature_blueprint

blueprint = feature_blueprint(__name__)


@blueprint.get("/teach")
def hub() -> str:
    return render_template("editor/hub.html")
