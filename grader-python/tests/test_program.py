import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import FLAWED, GOOD, OBJECT, ONE_PER_LANE, PROGRAM, TIMEOUT_SECONDS, native, run


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["grade", GOOD, "--task", "practice"], 0),
        (["grade", FLAWED, "--task", "practice", "--format", "junit"], 1),
        (["grade", "absent.step"], 2),
        (["grade", "--no-such-flag"], 2),
        (["grade", OBJECT, "--task", "ring-toss"], 3),
        (["--help"], 0),
        (["completions", "bash"], 0),
    ],
)
def test_it_is_the_native_program(arguments: list[str | Path], status: int) -> None:
    ours, expected = run(*arguments), native(*arguments)
    assert (ours.returncode, ours.stdout, ours.stderr) == (status, expected.stdout, expected.stderr)


def test_it_runs_as_a_module() -> None:
    assert run("-m", "plumbline", "--version", program=Path(sys.executable)).stdout == native("--version").stdout


def test_a_batch_starts_its_worker_and_no_run_is_imported(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for example, name in zip(ONE_PER_LANE, ["export.step", "scene.json", "asset.ts"], strict=True):
        (folder := Path("runs/model", example.parent.name, "1")).mkdir(parents=True)
        shutil.copy(example, folder / name)
    for name in ("_native.py", "plumbline.py"):
        Path(name).write_text("raise SystemExit(9)")
    assert run("batch", "runs", "--out", "graded").stdout.startswith("3 runs, 3 loaded")
    assert len(json.loads(run("board", "graded", "--format", "json").stdout)["cohorts"]) == 3


def test_a_suite_starts_its_commands(tmp_path: Path) -> None:
    (suite := tmp_path / "suite.yaml").write_text("models: [m]\ntasks: [{generate: {what: house, seed: 1}}]")
    done = run("run", suite, "--base-url", "http://127.0.0.1:1", "--out", tmp_path / "out", "--dry-run")
    assert done.returncode == 0
    assert "to begin" in done.stdout + done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")
def test_an_interrupt_ends_it_at_once(tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "run.step")
    # A shell starts its background jobs with interrupts ignored.
    process = subprocess.Popen(
        [PROGRAM, "grade", pipe], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    # This opens once the program is reading.
    with process, pipe.open("wb"):
        process.send_signal(signal.SIGINT)
        assert process.wait(TIMEOUT_SECONDS) == -signal.SIGINT
