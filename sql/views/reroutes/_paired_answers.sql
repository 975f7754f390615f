-- The rows of `probes` that may get another kernel, each with its `old` and `new` answer. An answer is NULL if none runs.
--
-- `probes` has a unique `probe_id`, a `pair_id` of `paired`, which is `_paired_routes`, and the call as `_search` reads
-- it. Kernels are compared by fingerprint, so a new index or name is no change. Where an edited cost model decides on
-- both sides, the `change` is `incomparable`.
CREATE MACRO _paired_answers(probes, paired) AS TABLE
WITH probed_routes AS MATERIALIZED (
    FROM query_table(paired) WHERE pair_id IN (SELECT pair_id FROM query_table(probes))
),
sided_probes AS (
    SELECT p.*, s.search_id, s.cu_count, 2 * p.probe_id + CAST(s.is_new AS BIGINT) AS size_id
    FROM query_table(probes) AS p
    JOIN (SELECT DISTINCT pair_id, search_id, cu_count, is_new FROM probed_routes) AS s USING (pair_id)
),
found AS MATERIALIZED (
    SELECT
        r.size_id // 2 AS probe_id, r.size_id % 2 = 1 AS is_new,
        r.file_id, r.line, r.solution_position, r.entry_m, r.entry_n, r.entry_batch, r.entry_k, r.match,
        s.name AS solution_name, s.fingerprint,
        r.match = 'model'
            AND (r.search_id, r.table_no) IN (SELECT (search_id, table_no) FROM probed_routes WHERE is_edited)
            AS by_edited_model
    FROM _search('sided_probes', 'probed_routes', true) AS r
    LEFT JOIN raw_logic_solutions AS s USING (file_id, solution_position)
    WHERE r.match <> 'none'
),
differing AS MATERIALIZED (
    SELECT
        probe_id,
        CASE
            WHEN count(*) = 1 OR min(coalesce(fingerprint, match)) <> max(coalesce(fingerprint, match)) THEN 'rerouted'
            WHEN bool_or(by_edited_model) THEN 'incomparable'
        END AS change
    FROM found
    GROUP BY probe_id
    HAVING change IS NOT NULL
),
described AS MATERIALIZED (
    SELECT
        a.probe_id, a.is_new,
        {
            'file_id': a.file_id, 'path': f.path, 'line': a.line, 'match': a.match, 'position': a.solution_position,
            'name': a.solution_name, 'fingerprint': a.fingerprint,
            'entry': CASE a.match
                WHEN 'range' THEN 'a range'
                ELSE _logic_size_text(a.entry_m, a.entry_n, a.entry_batch, a.entry_k, '', '')
            END
        } AS answer
    FROM found AS a
    SEMI JOIN differing USING (probe_id)
    JOIN raw_files AS f USING (file_id)
)
SELECT p.*, d.change, o.answer AS old, n.answer AS new
FROM query_table(probes) AS p
JOIN differing AS d USING (probe_id)
LEFT JOIN (FROM described WHERE NOT is_new) AS o USING (probe_id)
LEFT JOIN (FROM described WHERE is_new) AS n USING (probe_id);
