"""A feature is a folder here: `routes.py` and any `*_routes.py`, `models.py`, templates, static."""

from importlib import import_module
from pathlib import Path
from typing import Final

from flask import Blueprint, Flask

ROOT: Final = Path(__file__).parent


def feature_blueprint(module: str) -> Blueprint:
    """The blueprint for a feature's `routes.py`, named after its folder."""
    return Blueprint(module.split(".")[1], module)


def feature_names() -> list[str]:
    return sorted(path.parent.name for path in ROOT.glob("*/routes.py"))


def load_models() -> None:
    for path in sorted(ROOT.glob("*/models.py")):
        import_module(f"replay_web.{path.parent.name}.models")


def load_blueprints() -> list[Blueprint]:
    for path in sorted(ROOT.glob("*/*_routes.py")):
        import_module(f"replay_web.{path.parent.name}.{path.stem}")
    return [import_module(f"replay_web.{name}.routes").blueprint for name in feature_names()]


def start_features(app: Flask) -> None:
    """Run each feature's `startup.start()`, once in a server process, before it serves."""
    for path in sorted(ROOT.glob("*/startup.py")):
        with app.app_context():
            import_module(f"replay_web.{path.parent.name}.startup").start()
