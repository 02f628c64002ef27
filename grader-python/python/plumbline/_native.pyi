from typing import Literal, TypeAlias, final

from typing_extensions import Self

__all__ = ["VERSION", "Error", "Grader", "Report", "is_built_in_task", "main"]

_Source: TypeAlias = str | tuple[str | None, bytes]

VERSION: str

class Error(Exception):
    """The work could not be graded."""

@final
class Grader:
    def __new__(
        cls,
        profile: str,
        *,
        ref: _Source | None = None,
        task: _Source | None = None,
        kit: _Source | None = None,
        spec: _Source | None = None,
        bindings: _Source | None = None,
    ) -> Self: ...
    def grade(self, submission: _Source) -> Report: ...

@final
class Report:
    def __new__(cls, json: str) -> Self: ...
    @property
    def verdict(self) -> Literal["pass", "fail", "unverified"]: ...
    @property
    def totals(self) -> dict[str, float]: ...
    def render(self, format: str) -> str: ...
    def __getnewargs__(self) -> tuple[str]: ...

def is_built_in_task(name: str) -> bool: ...
def main() -> int: ...
