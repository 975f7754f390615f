-- The keys that name a solution but do not change what it does. The loader reads these rows too, for the fingerprint.
CREATE VIEW _solution_label_keys AS
SELECT label_key
FROM (VALUES ('SolutionIndex'), ('SolutionNameMin'), ('KernelNameMin'), ('BaseName'), ('SolutionUID')) AS labels (label_key);
