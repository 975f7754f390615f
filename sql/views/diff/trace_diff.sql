-- How the traces of one collection differ from those of another: `FROM trace_diff('old', 'new', 2, 1, 'operator')`.
-- `compare_by` is `operator`, `shape` or `step`. A total counts as changed if it moved by more than `threshold_pct`
-- percent and by at least `min_us`. If both sides have steps, launches and totals are those of an average step.
-- Grain: one row per operator, case or step that differs, and one each for compute, communication and waiting.
CREATE MACRO trace_diff(old_collection, new_collection, threshold_pct, min_us, compare_by) AS TABLE
WITH untyped AS (
    SELECT count(*) > 0 AS by_name
    FROM (
        SELECT collection FROM _trace_launches
        WHERE collection IN (old_collection, new_collection) AND category = 'compute'
        GROUP BY collection HAVING count(operator) = 0
    )
),
launched AS MATERIALIZED (
    SELECT
        collection, case_no, file_id, step_id, category, measured_us, wait_us,
        -- A level-0 trace has no types, so the kernel's name, without its numbers, stands in on both sides.
        coalesce(CASE WHEN NOT by_name THEN operator END, regexp_replace(name, '(_\d+)+$', ''), '') AS operator
    FROM _trace_case_launches, untyped
    WHERE collection IN (old_collection, new_collection)
    UNION ALL BY NAME
    SELECT fault AS collection FROM _unknown_collections([old_collection, new_collection])
),
step_list AS (
    SELECT collection, file_id, step_id, dense_rank() OVER (PARTITION BY collection, file_id ORDER BY step_id) AS step_no
    FROM (SELECT DISTINCT collection, file_id, step_id FROM launched WHERE step_id IS NOT NULL)
),
step_counts AS (
    SELECT
        count(*) FILTER (collection = old_collection) AS old_steps,
        count(*) FILTER (collection = new_collection) AS new_steps,
        old_steps > 0 AND new_steps > 0 AS per_step
    FROM step_list
),
figures AS (
    SELECT
        k.collection, compare_by AS subject, k.category,
        CASE WHEN compare_by = 'step' THEN concat('step ', s.step_no, ' ', k.category) ELSE k.operator END AS label,
        coalesce(c.work_key, '') AS work_key,
        min(rtrim(c.input_shapes, ';') || ' ' || rtrim(c.input_dtypes, ';') || ' -> ' || rtrim(c.output_shapes, ';'))
            AS shapes,
        count(*) AS launches, sum(k.measured_us) AS total_us, median(k.measured_us) AS median_us,
        count(*) - count(k.measured_us) AS unmeasured,
        CASE WHEN compare_by = 'step' THEN count(DISTINCT k.file_id) END AS own_steps
    FROM launched AS k
    -- A level-0 trace has no shapes either, so each case of the other side would look added.
    LEFT JOIN (
        FROM _trace_form_cases WHERE is_first AND compare_by = 'shape' AND NOT (SELECT by_name FROM untyped)
    ) AS c
        ON c.collection = k.collection AND c.case_no = k.case_no
    LEFT JOIN step_list AS s ON s.collection = k.collection AND s.file_id = k.file_id AND s.step_id = k.step_id
    GROUP BY k.collection, k.category, label, coalesce(c.work_key, '')
    UNION ALL BY NAME
    SELECT
        s.collection, 'total' AS subject, n.label AS category, n.label, '' AS work_key, count(k.category) AS launches,
        CASE WHEN count(k.category) = 0 THEN 0 ELSE sum(k.measured_us) END AS total_us,
        median(k.measured_us) AS median_us, count(k.category) - count(k.measured_us) AS unmeasured
    FROM (SELECT DISTINCT unnest([old_collection, new_collection]) AS collection) AS s
    CROSS JOIN (VALUES ('compute'), ('communication')) AS n (label)
    LEFT JOIN launched AS k ON k.collection = s.collection AND k.category = n.label
    GROUP BY s.collection, n.label
    UNION ALL BY NAME
    SELECT
        collection, 'total' AS subject, 'waiting' AS category, 'waiting' AS label, '' AS work_key,
        count(*) AS launches, sum(wait_us) AS total_us, median(wait_us) AS median_us, 0 AS unmeasured,
        count(wait_us) < count(*) AS lacks_waits
    FROM launched
    GROUP BY collection
),
-- A ragged row may belong to any operator, step or total of its side.
dropped AS (
    SELECT
        count(*) FILTER (collection = old_collection) AS old_dropped,
        count(*) FILTER (collection = new_collection) AS new_dropped
    FROM _trace_untimed_launches
    WHERE ragged
),
scaled AS MATERIALIZED (
    SELECT
        *,
        unmeasured > 0 OR coalesce(lacks_waits, false) AS lacks_times,
        coalesce(own_steps, CASE
            WHEN NOT per_step THEN 1 WHEN collection = old_collection THEN old_steps ELSE new_steps
        END) AS steps
    FROM figures, step_counts
),
judged AS (
    SELECT
        subject, category, concat_ws(' ', label, coalesce(b.shapes, a.shapes)) AS item,
        coalesce(a.launches / a.steps, 0) AS old_launches, coalesce(b.launches / b.steps, 0) AS new_launches,
        round(a.total_us / a.steps, 6) AS old_us, round(b.total_us / b.steps, 6) AS new_us,
        round(a.median_us, 6) AS old_median_us, round(b.median_us, 6) AS new_median_us,
        round(coalesce(new_us, 0) - coalesce(old_us, 0), 6) AS change_us,
        coalesce(a.unmeasured, 0) + coalesce(b.unmeasured, 0) AS lacking,
        coalesce(a.per_step, b.per_step) AS is_per_step,
        CASE WHEN subject = 'total' THEN old_dropped + new_dropped ELSE 0 END AS ragged_rows,
        CASE
            WHEN subject = 'total' AND lacking + ragged_rows > 0 THEN 'incomparable'
            WHEN a.collection IS NULL AND b.launches <= old_dropped THEN 'incomparable'
            WHEN b.collection IS NULL AND a.launches <= new_dropped THEN 'incomparable'
            WHEN a.collection IS NULL THEN 'added'
            WHEN b.collection IS NULL THEN 'removed'
            WHEN (old_us IS NULL) <> (new_us IS NULL) THEN 'incomparable'
            WHEN NOT coalesce(_moved(old_us, new_us, threshold_pct) AND abs(change_us) >= min_us, false)
                THEN CASE WHEN lacking > 0 THEN 'incomparable' ELSE 'unchanged' END
            -- A side with missing times looks faster than it was.
            WHEN CASE WHEN new_us < old_us THEN b.lacks_times OR new_dropped > 0 ELSE a.lacks_times OR old_dropped > 0 END
                THEN 'incomparable'
            -- The host causes most waiting, so it is no regression of a kernel.
            WHEN category = 'waiting' THEN 'changed'
            WHEN new_us < old_us THEN 'improved'
            ELSE 'regressed'
        END AS change
    FROM (FROM scaled WHERE collection = old_collection) AS a
    FULL JOIN (FROM scaled WHERE collection = new_collection) AS b USING (subject, category, label, work_key)
    CROSS JOIN dropped
)
SELECT
    CAST(NULL AS VARCHAR) AS path,  -- Always NULL, because the traces of a collection are compared together.
    CAST(NULL AS BIGINT) AS line,  -- Always NULL, because a row stands for many launches.
    subject,  -- What is compared: an `operator`, a `shape`, a `step` or a `total`.
    item,  -- The operator, with its shapes if asked for; the step; or `compute`, `communication` or `waiting`.
    -- `added`, `removed`, `improved`, `regressed` or `incomparable`. A total may be `unchanged`, and waiting `changed`.
    change,
    old_us AS old_value,  -- The total time in the old traces.
    new_us AS new_value,  -- The total time in the new traces.
    'us' AS unit,  -- Always `us`, microseconds, so lower is better.
    _change_pct(old_us, new_us) AS change_pct,  -- The total's change in percent.
    -- Whether the figures are per step, how many launches have no duration, and how many rows were left out.
    nullif(concat_ws(
        '; ', CASE WHEN is_per_step THEN 'per step' END,
        CASE WHEN lacking > 0 THEN concat('launches without a duration: ', lacking) END,
        CASE WHEN ragged_rows > 0 THEN concat('ragged rows: ', ragged_rows) END
    ), '') AS detail,
    category,  -- `compute`, `communication` or `waiting`.
    change_us,  -- The new total minus the old one, in microseconds.
    old_launches,  -- The number of launches in the old traces.
    new_launches,  -- The number of launches in the new traces.
    old_median_us,  -- The median duration of a launch in the old traces, in microseconds.
    new_median_us  -- The median duration of a launch in the new traces, in microseconds.
FROM judged
WHERE change <> 'unchanged' OR subject = 'total';
