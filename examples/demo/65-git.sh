explain "Commit the libraries, then the merged tuning run"
commit() {
    git -C out/repo add . && git -C out/repo -c user.name=demo -c user.email= -c commit.gpgsign=false commit -qm "$1"
}
cp -R examples/logic out/repo && git init -q -b main out/repo && commit "Add the libraries"
cp -R out/merged/. out/repo && commit "Merge a tuning run"

explain "Compare two commits, and find the commits that changed a size"
run warehouse diff HEAD~1..HEAD out/repo
run warehouse history 11008,4096,1,4096 out/repo --db out/history.duckdb
