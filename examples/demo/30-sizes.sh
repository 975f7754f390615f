explain "What do the size lists hold?"
run warehouse query "SELECT path, count(*) AS problems, sum(calls) AS calls FROM gemm_sizes_unique GROUP BY ALL ORDER BY ALL"

explain "Convert them, whatever their format"
run warehouse convert examples/sizes/tuning_config.yaml
run warehouse convert examples/sizes/rocblas_calls.log -o rocblas_bench --unique

explain "Prune by a log of calls, with its transposes and types"
run warehouse prune examples/logic out/pruned-by-log examples/sizes/rocblas_calls.log

explain "Which GEMMs of a workload are tuned?"
run warehouse coverage examples/sizes/workload.yaml examples/logic --arch gfx942
run warehouse coverage examples/sizes/workload.yaml examples --arch gfx942 --missing tensile_exact

explain "A PyTorch trace is a workload too, weighed by its measured time"
run warehouse coverage examples/torch/step.pt.trace.json examples/logic
