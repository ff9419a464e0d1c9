import io
import json
import re
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay_web.games.library.importing import unpacked
from schemas import limits
from schemas.errors import HuapaiError
from tests.games import broken, encoded, game, zipped


def upload(client, files):
    token = re.search(r'data-csrf="([^"]+)"', client.get("/records").text)[1]
    form = {"files": [(io.BytesIO(content), name) for name, content in files.items()]}
    answer = client.post("/api/v1/records/uploads", data=form, headers={"X-CSRFToken": token})
    return {each["file"]: each for each in answer.json["files"]}


def opened(content):
    """What a file unpacks to, with each refusal in words, and the peak memory used."""
    tracemalloc.start()
    try:
        found = [str(each) for _, each in unpacked("a.zip", io.BytesIO(content))]
        return found, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.both_databases
def test_one_bad_file_does_not_stop_the_rest(client):
    inside = {
        "夜/1.json": encoded(game()),
        "夜/2.JSON": encoded(game(2)),
        "cut.json": encoded(game(3))[:200],
        "inner.zip": zipped({}),
        "__MACOSX/夜/._1.json": b"\0\5",
        "README.txt": b"",
    }
    files = {"a.json": encoded(game()), "b.zip": zipped(inside), "c.json": encoded(broken())}
    report = upload(client, files | {"d.zip": zipped(inside)[:300], "e.zip": zipped({})})
    assert {name: each["status"] for name, each in report.items()} == {
        "a.json": "added",
        "b.zip/夜/1.json": "known",
        "b.zip/夜/2.JSON": "added",
        "b.zip/cut.json": "refused",
        "b.zip/inner.zip": "refused",
        "c.json": "added",
        "d.zip": "refused",
        "e.zip": "refused",
    }
    assert report["c.json"]["fault"]["event"] == 6
    assert "damaged" in report["d.zip"]["fault"]["message"]
    assert len(client.get("/api/v1/records").json["records"]) == 3


def test_names_from_chinese_windows_are_read():
    content = zipped({"XXXX.json": b"{}"}).replace(b"XXXX", "牌谱".encode("gbk"))
    assert list(unpacked("a.zip", io.BytesIO(content))) == [("a.zip/牌谱.json", b"{}")]


def with_stated_size(content, size):
    """A zip whose directory gives another unpacked size for each file."""
    stated = size.to_bytes(4, "little")
    return re.sub(rb"(?s)(PK\x01\x02.{20}).{4}", lambda found: found[1] + stated, content)


def test_bombs_are_refused_without_being_unpacked():
    zeros = bytes(8 * limits.RECORD_BYTES)
    many = {f"{n}.json": b"" for n in range(limits.ZIP_FILES + 1)}
    wide = with_stated_size(zipped({f"{n}.json": b"" for n in range(200)}), limits.RECORD_BYTES)
    for content, words in (
        (zipped({"a.json": zeros}), "larger than the limit of 4 MB"),
        (with_stated_size(zipped({"a.json": zeros}), 100), "damaged"),
        (with_stated_size(zipped({"a.json": zeros[:9999]}, ZIP_BZIP2), 100), "unusual way"),
        (wide, "over 512 MB"),
        (zipped(many, ZIP_STORED), "over 20000 files"),
    ):
        (refusal,), peak = opened(content)
        assert words in refusal and peak < limits.RECORD_BYTES


def test_a_password_is_named():
    locked = re.sub(rb"(?s)(PK\x01\x02.{4}).", b"\\1\x01", zipped({"a.json": b"{}"}))
    assert "password" in opened(locked)[0][0]


def _small_zip():
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, method in (("牌.json", ZIP_DEFLATED), ("b.json", ZIP_STORED)):
            with archive.open(name, "w", force_zip64=method == ZIP_STORED) as entry:
                entry.write(b"[1]" * 9)
            archive.compression = method
    return file.getvalue()


_ZIP = _small_zip()


@settings(max_examples=600)
@given(st.dictionaries(st.integers(4, len(_ZIP) - 1), st.integers(0, 255), max_size=8))
def test_a_damaged_zip_gives_files_or_named_errors(damage):
    content = bytes(damage.get(at, byte) for at, byte in enumerate(_ZIP))
    found = list(unpacked("a.zip", io.BytesIO(content)))
    assert found and all(isinstance(each, bytes | HuapaiError) for _, each in found)


def test_import_and_export_commands(huapai, tmp_path):
    folder = tmp_path / "in/深/层"
    folder.mkdir(parents=True)
    (folder / "a.json").write_text(json.dumps(game(club=1), ensure_ascii=False), "gb18030")
    (folder / "._a.json").write_bytes(b"\0")
    (tmp_path / "in/b.zip").write_bytes(zipped({"b.json": encoded(game(2))}))
    done = huapai("import", "in")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "Added: 2. Already in the library: 0. Refused: 0.\n"

    assert huapai("export", "--out", "out").stdout == "Records written to out: 2.\n"
    written = [json.loads(path.read_bytes()) for path in (tmp_path / "out").iterdir()]
    assert sorted(written, key=lambda each: each["seed"]) == [game(2), game(club=1)]

    (tmp_path / "wrong.json").write_bytes(encoded(broken()))
    (tmp_path / "empty").mkdir()
    done = huapai("import", "missing.json", "wrong.json", "empty", "out")
    assert done.returncode == 1
    assert done.stdout.startswith("Added: 1. Already in the library: 2. Refused: 2.")
    assert [line.split(": ")[:2] for line in done.stderr.splitlines()] == [
        ["missing.json", "There is no such file or folder."],
        ["wrong.json", "Event 6, by the last player (末家)"],
        ["empty", "This folder has no .json file."],
    ]


def test_export_leaves_out_other_users_unless_asked(client, huapai):
    upload(client, {"a.json": encoded(game())})
    assert huapai("export", "--out", "host").stdout.endswith(": 0.\n")
    assert huapai("export", "--out", "all", "--all").stdout.endswith(": 1.\n")
