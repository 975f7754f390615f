-- The keys of a problem type that we know. A key that is not listed may change what a kernel does, so it stops a merge.
--   `derived`: Tensile computes it again on loading, or no longer reads it. A difference is harmless.
--   `feature`: a library that turns it on does other work than one that does not, so their scores are not compared.
--   `setting`: any other key that Tensile reads.
-- A file without the key means `default_value` (see `_setting_meaning`), or else the value of its `default_key`.
-- DuckDB only: it splits lists of names.
CREATE VIEW _problem_type_keys AS
SELECT unnest(regexp_split_to_array(names, '\s+')) AS problem_key, role, default_value, default_key
FROM (VALUES
    ('derived', NULL, NULL,
        'AssignedDerivedParameters BetaOnlyUseBias Index0 Index1 Index01A Index01B Index01Metadata IndexAssignmentLDA
        IndexAssignmentLDB IndexAssignmentLDC IndexAssignmentsLD IndexAssignmentsMetadata IndexUnroll IndexUnrollA
        IndexUnrollB IndexUnrollM IndicesBatch IndicesFree IndicesSummation NumIndicesBatch NumIndicesFree NumIndicesLD
        NumIndicesSummation Tensor0 Tensor1 TileA TileB TLUA TLUB TLUMetadata TotalIndices'),
    ('feature', '0', NULL,
        'Activation Gradient GroupedGemm HighPrecisionAccumulate MXBlockA MXBlockB OutputAmaxD Sparse SparseA
        StochasticRounding SwizzleTensorA SwizzleTensorB UseBias UseE UseScaleAB UseScaleAlphaVec UseScaleCD'),
    ('setting', '0', NULL,
        'ActivationHPA ActivationNoGuard ActivationType AllowNoFreeDims Batched ComplexConjugateA ComplexConjugateB
        ConvolutionConfig DataTypeAmaxD F32XdlMathOp Fp16AltImpl Fp16AltImplRound Fp8NoPackUpConversion MirrorDimsA
        MirrorDimsB MirrorDimsMetadata SetConstStrideA SetConstStrideB SetConstStrideBias SilentHighPrecisionAccumulate
        TileAwareSelection UseInitialStrides UseInitialStridesAB UseInitialStridesCD UseScaleD UseScaleDVec ZeroPadA
        ZeroPadB'),
    ('setting', '1', NULL, 'Fp32toFp8SWClip StridedBatched SupportUserArgs UseBeta'),
    ('setting', '"D"', NULL, 'BiasSrc'),
    ('setting', '22', NULL, 'DataTypeMXSA DataTypeMXSB'),
    ('setting', NULL, 'DataType', 'DestDataType MacDataTypeA MacDataTypeB'),
    ('setting', NULL, 'MacDataTypeA', 'DataTypeA'),
    ('setting', NULL, 'MacDataTypeB', 'DataTypeB'),
    ('setting', NULL, 'DestDataType', 'ComputeDataType DataTypeE'),
    ('setting', NULL, 'ComputeDataType', 'ActivationComputeDataType'),
    ('setting', NULL, NULL,
        'BiasDataTypeList DataType IndexAssignmentsA IndexAssignmentsB NumIndicesC OperationType TransposeA TransposeB')
) AS groups (role, default_value, default_key, names);
