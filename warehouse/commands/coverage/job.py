"""What `coverage` is asked and what it answers, for every family."""

from dataclasses import dataclass, field
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.table import Table
from warehouse.share.size_lists import ConvertReport
from warehouse.storage.inputs import InputName


@dataclass
class CoverageJob:
    workload: InputName
    tuned: InputName
    arch: str | None
    cu_count: int | None
    missing: str | None
    transposes: str | None
    dtype: str | None
    operator: str | None
    db: InputName | None
    progress: bool
    family: str | None = None
    device: str | None = None
    apu: bool | None = None

    def refuse(self, searched: str, *options: str) -> None:
        """Stop if one of these options was given, because this family would ignore it."""
        for name in options:
            if getattr(self, name) is not None:
                raise WarehouseError(f"--{name.replace('_', '-')} is not for {searched}; leave it out")


@dataclass
class CoverageReport:
    problems: Table
    """Each distinct GEMM on each device, most work first, with its exact or nearest entry and its kernel."""
    summary: Table
    """arch, cu_count, problems, covered, without_library, covered_work_pct, is_apu, device_id."""
    missing: ConvertReport | None
    """If asked for: the sizes that none of the chosen architectures has tuned, most work first."""
    warnings: list[Diagnostic]
    logic_files: list[Path]
    """Those that were read; none for a collection."""
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about files that could not be read."""
    family: str = "logic"
    """What was searched: `logic`, `aiter`, or `profiles` for operator files. It decides the columns of the tables."""
    untuned: dict[str, str] = field(default_factory=dict)
    """With `missing`, for AITER: the text of each family's untuned table, by its file name."""
