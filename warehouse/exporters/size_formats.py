"""The names of the formats that `convert` reads and writes."""

from enum import StrEnum

from warehouse.base.errors import WarehouseError
from warehouse.loaders.registry import SIZE_LIST_KINDS


class SizeFormat(StrEnum):
    CSV = "csv"
    TENSILE_EXACT = "tensile_exact"
    DEEPBENCH_GEMM = "deepbench_gemm"
    SIZE_LIST = "size_list"
    ROCBLAS_BENCH = "rocblas_bench"
    HIPBLASLT_BENCH = "hipblaslt_bench"
    FULL_CSV = "full_csv"
    CALLS_CSV = "calls_csv"

    @classmethod
    def named(cls, name: str, option: str) -> "SizeFormat":
        """The tool's own name, `rocblas-bench`, is accepted too."""
        try:
            return cls(name.lower().replace("-", "_"))
        except ValueError:
            raise WarehouseError(f"{option}: unknown format {name!r}; choose from {', '.join(cls)}") from None

    @property
    def kind(self) -> str:
        """The loader that reads it."""
        if self.value in SIZE_LIST_KINDS:
            return self.value
        return "bench_commands" if self in (self.ROCBLAS_BENCH, self.HIPBLASLT_BENCH) else "size_list"
