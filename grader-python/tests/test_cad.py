import subprocess
import sys
from typing import Any

import build123d
import pytest

import plumbline


def assert_pin_is_named(report: plumbline.Report) -> None:
    assert report.verdict == "fail"
    assert any(item["check"] == "position" and "pin" in item["message"] for item in report.findings), report.findings


def test_neither_library_is_imported() -> None:
    script = "import sys, plumbline; assert not {'build123d', 'cadquery', 'OCP'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_build123d() -> None:
    def assembly(lift: float) -> Any:
        plate = build123d.Box(60, 40, 10) - build123d.Cylinder(4, 10)
        pin = build123d.Pos(0, 0, lift) * build123d.Cylinder(4, 30)
        plate.label, pin.label = "plate", "pin"
        return build123d.Compound(children=[plate, pin])

    grader = plumbline.Grader(ref=assembly(0))
    assert grader.grade(assembly(0))
    assert_pin_is_named(grader.grade(assembly(8)))

    with build123d.BuildPart() as block:
        build123d.Box(10, 20, 30)
    assert plumbline.grade(block, ref=build123d.Box(30, 10, 20))
    assert plumbline.grade(block, ref=build123d.Box(30, 10, 25)).verdict == "fail"
    with pytest.raises(plumbline.Error, match="submission: build123d cannot write it as STEP"):
        plumbline.grade(build123d.BuildPart())


def test_cadquery() -> None:
    cadquery = pytest.importorskip(
        "cadquery", reason="CadQuery is over 1 GB, so it is tested only where it is installed"
    )
    plate, pin = cadquery.Workplane().box(60, 40, 10).faces(">Z").hole(8), cadquery.Workplane().cylinder(30, 4)

    def assembly(lift: float) -> Any:
        return cadquery.Assembly().add(plate, name="plate").add(pin, name="pin", loc=cadquery.Location((0, 0, lift)))

    grader = plumbline.Grader(ref=assembly(0))
    assert grader.grade(assembly(0).toCompound())
    assert_pin_is_named(grader.grade(assembly(8)))
    assert plumbline.grade(plate, ref=plate.val())
    assert plumbline.grade(pin, ref=plate).verdict == "fail"
