-- The microseconds that the arithmetic of a run takes at peak speed, times `total-gran`, as parse_results.py has it.
CREATE MACRO _model_alu_us(flop_count, clock_text, cus_text, gran_text, ops) AS
TRY_CAST(printf(
    '%.0f',
    flop_count / (TRY_CAST(clock_text AS DOUBLE) * TRY_CAST(cus_text AS DOUBLE) * ops) * TRY_CAST(gran_text AS DOUBLE)
) AS BIGINT);
