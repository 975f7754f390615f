"""AITER's tables as inputs of commands, and the calls that are looked up in them."""

import re
from contextlib import suppress
from os import fspath
from os.path import exists, isfile
from pathlib import Path, PurePosixPath

from warehouse.base.device_names import device_name
from warehouse.base.errors import Diagnostic, LoadError, WarehouseError
from warehouse.base.paths import require
from warehouse.db.database import Database
from warehouse.ingest.reading import read_files
from warehouse.ingest.revisions import Comparison
from warehouse.ingest.workloads import read_workload
from warehouse.loaders.aiter import aiter_untuned
from warehouse.loaders.aiter.sheet import KEYS, call_cell, has_shape, headings_of
from warehouse.loaders.core.source import Source
from warehouse.storage.devices import with_traced_device
from warehouse.storage.families import family_of
from warehouse.storage.inputs import LOGIC, Family, Input, InputName, open_inputs

AITER = Family("AITER table", ("aiter_table", "aiter_untuned"))
AITER_LOGS = Family("AITER log", ("aiter_log",))
SELECTIONS = """
    SELECT
        line, m, n, batch, k, family, call, gfx, cu_num, table_path AS logic_path, table_line AS logic_line,
        NULL::BIGINT AS solution_position, kernel_name AS solution_name, libtype, time_us, key, padded_tokens, step,
        match, reason
    FROM answers ORDER BY call_no, family, gfx, cu_num, table_path, table_line
"""
"""What `which` shows of the table `answers`, in the names that it has for logic files."""

_NO_FAMILY = Family("nothing", ())
_LABEL = "WORKLOAD"
_PAIR = r"\b(\w+) ?[=:] ?([\w.]+)"
_THREE_SIZES = re.compile(r"[0-9]+(?:\s*[,xX]\s*[0-9]+){2}")
_LOGGED_DEVICES = """
    SELECT DISTINCT _aiter_cell(headings, cells, 'gfx'), CAST(_aiter_cell(headings, cells, 'cu_num') AS BIGINT)
    FROM raw_aiter_calls WHERE times_logged IS NOT NULL AND list_contains(headings, 'cu_num')
"""


def is_for_aiter(workload: InputName, tuned: InputName, family: str | None, db: InputName | None) -> bool:
    """Whether a look-up is meant for AITER's tables. In a folder that has logic files too, the workload decides."""
    if family is not None:
        return True
    is_log = isfile(workload) and family_of([workload], [LOGIC, AITER_LOGS]) == AITER_LOGS
    if family_of([tuned], [LOGIC, AITER], db) == AITER:
        return True
    return is_log and family_of([tuned], [_NO_FAMILY, AITER], db) == AITER


def with_whole_families(comparison: Comparison) -> Comparison:
    """Also load the unchanged tables of each family that has a changed one, because a key spans its files."""

    def places(paths: list[str]) -> dict[str, tuple[str, str | None]]:
        names = {path: PurePosixPath(path).name.replace("untuned", "tuned") for path in paths}
        return {
            path: (re.sub(r"(model_configs/)?[^/]*$", "", path), next((key for key in KEYS if key in name), None))
            for path, name in names.items()
            if "tuned" in name and name.endswith(".csv")
        }

    changed = set(places([*comparison.old.blobs, *comparison.new.blobs]).values())
    unchanged = [path for path in comparison.unchanged if path not in comparison.renamed]
    return comparison.including([path for path, place in places(unchanged).items() if place in changed])


def look_up(
    database: Database,
    workload: InputName,
    tuned: InputName,
    *,
    arch: str | None,
    cu_count: int | None,
    family: str | None,
    dtype: str | None,
    db: InputName | None,
    progress: bool,
) -> tuple[Input, list[Diagnostic]]:
    """Fill the table `answers` with the rows of `aiter_lookups`. Returns the tables and all warnings."""
    if arch is not None and not re.fullmatch(r"gfx[0-9a-f]+", arch := arch.lower().partition(":")[0]):
        raise WarehouseError(f"--arch: AITER's tables do not know {arch!r}; write a name such as gfx950")
    warnings = _read_calls(database, workload, dtype)
    arch, cu_count = with_traced_device(database, arch, cu_count)
    calls = database.value("SELECT collection FROM raw_files")
    logged = database.execute(_LOGGED_DEVICES)
    if family is not None:
        if family not in KEYS:
            raise WarehouseError(f"--family: unknown family {family!r}; choose from {', '.join(KEYS)}")
        database.execute("DELETE FROM raw_aiter_calls WHERE family <> ?", [family])
        database.execute("UPDATE raw_aiter_calls SET family = ?", [family])
    [given] = open_inputs(database, [tuned], [AITER], db=db, progress=progress)
    if not database.value("SELECT count(*) FROM _aiter_tables WHERE collection = ?", [given.collection]):
        raise WarehouseError(f"{tuned}: has only untuned tables; name the workload, then the tuned tables")
    if arch is None and not cu_count and len(logged) == 1:
        [(arch, cu_count)] = logged
        note = f"all misses are looked up for {device_name(arch, cu_count)}, which the MoE lines name"
        warnings.append(Diagnostic.warning(fspath(workload), None, note))
    arguments = [calls, given.collection, arch, cu_count or None]
    database.execute("CREATE TEMP TABLE answers AS FROM aiter_lookups(?, ?, ?, ?)", arguments)
    return given, warnings + given.warnings


def typed_cells(text: str) -> dict[str, str] | None:
    """The cells of a call on the command line: `M=17,N=4352,K=5376`, or those three numbers."""
    if _THREE_SIZES.fullmatch(text):
        return dict(zip("MNK", re.findall("[0-9]+", text), strict=True))
    pairs = re.findall(_PAIR, text)
    is_whole = not re.sub(_PAIR, "", text).strip(", ") and len(pairs) == len(dict(pairs))
    if not (pairs and is_whole):
        return None
    try:
        return {name: call_cell(headings_of([name])[0], cell) for name, cell in pairs}
    except ValueError as error:
        raise WarehouseError(f"{text}: {error}") from error


def _read_calls(database: Database, workload: InputName, dtype: str | None) -> list[Diagnostic]:
    label = fspath(workload)
    path = Path(label) if exists(label) else _typed_call(label.strip(), database.scratch)
    kind = path and _kind_of_calls(path)
    if path and kind:
        if dtype is not None:  # AITER has the type in one of several columns, or only in the family's name.
            advice = f"state the type in the call, as in M=16,N=64,K=4096,dtype={dtype} or q_dtype_w={dtype}"
            raise WarehouseError(f"--dtype is not for calls in AITER's notation; {advice}, or give --family")
        try:
            warnings = read_files(database, "/calls", [path], kinds=(), what="workload", default_kind=kind).warnings
        except WarehouseError as error:
            raise WarehouseError(str(error).replace(str(path), label if exists(label) else _LABEL)) from error
        if not exists(label):
            database.execute("UPDATE raw_aiter_calls SET line = 1")  # The header above a typed call is our own.
        if warnings and not database.value("SELECT count(*) FROM raw_aiter_calls"):
            raise WarehouseError(f"{warnings[0]}; no call is left, so check the file")
        return warnings
    if path and not exists(label):
        raise WarehouseError(f"{label}: has a name that is in no key of AITER; write it like M=17,N=4352,K=5376")
    warnings = read_workload(database, workload, dtype=dtype)
    database.execute("INSERT INTO raw_aiter_calls BY NAME SELECT file_id, c.* FROM _aiter_gemm_calls AS c, raw_files")
    if database.value("SELECT count(*) FROM raw_files WHERE kind = 'torch_trace'"):
        return warnings  # PyTorch's M and N are AITER's too.
    note = "read in Tensile's convention, where m is AITER's N, and n is its M"
    return [*warnings, Diagnostic.warning(label if exists(label) else _LABEL, None, note)]


def _kind_of_calls(path: Path) -> str | None:
    require(path)
    if not path.is_file():
        return None if path.is_dir() else "aiter_log"  # A pipe can be read only once.
    if family_of([path], [LOGIC, AITER_LOGS]) == AITER_LOGS:
        return "aiter_log"
    with suppress(LoadError, OSError):
        if aiter_untuned.could_be(Source.at(path)):
            return "aiter_untuned"
    return None


def _typed_call(text: str, scratch: Path) -> Path | None:
    """A file for a call on the command line: a line of a log, `M=17,N=4352,K=5376`, or those three numbers."""
    if "shape is" in text or "[fused_moe]" in text:
        path, text = scratch / "call.log", f"[aiter] {text}\n"
    elif cells := typed_cells(text):
        if not has_shape(headings_of(cells)):
            raise WarehouseError(f"{text}: a call needs M, N and K, or token, model_dim and inter_dim; add the rest")
        cells = dict(zip(headings_of(cells), cells.values(), strict=True))  # A file's m, n and k would be Tensile's.
        path, text = scratch / "call.csv", f"{','.join(cells)}\n{','.join(cells.values())}\n"
    else:
        return None
    path.write_bytes(text.encode(errors="replace"))
    return path
