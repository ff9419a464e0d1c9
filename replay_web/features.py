"""A feature is a folder here: `routes.py` and any `*_routes.py`, `models.py`, templates, static."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Final

from flask import Blueprint, Flask

ROOT: Final = Path(__file__).parent


def feature_blueprint(module: str) -> Blueprint:
    """The blueprint for a feature's `routes.py`, named after its folder."""
    return Blueprint(module.split(".")[1], module)


def feature_names() -> list[str]:
    return sorted(path.parent.name for path in ROOT.glob("*/routes.py"))


def feature_modules(pattern: str) -> list[ModuleType]:
    """Each feature's modules of this name."""
    paths = sorted(ROOT.glob(f"*/{pattern}.py"))
    return [import_module(f"replay_web.{path.parent.name}.{path.stem}") for path in paths]


def load_models() -> None:
    feature_modules("models")


def load_blueprints() -> list[Blueprint]:
    feature_modules("*_routes")
    return [module.blueprint for module in feature_modules("routes")]


def start_features(app: Flask) -> None:
    """Run each feature's `startup.start()`, once in a server process, before it serves."""
    for module in feature_modules("startup"):
        with app.app_context():
            module.start()
