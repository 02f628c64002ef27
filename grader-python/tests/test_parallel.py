import multiprocessing
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import FLAWED, GOOD, KEY, OBJECT, TIMEOUT_SECONDS

import plumbline

RUNS = [GOOD, FLAWED] * 4


def test_threads_share_a_grader() -> None:
    alone = [plumbline.grade(run, ref=KEY).to_dict() for run in RUNS]
    with ThreadPoolExecutor(len(RUNS)) as threads:
        assert [report.to_dict() for report in threads.map(plumbline.Grader(ref=KEY).grade, RUNS)] == alone


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")
def test_python_runs_during_a_grade(tmp_path: Path) -> None:
    """The grade waits at a pipe that only this thread can fill."""
    os.mkfifo(pipe := tmp_path / "run.step")
    reports = []
    grading = threading.Thread(target=lambda: reports.append(plumbline.grade(pipe, ref=KEY)))
    grading.start()
    pipe.write_bytes(GOOD.read_bytes())
    grading.join()
    assert [report.verdict for report in reports] == ["pass"]


# Python warns of any fork in a process that has threads.
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes_grade_after_their_parent_has(method: str) -> None:
    grader = plumbline.Grader(task="practice")
    alone = [grader.grade(run).to_dict() for run in RUNS]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert [report.to_dict() for report in pool.map_async(grader.grade, RUNS).get(TIMEOUT_SECONDS)] == alone
        assert pool.apply_async(plumbline.grade, [OBJECT]).get(TIMEOUT_SECONDS)
        with pytest.raises(plumbline.Error, match="cannot read it"):
            pool.apply_async(grader.grade, ["absent.step"]).get(TIMEOUT_SECONDS)


def test_a_grader_is_unpickled_once_and_in_any_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(KEY.parent)
    pickled = pickle.dumps(plumbline.Grader(ref=KEY.name, task="practice"))
    monkeypatch.chdir(tmp_path)
    assert pickle.loads(pickled).grade(GOOD)
    assert pickle.loads(pickled) is pickle.loads(pickled)


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.skipif(sys.platform == "win32", reason="it cannot fork")
def test_a_fork_uses_the_vision_model_after_its_parent_has(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("PLUMBLINE_SIGHT")
    grader = plumbline.Grader(task=OBJECT.parent.name)
    report = grader.grade(OBJECT)
    if "answers_sha256" not in report.to_dict()["inputs"]:
        pytest.skip("it needs the vision model, which `plumbline setup` gets")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(grader.grade, [OBJECT]).get(TIMEOUT_SECONDS).checks == report.checks
