explain "Which kernel won each size? A FAILED kernel cannot, however fast"
run warehouse winners examples/results/monday.log -m 0

explain "The best two for one problem, among the kernels with GSU1"
run warehouse winners examples/results/monday.log -p 3 -w 2 -k GSU1 -o 4096

explain "Where was the race close, and what changed between two runs?"
run warehouse query "SELECT path, m, n, batch, k, solution, gflops, round(margin_pct, 1) AS margin_pct
    FROM bench_winners WHERE kind = 'bench_log' AND margin_pct < 15 ORDER BY m, n, path DESC"

explain "Make hipBLASLt use the winners, in the build that was measured"
run warehouse winners examples/results/hipblaslt_bench.txt --format hipblaslt_override --revision 0123abcd
