"""Write the migration that the models now need: python scripts/new_migration.py "Add …" """

import subprocess
import sys

from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from replay_web.features import load_models
from replay_web.storage.migrating import alembic_config

load_models()
with create_engine("sqlite://").begin() as connection:
    config = alembic_config(connection)
    number = len(list(ScriptDirectory.from_config(config).walk_revisions())) + 1
    command.upgrade(config, "head")
    script = command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
subprocess.run([sys.executable, "-m", "ruff", "format", script.path], check=True)
