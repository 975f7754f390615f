-- The microseconds that moving some bytes takes, at `width` bytes for each memory clock and a percentage of that peak.
CREATE MACRO _model_mem_us(bytes_text, clock_text, width, percent) AS
TRY_CAST(printf('%.0f', _client_number(bytes_text) / (_client_number(clock_text) * width * percent / 100)) AS BIGINT);
