"""Small AITER tables and log lines for tests."""

from tests.support import EXAMPLES

CONFIGS = EXAMPLES / "aiter/configs"
LOG = EXAMPLES / "aiter/server.log"
FAMILY = "a8w8_blockscale_tuned_gemm"
MAIN = f"configs/{FAMILY}.csv"
MODEL = f"configs/model_configs/wren_{FAMILY}.csv"
HEADER = "gfx,cu_num,M,N,K,kernelId,splitK,us,kernelName,errRatio\n"


def row(m, us=5.5, kernel="plain", n=640):
    return f"gfx950,256,{m},{n},2048,1,0,{us},{kernel},0.0\n"


def table(*rows):
    return HEADER + "".join(rows)


def key(m):
    return f"gfx=gfx950 cu_num=256 M={m} N=640 K=2048"


def miss(m, n=640):
    return f"[aiter] shape is M:{m}, N:{n}, K:2048, not found tuned config in {FAMILY}.csv, will use default config!\n"


def cells(rows, names):
    return [tuple(row[name] for name in names.split()) for row in rows]
