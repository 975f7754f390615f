"""What a file on disk is, as far as the guard against overwriting needs to know."""

import re
import zipfile
from contextlib import suppress

from warehouse.base.errors import LoadError
from warehouse.exporters.workbook import MAKER
from warehouse.loaders import registry
from warehouse.loaders.core.source import Source
from warehouse.loaders.logic.logic_heads import file_traits, may_agree, name_traits
from warehouse.loaders.profiles.operators import named_operator, operator_of

DATABASE, PARQUET, ROWS = "DuckDB", "Parquet", "result"
# How each format of `exporters/tables.py` starts, except CSV and TSV, which the registry knows.
_ROWS = re.compile(
    r"""\[\]\n\Z | \[\n\ \ \{" | \{".*\}\n | -\ .+:\s | \|\ .*\n\|\ --- | .*\n-[-\ ]*\n | <!.*\n.*\n<title>Result<""",
    re.VERBOSE,
)
_YAML_KEY = re.compile(r"^\w+:\s", re.MULTILINE)


def kind_of(source: Source) -> str:
    """A kind of the registry, or else DuckDB, Parquet, result (rows that a command printed), YAML, text or binary."""
    with source.location.open("rb") as file:
        start = file.read(12)
    if start[8:] == b"DUCK":
        return DATABASE
    if start.startswith(b"PAR1"):
        return PARQUET
    if start.startswith(b"PK\3\4"):
        with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(source.location) as archive:
            # Excel names the person who saved it in place of the second.
            return ROWS if archive.read("docProps/core.xml").count(MAKER.encode()) == 2 else "workbook"
    if file_set := registry.file_set(source.name):
        return file_set[0]
    with suppress(LoadError):
        if source.head:
            is_yaml = source.suffix in (".yaml", ".yml") and _YAML_KEY.search(source.head)
            return registry.recognise(source) or (ROWS if _ROWS.match(source.head) else "YAML" if is_yaml else "text")
        if source.is_gzipped and not any(source.unzipped()):
            return ROWS
    return "binary"


def is_other_library(old: Source, new: Source) -> bool:
    """Whether a logic file under one of Tensile's names would get the content of another architecture or problem."""
    return bool(name_traits(old.name)) and not may_agree(file_traits(old), file_traits(new))


def is_other_operator(old: Source, new: Source) -> bool:
    """Whether two operator files differ in operator. Under a name such as `clean.csv`, only the rows can tell."""
    if operator_of(old.name) == operator_of(new.name):
        return False
    before, after = ({line.strip() for line in list(file.lines("replace"))[1:]} - {""} for file in (old, new))
    if not before or not after:
        return bool(before or named_operator(old.name))
    return 2 * len(before & after) < min(len(before), len(after))
