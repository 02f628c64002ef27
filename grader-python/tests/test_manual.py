"""Runs the examples of docs/python.md, as they stand there."""

import re
from pathlib import Path
from typing import Any

import inspect_ai
import pytest
from inspect_ai.dataset import Sample
from support import FLAWED, GOOD, HOUSE, REPOSITORY


def block(heading: str, language: str) -> str:
    """The first block of code in a language under a heading."""
    manual = (REPOSITORY / "docs/python.md").read_text(encoding="utf-8")
    found = re.search(rf"^#+ {heading}\n.*?^```{language}\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    assert found, heading
    return found[1]


def run(heading: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "example"}
    exec(block(heading, "python"), names)
    return names


def test_the_first_grade(capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(REPOSITORY)
    run("Grading from Python")
    assert capsys.readouterr().out == block("Grading from Python", "text")


def test_the_design_test(pytester: pytest.Pytester) -> None:
    example = block("Test a design", "python")
    pytester.makepyfile(test_right=example, test_wrong=example.replace("radius=4, height=30", "radius=5, height=30"))
    result = pytester.runpytest()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*interference*`p*` *`p*`*"])


def test_the_reward_function() -> None:
    reward = run("Reward a model")["reward"]
    right = HOUSE.with_name("good.json").read_text()
    assert reward(right) == reward(f"I export this scene:\n```json\n{right}\n```") == 1
    assert 0 < reward(HOUSE.read_text()) < 1
    assert [reward(junk) for junk in ("", "I cannot.", "{}", '{"nodes": {}}')] == [0, 0, 0, 0]


def test_the_scorer(tmp_path: Path) -> None:
    files = [{"export.step": str(GOOD)}, {"export.step": str(FLAWED)}, {"export.step": "no STEP"}, {}]
    task = inspect_ai.Task(
        dataset=[Sample(input="Build the winch.", files=left) for left in files],
        solver=[],
        scorer=run("Score in Inspect AI")["assembly"]("practice"),
        sandbox="local",
    )
    [log] = inspect_ai.eval(task, model="mockllm/model", log_dir=str(tmp_path), display="none")
    assert log.status == "success", log.error
    good, flawed, junk, absent = (next(iter(sample.scores.values())) for sample in log.samples)
    assert [score.value for score in (good, flawed, junk, absent)] == ["C", "I", "I", "I"]
    assert "`drum`" in flawed.explanation
