-- The values of M or `token` that a look-up tries, in order, each with the name of its step.
-- For example, a GEMM with M = 300 tries 300, 320 and 512. A MoE call with 300 tokens tries only 512.
CREATE MACRO _aiter_steps(padding, tokens, columns_n) AS
CASE
    WHEN padding = 'gemm' THEN [
        {'step': 'exact', 'tokens': tokens},
        {'step': 'multiple', 'tokens': _aiter_rounded_up(
            tokens, CASE WHEN tokens <= 256 THEN 16 WHEN tokens <= 1024 THEN 32 WHEN tokens <= 4096 THEN 64 ELSE 128 END
        )},
        CASE
            WHEN tokens > 8192 AND columns_n > 4096 THEN {'step': 'cap', 'tokens': 8192}
            ELSE {'step': 'pow2', 'tokens': _aiter_power_of_two(tokens)}
        END
    ]
    WHEN padding = 'moe' AND tokens >= 131072 THEN [{'step': 'tier', 'tokens': 131072}, {'step': 'tier', 'tokens': 32768}]
    WHEN padding = 'moe' AND tokens >= 32768 THEN [{'step': 'tier', 'tokens': 32768}]
    WHEN padding = 'moe' THEN [{'step': 'pow2', 'tokens': _aiter_power_of_two(tokens)}]
    ELSE [{'step': 'exact', 'tokens': tokens}]
END;
