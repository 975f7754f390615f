explain "Merge newly tuned sizes; a slower result does not overwrite a faster one"
run warehouse merge examples/logic examples/tuning/increment out/merged

explain "Prove that nothing got worse"
run warehouse diff examples/logic out/merged

explain "A forced merge takes the slower result too, and the diff catches it"
run warehouse merge examples/logic examples/tuning/increment out/forced --force
run_finding warehouse diff examples/logic out/forced

explain "Compare two benchmark runs"
run_finding warehouse diff examples/results/monday.log examples/results/friday.log

explain "Find defects, and fix them"
run cp -R examples/tuning/defects out/defects
run_finding warehouse lint out/defects
run warehouse lint out/defects --fix
