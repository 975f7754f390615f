-- The microseconds that the arithmetic of a run takes at peak speed, times `total-gran`, as parse_results.py has it.
CREATE MACRO _model_alu_us(flop_count, clock, cus, gran, ops) AS
TRY_CAST(printf('%.0f', flop_count / (_client_number(clock) * _client_number(cus) * ops) * _client_number(gran)) AS BIGINT);
