"""The result of a grade."""

import html
import json
from typing import Any, Literal

from . import _native


class Report:
    """The result of a grade. It is true only if it is a pass, and prints as on the command line."""

    def __init__(self, report: _native.Report) -> None:
        self._report = report

    @property
    def verdict(self) -> Literal["pass", "fail", "unverified"]:
        """The worst verdict of any check. `unverified` means that nothing failed, but not all could be measured."""
        return self._report.verdict

    @property
    def totals(self) -> dict[str, float]:
        """The numbers that a leaderboard shows, such as `held_pct` or `right_pct`. One not measured is absent."""
        return self._report.totals

    @property
    def checks(self) -> list[dict[str, Any]]:
        """Each check, with its `id`, `verdict` and `summary`."""
        return list(self.to_dict()["checks"])

    @property
    def findings(self) -> list[dict[str, Any]]:
        """What is wrong or could not be measured, each with its `check`, `message` and `parts`."""
        return list(self.to_dict()["findings"])

    def to_dict(self) -> dict[str, Any]:
        """The whole report, as `plumbline grade --format json` gives it."""
        return dict(json.loads(self.render("json")))

    def render(self, format: Literal["text", "json", "markdown", "junit", "html"] = "text") -> str:
        """The report in a form of `plumbline grade --format`."""
        return self._report.render(format)

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __str__(self) -> str:
        return self.render().rstrip()

    def __repr__(self) -> str:
        heading = " ".join(str(self).partition("\n")[0].split())
        return f"<Report: {heading}>"

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles out of the notebook.
        page = html.escape(self.render("html"))
        style = "width: 100%; height: 40rem; border: 0; resize: vertical"
        return f'<iframe title="Plumbline report" sandbox style="{style}" srcdoc="{page}"></iframe>'
