"""Grading, once or many times against one key."""

import functools
import os
from collections.abc import Callable
from typing import Literal, TypeAlias

from . import _native
from ._report import Report
from ._sources import Plain, Source, anchored, plain

Profile: TypeAlias = Literal["exact", "marb"]
# A token that tells one grader from another with the same paths, then the profile, and each source with its role.
_Recipe: TypeAlias = tuple[bytes, Profile, tuple[tuple[str, Plain], ...]]


class Grader:
    """Grades any number of submissions against one task or key, which it prepares once.

    The arguments are the flags of `plumbline grade`. Threads may share a grader, and processes may inherit or
    unpickle one.
    """

    def __init__(
        self,
        *,
        ref: Source | None = None,
        task: Source | None = None,
        kit: Source | None = None,
        spec: Source | None = None,
        bindings: Source | None = None,
        profile: Profile = "exact",
    ) -> None:
        given = {"ref": ref, "task": task, "kit": kit, "spec": spec, "bindings": bindings}
        sources = {role: plain(source, role) for role, source in given.items() if source is not None}
        self._grader = _native.Grader(profile, **sources)
        anywhere = tuple((role, anchored(source, role)) for role, source in sources.items())
        self._recipe: _Recipe = (os.urandom(16), profile, anywhere)

    def grade(self, submission: Source) -> Report:
        """Grades without holding the GIL. Raises `Error` where `plumbline grade` would exit with status 2."""
        return Report(self._grader.grade(plain(submission, "submission")))

    def __reduce__(self) -> tuple[Callable[[_Recipe], "Grader"], tuple[_Recipe]]:
        return _restore, (self._recipe,)


# A pool pickles a grader anew for each chunk of work, and a worker should still prepare the key once.
@functools.lru_cache(maxsize=16)
def _restore(recipe: _Recipe) -> Grader:
    _, profile, sources = recipe
    grader = Grader.__new__(Grader)
    grader._grader, grader._recipe = _native.Grader(profile, **dict(sources)), recipe
    return grader


def grade(
    submission: Source,
    *,
    ref: Source | None = None,
    task: Source | None = None,
    kit: Source | None = None,
    spec: Source | None = None,
    bindings: Source | None = None,
    profile: Profile = "exact",
) -> Report:
    """Grades one submission, as `plumbline grade` does. For many against one key, a `Grader` is faster."""
    return Grader(ref=ref, task=task, kit=kit, spec=spec, bindings=bindings, profile=profile).grade(submission)
