"""Turns what a caller passes into a path or a file's content."""

import os
import sys
from typing import Any, Protocol, TypeAlias

from . import _native


class _Shape(Protocol):
    """A shape of build123d or CadQuery."""

    @property
    def wrapped(self) -> object: ...


class _Builder(Protocol):
    """build123d's `BuildPart`."""

    @property
    def part(self) -> object: ...


class _Container(Protocol):
    """CadQuery's `Workplane` or `Assembly`."""

    @property
    def objects(self) -> object: ...


Source: TypeAlias = (
    str | os.PathLike[str] | bytes | bytearray | memoryview | tuple[str, bytes] | _Shape | _Builder | _Container
)
"""A path, a file's content, a pair of a file's name and content, or an object of CadQuery or build123d."""

Plain: TypeAlias = str | tuple[str | None, bytes]


def plain(source: Source, role: str) -> Plain:
    """The form that the native module takes. `role` names a CAD object's file, and the argument in an error."""
    match source:
        case str() | os.PathLike():
            return os.fsdecode(source)
        case bytes() | bytearray() | memoryview():
            return None, bytes(source)
        case (str(name), bytes(content)):
            return name, content
    # The classes say which library it is of, so neither has to be imported to ask.
    libraries = {kind.__module__.partition(".")[0] for kind in type(source).__mro__}
    library = next((name for name in _EXPORTERS if name in libraries), None)
    if library is None:
        raise TypeError(f"{role} is a path, bytes, or an object of CadQuery or build123d, not {type(source).__name__}")
    return f"{role}.step", _as_step(source, library, role)


def anchored(source: Plain, role: str) -> Plain:
    """The same source for a process in any folder."""
    is_path = isinstance(source, str) and not (role == "task" and _native.is_built_in_task(source))
    return os.path.join(os.getcwd(), str(source)) if is_path else source


def _as_step(model: object, library: str, role: str) -> bytes:
    # Imported late, since the `plumbline` program waits for this package's imports.
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "model.step")
        try:
            _EXPORTERS[library](sys.modules[library], model, path)
            with open(path, "rb") as file:
                return file.read()
        except Exception as cause:
            raise _native.Error(f"{role}: {library} cannot write it as STEP: {cause}") from cause


def _export_build123d(build123d: Any, model: Any, path: str) -> None:
    build123d.export_step(model.part if isinstance(model, build123d.BuildPart) else model, path)


def _export_cadquery(cadquery: Any, model: Any, path: str) -> None:
    # An assembly's own exporter keeps the names of its parts.
    if isinstance(model, cadquery.Assembly):
        cadquery.occ_impl.exporters.assembly.exportAssembly(model, path)
    else:
        cadquery.exporters.export(model, path)


_EXPORTERS = {"build123d": _export_build123d, "cadquery": _export_cadquery}
