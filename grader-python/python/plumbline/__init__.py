"""Grades AI-built 3D work and says what is wrong and where."""

from ._grader import Grader, grade
from ._native import VERSION, Error
from ._report import Report
from ._sources import Source

__all__ = ["Error", "Grader", "Report", "Source", "grade"]
__version__ = VERSION
