-- The rows of `pairs`, each with `unmet`: why its entry cannot run its call, or NULL if the entry is usable.
--
-- A row has the `fault` and `needs` of `_table_entries`, and the call: m, n, batch, k, lda to ldd, alpha, beta,
-- c_equals_d and cu_count. A leading dimension that is NULL is the smallest possible; any other NULL is not compared.
-- Without `in_words`, `unmet` leaves out the numbers, which is faster.
CREATE MACRO _with_unmet_need(pairs, in_words) AS TABLE
SELECT
    *,
    CASE
        WHEN fault IS NOT NULL THEN fault
        WHEN m % needs.m_multiple <> 0 THEN _only_if(in_words, 'needs m to be a multiple of ' || needs.m_multiple)
        WHEN n % needs.n_multiple <> 0 THEN _only_if(in_words, 'needs n to be a multiple of ' || needs.n_multiple)
        WHEN k % needs.k_multiple <> 0 THEN _only_if(in_words, 'needs k to be a multiple of ' || needs.k_multiple)
        WHEN m < needs.least_m THEN _only_if(in_words, 'needs m of at least its vector width, ' || needs.least_m)
        WHEN n < needs.least_n THEN _only_if(in_words, 'needs n of at least its vector width, ' || needs.least_n)
        WHEN k < needs.least_k THEN _only_if(in_words, printf('splits k, and needs k of at least %.0f', needs.least_k))
        WHEN needs.workspace_bytes * m * n * batch > 128 * 2 ** 20 THEN 'needs more than 128 MiB of workspace'
        WHEN needs.a_span * _leading(lda, needs.a_transposed, m, k) >= 2 ** 32 THEN 'needs a smaller lda'
        WHEN needs.b_span * _leading(ldb, needs.b_transposed, k, n) >= 2 ** 32 THEN 'needs a smaller ldb'
        WHEN beta <> 0 AND needs.c_span * coalesce(ldc, m) >= 2 ** 32 THEN 'needs a smaller ldc'
        WHEN needs.d_span * coalesce(ldd, m) >= 2 ** 32 THEN 'needs a smaller ldd'
        WHEN needs.synchronizer IS NOT NULL AND needs.synchronizer.per_tile
            * ceil(m / needs.synchronizer.tile_0) * ceil(n / needs.synchronizer.tile_1) > 40960
            THEN 'needs more than 40,960 synchronizers (a rule read from source, not run)'
        WHEN needs.intensity IS NOT NULL AND CAST(2 AS DOUBLE) * m * n * k
            / (needs.intensity.a_bytes * m * k + needs.intensity.b_bytes * n * k + needs.intensity.d_bytes * m * n)
            NOT BETWEEN needs.intensity.low AND needs.intensity.high
            THEN 'needs another number of FLOPs per byte (a rule read from source, not run)'
        WHEN bit_count(needs.chiplets) <> 1 OR coalesce(needs.chiplet_group, cu_count) % needs.chiplets <> 0
            THEN 'has a WorkGroupMappingXCC that does not fit the device (a rule read from source, not run)'
        WHEN batch <> needs.batch
            THEN _only_if(in_words, 'needs a batch of ' || needs.batch || ' (a rule read from source, not run)')
        WHEN alpha <> needs.alpha THEN _only_if(in_words, printf('needs alpha = %g', needs.alpha))
        WHEN beta <> needs.beta THEN _only_if(in_words, printf('needs beta = %g', needs.beta))
        WHEN needs.c_equals_d AND NOT c_equals_d THEN 'needs C and D to be one matrix'
        WHEN needs.assertions IS NOT NULL THEN list_transform(
            list_filter(needs.assertions, lambda a: CASE a.test
                WHEN 'SizeEqual' THEN [m, n, batch, k][a.place + 1] <> a.bound
                WHEN 'SizeGreaterThan' THEN [m, n, batch, k][a.place + 1] <= a.bound
                WHEN 'SizeLessThan' THEN [m, n, batch, k][a.place + 1] >= a.bound
                WHEN 'SizeMultiple' THEN [m, n, batch, k][a.place + 1] % a.bound <> 0
                -- A workload does not keep the third stride, from one matrix of a batch to the next.
                WHEN 'StrideAEqual' THEN [1, _leading(lda, needs.a_transposed, m, k)][a.place + 1] <> a.bound
                WHEN 'StrideBEqual' THEN [1, _leading(ldb, needs.b_transposed, k, n)][a.place + 1] <> a.bound
                WHEN 'StrideCEqual' THEN [1, coalesce(ldc, m)][a.place + 1] <> a.bound
                ELSE [1, coalesce(ldd, m)][a.place + 1] <> a.bound
            END),
            lambda a: _only_if(in_words, 'needs Assert' || a.test || ' {' || a.place || ': ' || a.bound || '}')
        )[1]
    END AS unmet
FROM query_table(pairs);
