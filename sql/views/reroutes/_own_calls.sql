-- The calls with which each of `files`, from `_affected_files`, is asked: kinds for `_files_reached`. Equal calls share
-- a `kind_id`. One call uses every feature that the file offers (`is_full`).
--
-- An edited file can also take, or give up, calls with fewer features. Of those, the call with all the features that both
-- files offer passes the most other libraries, so it stands for the rest. It is asked with each bias type that both have.
CREATE MACRO _own_calls(files) AS TABLE
WITH offers AS (
    SELECT DISTINCT call_family, is_xf32, bias, bias_dtypes, activation, scale_ab, scale_cd, alpha_vector
    FROM query_table(files)
    WHERE is_edited
),
stated AS (
    SELECT f.file_id, true AS is_full, _call_served(f, f) AS own_call, CAST(NULL AS VARCHAR) AS bias_dtype
    FROM query_table(files) AS f
    UNION
    SELECT
        f.file_id, false, _call_served(f, o),
        unnest(CASE WHEN f.bias AND o.bias THEN list_intersect(f.bias_dtypes, o.bias_dtypes) ELSE [NULL] END)
    FROM query_table(files) AS f
    JOIN offers AS o USING (call_family)
)
SELECT file_id, is_full, dense_rank() OVER (ORDER BY own_call, bias_dtype NULLS FIRST) AS kind_id, bias_dtype, unnest(own_call)
FROM stated;
