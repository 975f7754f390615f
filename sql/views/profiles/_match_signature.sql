-- A signature or case key as it is matched between files: ND equals FORMAT_ND, and the EP Size is left to the case
-- columns, because a trace does not record it.
CREATE MACRO _match_signature(operator, signature) AS
replace(
    CASE WHEN operator = 'DispatchFFNCombine' THEN regexp_replace(signature, '\|[^|]*$', '') ELSE signature END,
    'FORMAT_ND', 'ND'
);
