-- The rows of subject `call` that `diff --workload` prints, most work first: one for each call of `_call_reroutes`.
CREATE MACRO _call_changes(listed_calls, hardware, files) AS TABLE
SELECT
    line, 'call' AS subject,
    concat_ws(' ', _logic_size_text(m, n, batch, k, '', ''), trans_a || trans_b, dtype) AS item,
    change, CAST(NULL AS DOUBLE) AS old_value, work_pct AS new_value,
    CASE WHEN time_us IS NULL THEN 'pct_of_flops' ELSE 'pct_of_time' END AS unit,
    CAST(NULL AS DOUBLE) AS change_pct,
    concat(
        CASE WHEN change = 'incomparable' THEN 'an edited cost model decides, whose choice is not predicted: ' || new.path
            ELSE _reroute_text(old, new) END,
        '; on ', _device_text(arch, cu_count, is_apu, device_id),
        ' and in ' || nullif(count(*) OVER (PARTITION BY call_id, change) - 1, 0) || ' more devices or libraries'
    ) AS detail
FROM _call_reroutes(listed_calls, hardware, files)
QUALIFY row_number() OVER (PARTITION BY call_id ORDER BY change = 'incomparable', pair_id) = 1
ORDER BY work_pct DESC, call_id;
