"""Keep what today's code stores and answers as `tests/releases/N/`. It overwrites nothing.

    python -m tests.new_release N

First give each new public route a question in `tests/compatibility/scenario/`.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from recorder.api import PRESETS, play_game, write_record
from replay_web.app import create_app
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import DATABASE_FILE
from tests.club import TEACHER, everything, found_club
from tests.compatibility.transcript import RELEASES
from tests.noting import noted
from tests.replay_web.teach.classes.school import API, LESSON, ok
from tests.test_releases import KINDS, lines_in


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", "utf-8")


def other_files(client):
    """Records and lessons that use what the club's own do not."""
    for_two = play_game(["greedy", "greedy"], 1, PRESETS["five_jing"])
    return {
        "record-for-two": json.loads(write_record(for_two)),
        "record-noted": noted(play_game(["greedy"] * 3, 1, PRESETS["jingzhou"]), seats=(0,)),
        "lesson-house-rules": LESSON | {"version": 2, "rules": {"jing": "five"}},
        "lesson-checkpoint": checkpoint_lesson(client),
    }


def checkpoint_lesson(client):
    listed = ok(client.get(f"{API}/lessons"))["lessons"]
    lessons = (ok(client.get(f"{API}/lessons/{each['id']}")) for each in listed if each["built_in"])
    return next(each for each in lessons if any("practice" in step for step in each["steps"]))


def public_routes(client):
    paths = ok(client.get(f"{API}/openapi.json"))["paths"]
    return [
        f"{method.upper()} {re.sub('{(.*?)}', lambda part: f'<{part[1]}>', path)}\n"
        for path, operations in sorted(paths.items())
        for method, operation in sorted(operations.items())
        if path.startswith(API) and not operation.get("x-internal")
    ]


def keep_stored(release, data):
    app = create_app(Settings(data))
    club = found_club(app, app.test_client)
    teacher, files = club.teacher, {}
    for name, file in other_files(teacher).items():
        path = f"{API}/{name.partition('-')[0]}s"
        files[name] = f"{path}/{ok(teacher.post(path, json=file))['id']}"
    notebook = ok(teacher.post(f"{files['record-noted']}/notebook"))["id"]
    for name, path in ({kind: club.paths[kind] for kind in KINDS} | files).items():
        write_json(release / f"{name}.json", ok(teacher.get(path)))
    table = ok(teacher.get(f"{API}/my-table"))
    contents = {
        "account": TEACHER,
        "paths": club.paths,
        "files": files,
        "answers": {f"{API}/my-table": {part: table[part] for part in ("rules", "people")}},
        "notebooks": {notebook: lines_in(teacher, notebook)},
        "pages": [
            f"/teach/classes/{club.ids['classes']}",
            f"/teach/live/{club.ids['live']}/results",
        ],
    }
    (release / "routes.txt").write_text("".join(public_routes(teacher)), "utf-8")
    database = app.extensions["database"]
    rows = {name: len(rows) for name, rows in everything(database).items()}
    write_json(release / "contents.json", contents | {"rows": rows})
    database.dispose()  # Closing the last connection writes SQLite's log into the file.
    packed = gzip.compress((data / DATABASE_FILE).read_bytes(), mtime=0)
    (release / "database.sqlite3.gz").write_bytes(packed)


def main(number):
    release = RELEASES / number
    release.mkdir()
    with tempfile.TemporaryDirectory() as data:
        keep_stored(release, Path(data))
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-n0",
        Path(__file__).with_name("compatibility"),
    ]
    return subprocess.call(command, env=os.environ | {"RECORD_RELEASE": number})


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
