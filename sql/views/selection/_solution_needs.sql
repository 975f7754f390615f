-- What each solution of the files in `chosen_files` needs of a call, as the limits that `_with_unmet_need` checks.
-- NULL is no limit. The stored `_GlobalAccumulation` and `WorkspaceCheck` are often stale, and are not read.
CREATE MACRO _solution_needs(chosen_files) AS TABLE
WITH chosen_solutions AS (
    SELECT file_id, solution_position, conditions
    FROM raw_logic_solutions
    WHERE file_id IN (SELECT file_id FROM query_table(chosen_files))
),
parsed AS (
    SELECT
        conditions,
        from_json(conditions, '{
            "AssertFree0ElementMultiple": "BIGINT", "AssertFree1ElementMultiple": "BIGINT",
            "AssertSummationElementMultiple": "BIGINT", "GlobalReadVectorWidthA": "BIGINT",
            "GlobalReadVectorWidthB": "BIGINT", "GlobalLoadVectorWidthA": "BIGINT", "GlobalLoadVectorWidthB": "BIGINT",
            "GlobalSplitU": "DOUBLE", "GlobalSplitUAlgorithm": "VARCHAR", "StreamK": "BOOLEAN", "MinKForGSU": "DOUBLE",
            "BufferLoad": "BOOLEAN", "BufferStore": "BOOLEAN", "MacroTile0": "DOUBLE", "MacroTile1": "DOUBLE",
            "DepthU": "DOUBLE", "MIWaveTile": ["DOUBLE"], "NumThreads": "DOUBLE", "NumElementsPerThread": "DOUBLE",
            "NumElementsPerBatchStore": "DOUBLE", "AssertAIGreaterThanEqual": "DOUBLE", "AssertAILessThanEqual": "DOUBLE",
            "WorkGroupMappingXCC": "BIGINT", "WorkGroupMappingXCCGroup": "BIGINT", "BatchSizeEqual": "BIGINT",
            "AssertAlphaValue": "VARCHAR", "AssertBetaValue": "VARCHAR", "AssertCEqualsD": "BOOLEAN"
        }') AS p,
        -- Classic Tensile maps an index (m, n, batch, k; or the strides of a matrix) to a value, where -1 means any.
        list_filter(
            flatten(list_transform(
                ['SizeEqual', 'SizeGreaterThan', 'SizeLessThan', 'SizeMultiple', 'StrideAEqual', 'StrideBEqual',
                    'StrideCEqual', 'StrideDEqual'],
                lambda test: list_transform(
                    json_keys(conditions, '$.Assert' || test),
                    lambda place: {
                        'test': test,
                        'place': TRY_CAST(place AS INTEGER),
                        'bound': TRY_CAST(conditions ->> ('/Assert' || test || '/' || place) AS BIGINT)
                    }
                )
            )),
            -- The first stride of a matrix is always 1.
            lambda a: a.bound <> -1 AND NOT (a.test LIKE 'Stride%' AND a.place = 0 AND a.bound = 1)
        ) AS assertions
    FROM (SELECT DISTINCT conditions FROM chosen_solutions)
),
split AS (
    SELECT
        s.file_id, s.solution_position, c.p, c.assertions, f.is_classic,
        f.trans_a <> 'N' AS a_transposed,
        f.trans_b <> 'N' AS b_transposed,
        CASE WHEN f.is_classic THEN c.p.GlobalLoadVectorWidthA ELSE c.p.GlobalReadVectorWidthA END AS a_width,
        CASE WHEN f.is_classic THEN c.p.GlobalLoadVectorWidthB ELSE c.p.GlobalReadVectorWidthB END AS b_width,
        _element_bytes(f.a_dtype) AS a_bytes,
        _element_bytes(f.b_dtype) AS b_bytes,
        _element_bytes(f.dest_dtype) AS d_bytes,
        _element_bytes(f.compute_dtype) AS compute_bytes,
        f.compute_dtype = f.dest_dtype AS sums_in_result,
        CASE WHEN c.p.GlobalSplitU > 1 AND c.p.StreamK IS NOT true THEN c.p.GlobalSplitU END AS parts,
        coalesce(c.p.GlobalSplitUAlgorithm, 'MultipleBuffer') AS algorithm
    FROM chosen_solutions AS s
    JOIN parsed AS c USING (conditions)
    JOIN _selection_files AS f USING (file_id)
)
SELECT
    file_id,
    solution_position,
    {
        'm_multiple': nullif(greatest(p.AssertFree0ElementMultiple, 1), 1),
        'n_multiple': nullif(greatest(p.AssertFree1ElementMultiple, 1), 1),
        'k_multiple': nullif(greatest(p.AssertSummationElementMultiple, 1), 1),
        'least_m': CASE WHEN NOT a_transposed THEN a_width END,
        'least_n': CASE WHEN b_transposed THEN b_width END,
        'least_k': CASE WHEN algorithm = 'SingleBuffer' AND sums_in_result THEN NULL
            ELSE parts * CASE WHEN is_classic THEN coalesce(p.MinKForGSU, 256) ELSE 32 END END,
        'workspace_bytes': CASE WHEN algorithm <> 'SingleBuffer' THEN parts * compute_bytes END,  -- For each result.
        'a_transposed': a_transposed,
        'b_transposed': b_transposed,
        -- The bytes that one tile spans, for each unit of the leading dimension.
        'a_span': CASE WHEN p.BufferLoad THEN a_bytes * CASE WHEN a_transposed THEN p.MacroTile0 ELSE p.DepthU END END,
        'b_span': CASE WHEN p.BufferLoad THEN b_bytes * CASE WHEN b_transposed THEN p.DepthU ELSE p.MacroTile1 END END,
        'c_span': CASE WHEN p.BufferLoad THEN d_bytes * p.MacroTile1 END,
        'd_span': CASE WHEN p.BufferStore THEN d_bytes * p.MacroTile1 END,
        'batch': CASE WHEN p.BatchSizeEqual > 0 THEN p.BatchSizeEqual END,
        'chiplets': nullif(p.WorkGroupMappingXCC, 1),
        'chiplet_group': CASE WHEN p.WorkGroupMappingXCC <> 1 THEN nullif(p.WorkGroupMappingXCCGroup, -1) END,
        'alpha': TRY_CAST(p.AssertAlphaValue AS DOUBLE),
        'beta': TRY_CAST(p.AssertBetaValue AS DOUBLE),
        'c_equals_d': coalesce(p.AssertCEqualsD, false),
        'synchronizer': CASE WHEN algorithm = 'MultipleBufferSingleKernel' THEN {
            'tile_0': p.MacroTile0,
            'tile_1': p.MacroTile1,
            'per_tile': p.MIWaveTile[1] * p.MIWaveTile[2] * p.NumThreads / 64
                * coalesce(floor(p.NumElementsPerThread / nullif(p.NumElementsPerBatchStore, 0)), 1)
        } END,
        'intensity': CASE WHEN p.AssertAIGreaterThanEqual > 0 OR p.AssertAILessThanEqual > 0 THEN {
            'low': CASE WHEN p.AssertAIGreaterThanEqual > 0 THEN p.AssertAIGreaterThanEqual ELSE 0 END,
            'high': CASE WHEN p.AssertAILessThanEqual > 0 THEN p.AssertAILessThanEqual ELSE CAST('infinity' AS DOUBLE) END,
            'a_bytes': a_bytes, 'b_bytes': b_bytes, 'd_bytes': d_bytes
        } END,
        'assertions': CASE WHEN is_classic AND len(assertions) > 0 THEN assertions END
    } AS needs
FROM split;
