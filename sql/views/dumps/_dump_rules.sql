-- The rules in the order of the report: first those on the graph, then PyPTO's three, then the one that only warns.
-- `file_name` is the file that shows a finding, and `needs` names rows of `lacking` in `dump_checks`.
-- DuckDB only: it has a column of lists.
CREATE VIEW _dump_rules AS
SELECT rule_no, rule, category, severity, file_name, needs
FROM (VALUES
    (1, 'rule_cycle', 'DependencyCycle', 'error', 'dyn_topo.txt', ['tasks']),
    (2, 'rule_missing_successor', 'MissingSuccessor', 'error', 'dyn_topo.txt', ['tasks']),
    (3, 'rule_repeated_task', 'RepeatedTask', 'error', 'dyn_topo.txt', ['tasks']),
    (4, 'rule_root_hash', 'UnknownRootHash', 'error', 'dyn_topo.txt', ['tasks', 'hashes', 'ops']),
    (5, 'rule_cell_write_conflict', 'ConcurrentWriteOverlap', 'error', 'dyn_slot_access.csv',
        ['tasks', 'ops', 'cells', 'accesses', 'writes']),
    (6, 'rule_static_integrity', 'MissingDependency', 'error', 'dyn_topo.txt', ['tasks', 'counts', 'ops']),
    (7, 'rule_stitch_legality', 'IllegalReadWriteLinkage', 'error', 'dyn_stitch_edges.csv', ['ops', 'edges']),
    (8, 'rule_unordered_read', 'UnorderedRead', 'warning', 'dyn_slot_access.csv',
        ['tasks', 'cells', 'accesses', 'writes', 'reads'])
) AS rules (rule_no, rule, category, severity, file_name, needs);
