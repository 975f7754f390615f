"""Which dumps the argument of `verify` stands for."""

from pathlib import Path

from warehouse.base.paths import files_below, storable
from warehouse.ingest.loading import as_given, enclosing_file_set, set_members
from warehouse.loaders import registry

KIND = "dump"
ITSELF = "."


def find_dumps(given: Path) -> dict[str, Path]:
    """The folders by their `path` in the views. If `given` is a dump or a part of one, dumps below it do not count."""
    if not given.exists():
        return {}
    found = enclosing_file_set(given)
    folder = as_given(found[1], given) if found and found[0] == KIND else given
    if set_members(KIND, folder):
        return {ITSELF: folder}
    names = files_below(given, links=True) if given.is_dir() else []
    for link in [name for name in names if (given / name).is_dir()]:
        target = (given / link).resolve()
        # A link such as `latest` leads to dumps that are checked anyway. Any other would hide its dumps.
        if not (target.is_relative_to(given.resolve()) or given.resolve().is_relative_to(target)):
            names += [f"{link}/{name}" for name in files_below(given / link)]
    prefixes = {found[1] for found in map(registry.file_set, names) if found and found[0] == KIND}
    return {storable(prefix.removesuffix("/")): given / prefix for prefix in sorted(prefixes)}
