"""Makes a failed `assert report` print the findings. pytest itself shows only 240 characters of an object."""

import traceback

import pytest

from ._report import Report


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: "pytest.Item", call: "pytest.CallInfo[None]") -> None:
    if call.excinfo is None or not call.excinfo.errisinstance(AssertionError):
        return
    # pytest keeps an assertion's intermediate values as locals, so a report need not have a name.
    *_, (frame, _) = traceback.walk_tb(call.excinfo.tb)
    reports = dict.fromkeys(value for value in frame.f_locals.values() if type(value) is Report and not value)
    item.add_report_section(call.when, "plumbline", "\n\n".join(map(str, reports)))
