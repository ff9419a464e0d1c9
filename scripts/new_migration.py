"""Write the migration that the models now need: python scripts/new_migration.py "Add …" """

import subprocess
import sys

from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

import replay_web.app  # noqa: F401 - Defines every feature's tables.
from replay_web.platform.storage.migrating import alembic_config

with create_engine("sqlite://").begin() as connection:
    config = alembic_config(connection)
    number = len(list(ScriptDirectory.from_config(config).walk_revisions())) + 1
    command.upgrade(config, "head")
    script = command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
subprocess.run([sys.executable, "-m", "ruff", "format", script.path], check=True)
