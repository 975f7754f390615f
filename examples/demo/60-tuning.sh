workload=examples/sizes/workload.yaml

explain "The tuning loop: which kernel does each call of a workload get today?"
run warehouse which $workload examples/logic --arch gfx942

explain "Write a config for the tuner, with the untuned sizes. examples/tuning/ has the results of such a run"
run warehouse coverage $workload examples/logic --arch gfx942 --missing tensile_config --output out/config.yaml
run cat out/config.yaml

explain "Merge newly tuned sizes; a slower result does not overwrite a faster one"
run warehouse merge examples/logic examples/tuning/increment out/merged

explain "Point each measured size at the fastest solution that the library has"
run warehouse retune out/merged examples/tuning/results out/tuned --arch gfx942

explain "Prove that nothing got worse, and see which calls get another kernel"
run warehouse lint out/tuned
run warehouse diff examples/logic out/tuned --workload $workload --arch gfx942
run warehouse coverage $workload out/tuned --arch gfx942

explain "Make the library smaller, so that no measured size loses more than 5%"
run warehouse retune examples/logic examples/tuning/results out/smaller --arch gfx942 --max-loss 5

explain "A forced merge takes the slower result too, and the diff catches it"
run warehouse merge examples/logic examples/tuning/increment out/forced --force
run_finding warehouse diff examples/logic out/forced

explain "Compare two benchmark runs"
run_finding warehouse diff examples/results/monday.log examples/results/friday.log

explain "Find defects, and fix them"
run cp -R examples/tuning/defects out/defects
run_finding warehouse lint out/defects
run warehouse lint out/defects --fix
