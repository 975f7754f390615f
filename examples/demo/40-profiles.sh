explain "Which rows of the Ascend operator files describe the same work?"
run warehouse query "SELECT operator, row_no, signature_row_no, repeats, case_columns, round(latency_ratio, 2) AS ratio
    FROM profile_duplicates WHERE path LIKE 'profiles/operators/%' ORDER BY ALL"
run_finding warehouse dedupe examples/profiles/operators
run warehouse dedupe examples/profiles/operators --out out/operators

explain "Ask for more measurements, from a list and from a grid; a second run adds nothing"
run warehouse extend out/operators/FusedInferAttentionScore.csv examples/profiles/attention_shapes.csv
run warehouse extend out/operators --grid examples/profiles/grid.yaml
run warehouse extend out/operators --grid examples/profiles/grid.yaml

explain "Average a trace into operator files"
run warehouse aggregate examples/profiles/trace/kernel_details.csv --out out/aggregated

explain "What does a model's trace lack? Bring its measurements back, and compare it with the trace before"
run warehouse coverage examples/profiles/trace_next out/operators
run warehouse merge out/operators examples/profiles/trace_next out/operators
run_finding warehouse diff examples/profiles/trace examples/profiles/trace_next
