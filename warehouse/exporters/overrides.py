"""The override files of hipBLASLt and rocBLAS, from rows of the view `_bench_overrides`."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from warehouse.base.errors import LoadError, excerpt
from warehouse.loaders.core.numbers import parse_real
from warehouse.loaders.gemm.blas_calls import GEMM_FUNCTION
from warehouse.loaders.gemm.dtypes import bench_name, parse_dtype

Winner = Mapping[str, Any]

# One of hipBLASLt's readers goes by name and the other by position, so it needs exactly these, in this order.
_HIPBLASLT_HEADER = (
    "transA,transB,grouped_gemm,batch_count,m,n,k,alpha,lda,stride_a,beta,ldb,stride_b,ldc,stride_c,ldd,stride_d,"
    "a_type,b_type,c_type,d_type,compute_type,scaleA,scaleB,scaleC,scaleD,amaxD,activation_type,bias_vector,bias_type,"
    "rotating_buffer,hipblaslt-Gflops,hipblaslt-GB/s,us,solution_index,gcnArchName,CUs"
)
_HIPBLASLT_KEY = ("atype", "btype", "ctype", "computetype")
_ROCBLAS_HEADER = (
    "transA,transB,M,N,batch_count,K,alpha,beta,lda,ldb,ldc,{}input_type,output_type,compute_type,solution_index"
)
_STRIDES = "stride_a,stride_b,stride_c,"
_PLAIN_CELL = re.compile(r"-?[\w.][\w.:+-]*", re.ASCII)
_REAL_PART = re.compile(r"\(([^:]+):\s*0\)")


def hipblaslt_lines(revision: str, winners: Iterable[Winner]) -> Iterator[str]:
    yield f"Git Version: {revision}\n"
    for winner in winners:
        cells = _cells(winner)
        # The library skips these columns. A cell may not be empty, so 0 stands for unknown.
        unread = {key: "0" for key in _keys(_HIPBLASLT_HEADER) if key not in _HIPBLASLT_KEY}
        unread |= {"activationtype": "none", "biastype": "none", "gcnarchname": winner["arch"] or "unknown"}
        unread |= {"dtype": cells.get("ctype", "")}
        cells |= {"gb/s": str(parse_real(cells.get("gb/s", "")) or 0)}
        yield f"{_HIPBLASLT_HEADER}\n{_row(winner, _HIPBLASLT_HEADER, unread | cells)}"


def rocblas_lines(winners: Iterable[Winner]) -> Iterator[str]:
    last_header = None
    for winner in winners:
        cells = _cells(winner)
        function = GEMM_FUNCTION.fullmatch(cells.get("function", ""))
        if function and function["letter"]:
            cells = (
                dict.fromkeys(("atype", "ctype", "computetype"), bench_name(parse_dtype(function["letter"]) or ""))
                | cells
            )
        is_strided = function["batched"] == "_strided_batched" if function else "stridea" in cells
        header = _ROCBLAS_HEADER.format(_STRIDES if is_strided else "")
        cells |= {"inputtype": cells.get("atype", ""), "outputtype": cells.get("ctype", "")}
        if header != last_header:
            yield f"{header}\n"
        last_header = header
        yield _row(winner, header, cells)


def _keys(header: str) -> list[str]:
    return header.lower().replace("_", "").replace("hipblaslt-", "").split(",")


def _cells(winner: Winner) -> dict[str, str]:
    """The cells as the bench tool wrote them, but numbers as they were understood."""
    cells = {key: cell for key, cell in json.loads(winner["arguments"]).items() if cell}
    for key in cells.keys() & {"alpha", "beta"}:
        number = parse_real(_REAL_PART.sub(r"\1", cells[key]))
        cells[key] = cells[key] if number is None else f"{number:.15g}"
    cells |= {key: str(winner[key]) for key in ("m", "n", "k", "lda", "ldb", "ldc", "ldd") if winner[key] is not None}
    return cells | {
        "transa": winner["trans_a"],
        "transb": winner["trans_b"],
        "batchcount": str(winner["batch"]),
        "gflops": f"{winner['gflops']:.15g}",
        "us": f"{winner['time_us']:.15g}",
        "solutionindex": str(winner["override_index"]),
    }


def _row(winner: Winner, header: str, cells: Mapping[str, str]) -> str:
    """The libraries drop a bad row without a word, so it is refused here."""
    values = [cells.get(key, "") for key in _keys(header)]
    for heading, value in zip(header.split(","), values, strict=True):
        if not _PLAIN_CELL.fullmatch(value):
            fault = f"is {excerpt(value)}, which it cannot hold" if value else "is missing; keep the command in the log"
            raise LoadError(winner["path"], winner["line"], f"an override file needs {heading}, and that {fault}")
    return ",".join(values) + "\n"
