import json

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recorder.bots.self_play import play_game
from recorder.game.records import read_record, write_record
from recorder.game.replay import check_file, verify_file
from schemas import limits
from schemas.errors import HuapaiError, TooLargeError
from schemas.json_schema import schema_path
from schemas.record import Record
from schemas.rules import PRESETS, Rules, preset_of


@pytest.fixture
def fields(won_record):
    return json.loads(write_record(won_record))


def fault(fields):
    return verify_file(json.dumps(fields).encode())


def test_a_file_has_one_event_to_a_line_and_fits_its_schema(won_record):
    text = write_record(won_record)
    assert "\\u" not in text
    assert sum(line.startswith('    {"type": ') for line in text.splitlines()) == len(
        won_record.events
    )
    jsonschema.validate(json.loads(text), json.loads(schema_path("record").read_bytes()))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("gb18030"),
        lambda text: ("\ufeff" + text).encode("gb18030"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: json.dumps(json.loads(text)).encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t").encode(),
    ],
)
def test_however_it_was_saved_it_reads_the_same(won_record, save):
    assert read_record(save(write_record(won_record))) == won_record


def test_unknown_fields_are_kept(fields):
    for part in (fields, fields["rules"], fields["players"][0], *fields["events"]):
        part["ours"] = {"kept": [1, None, "牌"]}
    assert json.loads(write_record(read_record(json.dumps(fields)))) == fields


def test_only_four_fields_are_required_and_a_game_may_stop_early(fields):
    del fields["rules"], fields["events"][-1]["groups"], fields["events"][-1]["main_jing"]
    for length in (len(fields["events"]), 9, 1):
        assert fault(fields | {"events": fields["events"][:length]}) is None


@pytest.mark.parametrize(
    ("change", "event", "words"),
    [
        (lambda f: f.update(version=3), None, "newer"),
        (lambda f: f.pop("format"), None, "not a game record"),
        (lambda f: f.pop("players"), None, "players"),
        (lambda f: f["rules"].update(min_hu=61), None, "rules.min_hu"),
        (lambda f: f["events"][0]["wall"].pop(), 0, "112"),
        (lambda f: f["events"][1].update(type="chi"), 1, "“chi”"),
        (lambda f: f["events"][1].update(seat=3), 1, "seat"),
        (lambda f: f["events"][-1].update(hu=99), -1, "99 胡"),
        (lambda f: f["events"].append({"type": "exhausted"}), -1, "already over"),
    ],
)
def test_a_fault_is_named_with_its_event(fields, change, event, words):
    change(fields)
    found = fault(fields)
    assert found.event == (len(fields["events"]) - 1 if event == -1 else event)
    assert words in str(found)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b'{"format": ', "cut short"),
        (b"{\n,}", "line 2"),
        (b"\xff\xff", "not text"),
    ],
)
def test_a_file_that_is_no_json(data, words):
    assert words in str(verify_file(data))


@pytest.mark.parametrize(
    "data", [b" " * (limits.RECORD_BYTES + 1), b"[" * 70 + b"]" * 70, b"[" * 99_999], ids=len
)
def test_past_a_limit(data):
    assert isinstance(verify_file(data), TooLargeError)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("别杠"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=400)
@given(st.data())
def test_any_change_gives_a_record_or_a_named_error(won_record, data):
    part = fields = json.loads(write_record(won_record))
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (part[key] and isinstance(part[key], dict | list) and data.draw(st.integers(0, 3))):
            break
        part = part[key]
    part[key] = data.draw(VALUES)
    found = fault(fields)
    if found is None:
        record = read_record(json.dumps(fields))
        assert read_record(write_record(record)) == record
    else:
        assert found.message.render("zh") != found.message.render("en")


@given(st.binary(max_size=200))
def test_any_bytes_give_a_named_error(data):
    assert isinstance(verify_file(data), HuapaiError)


def read(fields):
    return read_record(json.dumps(fields))


@pytest.fixture(scope="module")
def two_players():
    return write_record(play_game(["greedy"] * 2, 1))


@pytest.mark.parametrize(
    ("rules", "version"),
    [
        (PRESETS["common"], 1),
        (Rules(max_dui=8, points="ladder", haidi=True), 1),
        (Rules(wild_table="highest"), 2),
        (Rules(black_dui_bonus=False), 2),
    ],
)
@pytest.mark.parametrize("stated", [1, 2])
def test_the_version_follows_from_the_rules_however_the_record_was_made(
    won_record, rules, version, stated
):
    change = {"rules": rules, "version": stated}
    for record in (won_record.model_copy(update=change), Record(**dict(won_record) | change)):
        written = json.loads(write_record(record))
        assert (written["version"], read(written).rules) == (version, rules)


def test_old_rules_are_written_without_the_new_ones(fields):
    assert (fields["version"], len(fields["rules"])) == (1, 6)


@pytest.mark.parametrize(
    "extra",
    [
        {"max_dui": 0},
        {"points": "x"},
        {"points": "per_hu"},
        {"seats": 4},
        {"seats": 2},
        {"wilds": None},
        {"jing": ["三"]},
        {"regroup_tong": True},
        {"haidi": True},
    ],
    ids=str,
)
def test_what_version_1_ignored_is_still_kept_and_not_applied(fields, extra):
    fields["rules"] |= extra
    checked = check_file(json.dumps(fields).encode())
    assert (checked.fault, checked.rules.unknown) == (None, tuple(extra))
    assert preset_of(checked.rules) is None
    assert json.loads(write_record(read(fields))) == fields
    assert Rules(**checked.rules.model_dump()).stated == checked.rules.stated


def test_version_1_may_spell_out_every_default(fields):
    fields["rules"] = Rules().stated
    rules = read(fields).rules
    assert (rules.unknown, preset_of(rules)) == ((), "source")
    assert json.loads(write_record(read(fields))) == fields


@pytest.mark.parametrize("rule", [{"seats": 2}, {"wilds": 0}, {"points": "per_hu"}], ids=str)
def test_a_game_plainly_played_by_a_new_rule_is_read_so_whatever_its_version(rule):
    rules = Rules(**rule)
    played = play_game(["greedy"] * rules.seats, 1, rules)
    assert read(json.loads(write_record(played)) | {"version": 1}) == played


def test_version_2_refuses_a_value_that_it_does_not_know(fields):
    assert "rules.points" in str(fault(fields | {"version": 2, "rules": {"points": "x"}}))


HIGHLIGHT = {"event": 0, "text": "", "highlights": [{"card": "上", "seat": 2}]}
PASSES = [{"type": "pass", "seat": seat} for seat in range(3)]


@pytest.mark.parametrize(
    ("change", "event", "words"),
    [
        (lambda f: f["players"].append({"name": "C"}), None, "3 players"),
        (lambda f: f["rules"].pop("seats"), None, "2 players"),
        (lambda f: f["events"][0].update(dealer=2), 0, "no seat 2"),
        (lambda f: f["events"][5].update(seat=2), 5, "no seat 2"),
        (lambda f: f.update(notes=[HIGHLIGHT]), None, "note on event 0: There is no seat 2"),
        (
            lambda f: f.update(
                notes=[{"event": 0, "text": "", "variations": [{"events": PASSES}]}]
            ),
            None,
            "no seat 2",
        ),
    ],
)
def test_players_and_seats_must_fit_the_rules(two_players, change, event, words):
    fields = json.loads(two_players)
    change(fields)
    assert (fault(fields).event, words in str(fault(fields))) == (event, True)
