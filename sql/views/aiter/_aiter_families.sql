-- The families of AITER's tables. `padding` is how a look-up rounds M or the tokens. `dtype` is the input type of a
-- family whose tables have no column for it.
CREATE VIEW _aiter_families AS
SELECT family, key_text, padding, dtype
FROM (VALUES
    ('a8w8_blockscale_tuned_gemm', 'M N K', 'gemm', 'fp8'),
    ('a8w8_blockscale_bpreshuffle_tuned_gemm', 'M N K', 'gemm', 'fp8'),
    ('a4w4_blockscale_tuned_gemm', 'M N K', 'gemm', 'fp4'),
    ('a8w8_tuned_gemm', 'M N K q_dtype_w', 'gemm', NULL),
    ('a8w8_bpreshuffle_tuned_gemm', 'M N K q_dtype_w', 'gemm', NULL),
    ('bf16_tuned_gemm', 'M N K bias dtype outdtype scaleAB bpreshuffle', 'gemm', NULL),
    ('a8w8_tuned_batched_gemm', 'B M N K', 'none', 'i8'),
    ('bf16_tuned_batched_gemm', 'B M N K', 'none', 'bf16'),
    ('batched_gemm_a8w8_blockscale_mxscale_tuned', 'B M N K', 'gemm', 'fp8'),
    ('tuned_fmoe', 'token model_dim inter_dim expert topk act_type dtype q_dtype_a q_dtype_w q_type use_g1u1 doweight_stage1', 'moe', NULL),
    ('tuned_fhmoe', 'token model_dim inter_dim expert topk act_type dtype q_dtype_a q_dtype_w q_type use_g1u1 doweight_stage1', NULL, NULL),
    ('tuned_grouped_fmoe', 'token model_dim inter_dim expert topk act_type dtype q_dtype_a q_dtype_w q_type use_g1u1 doweight_stage1 gate_mode', NULL, NULL),
    ('chunk_gdn_h_opt_tuned', 'H Hg V is_varlen use_h0 store_fs snapshot_bf16 state_bf16 total_chunks max_seq_chunks', NULL, NULL)
) AS t (family, key_text, padding, dtype);
