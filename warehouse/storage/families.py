"""Find out which family of files a command was given, before it loads any of them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from os import fspath
from pathlib import Path

from warehouse.base.errors import LoadError
from warehouse.base.paths import files_below
from warehouse.loaders import registry
from warehouse.loaders.core.source import Source
from warehouse.storage.inputs import Family, InputName
from warehouse.storage.opening import default_path, open_warehouse

TRACES = Family("trace", ("trace",))


def family_of(names: Sequence[InputName], families: Iterable[Family], db: InputName | None = None) -> Family:
    """The first of `families` that the first input holds; if it holds none, the next input decides.

    If no input holds any, it is the first family, whose reader then says what is wrong.
    """
    families = list(families)
    wanted = [kind for family in families for kind in family.kinds]
    for name in names:
        found = set()
        for kind in _kinds(fspath(name), wanted, db):
            if kind in families[0].kinds:
                return families[0]
            found.add(kind)
        for family in families:
            if found.intersection(family.kinds):
                return family
    return families[0]


def _kinds(name: str, wanted: Sequence[str], db: InputName | None) -> Iterator[str | None]:
    path, warehouse = Path(name), Path(db or default_path())
    if (db is not None or not path.exists()) and warehouse.is_file():
        with open_warehouse(warehouse, read_only=True, create=False)[0] as stored:
            kinds = stored.execute("SELECT DISTINCT kind FROM raw_files WHERE collection = ?", [name])
        if kinds:
            yield from (kind for (kind,) in kinds)
            return
    for file in (path / below for below in files_below(path)) if path.is_dir() else [path]:
        with suppress(LoadError, OSError):
            if file.is_file():  # A pipe can be read only once.
                yield registry.recognise(Source.at(file), wanted)
