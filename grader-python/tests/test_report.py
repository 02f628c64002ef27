import html
import pickle

import pytest
from support import FLAWED, GOOD, OBJECT, native

import plumbline


def test_only_a_pass_is_true() -> None:
    reports = [plumbline.grade(run, task=run.parent.name) for run in (GOOD, FLAWED, OBJECT)]
    assert [(report.verdict, bool(report)) for report in reports] == [
        ("pass", True),
        ("fail", False),
        ("unverified", False),
    ]


def test_it_prints_as_on_the_command_line() -> None:
    report = plumbline.grade(FLAWED, task="practice")
    assert f"{report}\n" == native("grade", FLAWED, "--task", "practice").stdout
    assert repr(report) == "<Report: Fail flawed.step against reference.step, task practice>"
    assert report.totals["held_pct"] == report.to_dict()["metrics"]["gap"]["held_pct"]


def test_a_notebook_gets_the_page_with_its_pictures_and_names_stay_text() -> None:
    report = plumbline.grade(('"><script>.step', FLAWED.read_bytes()), task="practice")
    frame, _, rest = report._repr_html_().partition('srcdoc="')
    page, _, end = rest.partition('"')
    assert "sandbox" in frame
    assert end == "></iframe>"
    assert "data:image/png" in page
    assert html.unescape(page) == report.render("html")
    assert "<script>" not in report.render("html")


def test_it_survives_pickling() -> None:
    report = plumbline.grade(FLAWED, task="practice")
    copy = pickle.loads(pickle.dumps(report))
    assert (copy.to_dict(), str(copy), copy.totals) == (report.to_dict(), str(report), report.totals)


@pytest.mark.parametrize("body", ["assert grade()", "report = grade(); assert report.verdict == 'pass'"])
def test_a_failed_assertion_prints_every_finding_once(pytester: pytest.Pytester, body: str) -> None:
    grade = f"import plumbline\ndef grade(): return plumbline.grade({str(FLAWED)!r}, task='practice')"
    pytester.makepyfile(f"{grade}\ndef test_design(): {body}")
    result = pytester.runpytest()
    result.assert_outcomes(failed=1)
    assert result.stdout.str().count(str(plumbline.grade(FLAWED, task="practice"))) == 1
