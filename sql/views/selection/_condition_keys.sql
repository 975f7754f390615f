-- The keys of a solution that decide which calls it can run. The loader reads these rows, and keeps those keys apart
-- in `conditions`, so that a search need not parse every parameter. `_solution_needs` says what they mean.
CREATE VIEW _condition_keys AS
SELECT condition_key
FROM (VALUES
    ('AssertFree0ElementMultiple'), ('AssertFree1ElementMultiple'), ('AssertSummationElementMultiple'),
    ('GlobalReadVectorWidthA'), ('GlobalReadVectorWidthB'), ('GlobalLoadVectorWidthA'), ('GlobalLoadVectorWidthB'),
    ('GlobalSplitU'), ('GlobalSplitUAlgorithm'), ('StreamK'), ('MinKForGSU'),
    ('BufferLoad'), ('BufferStore'), ('MacroTile0'), ('MacroTile1'), ('DepthU'),
    ('MIWaveTile'), ('NumThreads'), ('NumElementsPerThread'), ('NumElementsPerBatchStore'),
    ('AssertAIGreaterThanEqual'), ('AssertAILessThanEqual'),
    ('WorkGroupMappingXCC'), ('WorkGroupMappingXCCGroup'), ('BatchSizeEqual'),
    ('AssertSizeEqual'), ('AssertSizeGreaterThan'), ('AssertSizeLessThan'), ('AssertSizeMultiple'),
    ('AssertStrideAEqual'), ('AssertStrideBEqual'), ('AssertStrideCEqual'), ('AssertStrideDEqual'),
    ('AssertAlphaValue'), ('AssertBetaValue'), ('AssertCEqualsD')
) AS condition_keys (condition_key);
