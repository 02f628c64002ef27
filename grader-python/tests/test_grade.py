import gzip
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from support import FLAWED, GOOD, KEY, OBJECT, ONE_PER_LANE, native

import plumbline


@pytest.mark.parametrize("example", ONE_PER_LANE, ids=lambda example: example.parent.name)
def test_each_lane_gives_the_report_of_the_command_line(example: Path) -> None:
    task = example.parent.name
    expected = native("grade", example, "--task", task, "--format", "json").stdout
    for source in (example, str(example), (example.name, example.read_bytes())):
        report = plumbline.grade(source, task=task)
        assert report.render("json") == expected
    assert report.to_dict() == json.loads(expected)
    assert report.verdict == report.to_dict()["verdict"]

    unnamed = plumbline.grade(gzip.compress(example.read_bytes()), task=task)
    assert (unnamed.checks, unnamed.findings) == (report.checks, report.findings)


def test_a_key_and_a_task_may_be_bytes() -> None:
    task = KEY.with_name("task.yaml").read_bytes()
    in_memory = plumbline.grade(FLAWED, ref=(KEY.name, KEY.read_bytes()), task=task)
    assert in_memory.to_dict() == plumbline.grade(FLAWED, ref=KEY, task="practice").to_dict()


def test_a_placement_list_finds_its_parts_in_a_kit() -> None:
    placements = b"schema_version: assembly_spec.v0.1\ninstances: [{id: all, source_path: good.step, transform: {}}]"
    assert plumbline.grade(placements, ref=KEY, kit=GOOD.parent)
    assert plumbline.grade(placements, ref=KEY, kit=(GOOD.name, GOOD.read_bytes()))


def test_the_profile_is_that_of_the_command_line() -> None:
    expected = native("grade", FLAWED, "--ref", KEY, "--profile", "marb", "--format", "json").stdout
    assert plumbline.grade(FLAWED, ref=KEY, profile="marb").render("json") == expected


def test_a_grader_needs_its_key_file_no_more(tmp_path: Path) -> None:
    key = tmp_path / KEY.name
    key.write_bytes(KEY.read_bytes())
    grader = plumbline.Grader(ref=key)
    key.unlink()
    assert [grader.grade(run).verdict for run in (GOOD, FLAWED, GOOD)] == ["pass", "fail", "pass"]


@pytest.mark.parametrize(
    ("submission", "flag", "value"),
    [
        ("absent.step", "task", "practice"),
        (GOOD, "task", "absent"),
        (GOOD, "task", "corner-house"),
        (GOOD, "ref", OBJECT),
    ],
)
def test_an_error_has_the_message_of_the_command_line(submission: str | Path, flag: str, value: Any) -> None:
    with pytest.raises(plumbline.Error) as raised:
        plumbline.grade(submission, **{flag: value})
    assert f"error: {raised.value}\n" == native("grade", submission, f"--{flag}", value).stderr


def test_a_link_to_the_key_is_refused(tmp_path: Path) -> None:
    (tmp_path / "run.step").symlink_to(KEY)
    with pytest.raises(plumbline.Error, match="a link to the answer key"):
        plumbline.grade(tmp_path / "run.step", ref=KEY)


def test_a_wrong_argument_is_named() -> None:
    wrong: Any = 7
    with pytest.raises(TypeError, match=r"ref is a path, .* not int"):
        plumbline.grade(GOOD, ref=wrong)
    with pytest.raises(ValueError, match="profile is"):
        plumbline.grade(GOOD, profile=str(wrong))  # type: ignore[arg-type]


def test_an_object_needs_neither_npm_nor_a_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    for variable in ("PATH", "HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert plumbline.grade(OBJECT)


def test_a_sandbox_that_cannot_start_is_no_fault_of_the_object() -> None:
    """In a program that embeds Python, `sys.executable` may be anything."""
    script = "import sys; sys.executable = sys.argv[1]; import plumbline; plumbline.grade(sys.argv[2])"
    done = subprocess.run([sys.executable, "-c", script, "false", OBJECT], capture_output=True, text=True)
    assert "plumbline.Error: cannot start the sandbox" in done.stderr
