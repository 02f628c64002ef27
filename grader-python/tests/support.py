"""The example files, and the program that the wheel installs."""

import subprocess
import sysconfig
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
EXAMPLES = REPOSITORY / "tasks/examples"
KEY = REPOSITORY / "tasks/builtin/practice/reference.step"
GOOD = EXAMPLES / "practice/good.step"
FLAWED = EXAMPLES / "practice/flawed.step"
HOUSE = EXAMPLES / "corner-house/flawed.json"
OBJECT = REPOSITORY / "tasks/objects/ring-toss/reference.ts"
ONE_PER_LANE = [FLAWED, HOUSE, OBJECT]
PROGRAM = Path(sysconfig.get_path("scripts")) / "plumbline"
TIMEOUT_SECONDS = 120


def run(*arguments: str | Path, program: Path = PROGRAM) -> subprocess.CompletedProcess[str]:
    return subprocess.run([program, *arguments], capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS)


def native(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    """Runs the program that Cargo built."""
    return run(*arguments, program=REPOSITORY / "target/debug/plumbline")
