"""Client logs, composed a row at a time."""

from tests.support import write

HEADER = "run,problem-progress,solution-progress,operation,problem-sizes,solution,validation,time-us,gflops,empty"
FULL_HEADER = (
    f"{HEADER},total-gran,tiles-per-cu,num-cus,tile0-gran,tile1-gran,cu-gran,mem-read-bytes,mem-write-bytes,"
    "clock-sys,clock-mem"
)
NN, TN = "Contraction_l_Ailk_Bljk_Cijk_Dijk", "Contraction_l_Alik_Bljk_Cijk_Dijk"


def kernel(parameters, types="SB"):
    return f"Cijk_Ailk_Bljk_{types}_MT64x64x16_{parameters}"


def row(solution, gflops, *, sizes="(8,16,2,32)", validation="PASSED", time=10, operation=NN, problem=0):
    return f'0,{problem}/1,0/9,{operation},"{sizes}",{solution},{validation},{time},{gflops},'


def full_row(solution, gflops, clocks="1000,1000"):
    start = row(solution, gflops, sizes="(1000,1000,1,1000)", time="10.50")
    return f"{start},0.50,4.00,100,0.8,0.9,0.7,2500000,3500000,{clocks}"


def log(*lines, header=HEADER, name="a.log"):
    return write(name, "".join(f"{line}\n" for line in (header, *lines)))
