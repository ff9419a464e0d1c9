import json
from pathlib import Path

import tutorials.course
from tests.tutorials.grading.samples import lesson_file


def test_the_course_passes(huapai):
    done = huapai("lesson", "check", Path(tutorials.course.__file__).parent, "--lang", "en")
    assert (done.returncode, done.stderr) == (0, "")
    with_placement = len(tutorials.course.built_in_lessons()) + 1
    assert done.stdout == f"Right: {with_placement}. Wrong: 0.\n"


def test_every_fault_is_told_with_its_file_and_step(huapai, tmp_path):
    steps = {"kind": "arrange", "hand": "上孔"}, {"kind": "text"}, {"kind": "walk", "record": "r"}
    (tmp_path / "a.json").write_text(json.dumps(lesson_file(*steps)))
    (tmp_path / "b.json").write_text("{")
    done = huapai("lesson", "check", "a.json", "b.json", "--lang", "en")
    assert done.returncode == 1 and "a.json: Step “s2”: The lesson has no record" in done.stderr
    lines = huapai("lesson", "check", "--json", "a.json", "b.json").stdout.splitlines()
    faults = [[fault["step"] for fault in json.loads(line)["faults"]] for line in lines]
    assert faults == [["s0", "s2"], [None]]
    assert huapai("lesson", "check").returncode == 2


def test_rules_that_were_not_applied_are_reported_and_are_no_fault(huapai, tmp_path):
    step = {"kind": "text", "rules": {"jing": "five"}}
    (tmp_path / "a.json").write_text(json.dumps(lesson_file(step, rules={"haidi": True})))
    done = huapai("lesson", "check", "a.json", "--lang", "en")
    assert done.returncode == 0
    assert "not applied: haidi" in done.stderr and '"version": 2: jing' in done.stderr
    line = json.loads(huapai("lesson", "check", "--json", "a.json").stdout)
    assert (line["ok"], line["unknown_rules"]) == (True, ["haidi", "jing"])
