-- What AITER puts into a column that a file does not have. An unknown CU count means the running GPU, so no gfx.
CREATE MACRO _aiter_default(heading, cu_num) AS
CASE
    WHEN heading = 'gfx' THEN CASE WHEN cu_num = 256 THEN 'gfx950' WHEN cu_num IN (80, 304) THEN 'gfx942' ELSE '' END
    WHEN heading IN ('bias', 'scaleAB', 'bpreshuffle', 'is_varlen', 'use_h0', 'store_fs', 'snapshot_bf16', 'state_bf16')
        THEN 'False'
    ELSE '0'
END;
