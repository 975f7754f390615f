-- A SolutionUID of the same form as `uid`, for a solution whose own is in use. The same `seed` gives the same one.
CREATE MACRO _new_solution_uid(uid, seed) AS
CASE
    WHEN TRY_CAST(uid AS HUGEINT) IS NULL THEN '0u' || left(md5(uid || seed), 10)
    ELSE CAST(CAST('0x' || left(md5(uid || seed), 15) AS BIGINT) AS VARCHAR)
END;
