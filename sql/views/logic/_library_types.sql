-- The library types and distances that Tensile knows. The loader reads these rows too.
CREATE VIEW _library_types AS
SELECT known_type
FROM (VALUES
    ('Equality'), ('Euclidean'), ('GridBased'), ('Range'), ('FreeSize'), ('Prediction'), ('DecisionTree'),
    ('Manhattan'), ('Ratio'), ('JSD'), ('Random')
) AS types (known_type);
