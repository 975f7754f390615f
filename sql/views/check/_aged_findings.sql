-- The findings of the new side, each with `is_new`. `findings` names a relation with the findings of both sides, in
-- which a renamed file has one path.
--
-- Lines and solution numbers move, so they are taken out of the message. An old finding then accounts for one new
-- finding of the same file, rule and message. They are paired in three rounds: `about` the same thing, about a thing
-- of the same name, and about a thing that was rewritten in the same place.
-- So if a size was listed twice and is now listed three times, one of its two findings is new.
CREATE MACRO _aged_findings(findings) AS TABLE
WITH worded AS (
    SELECT
        is_old_side, path, line, severity, rule, message, fixable, about_name, about_place, coalesce(about, '') AS about,
        regexp_replace(
            message, '\b(?:solution|SolutionIndex|lines?|rows?|file has) -?\d+| and in \d+ more of the solutions', '', 'g'
        ) AS wording,
        coalesce(TRY_CAST(regexp_extract(message, ' and in (\d+) more of the solutions', 1) AS BIGINT), 0) AS more
    FROM query_table(findings)
),
by_thing AS MATERIALIZED (
    SELECT
        is_old_side, path, line, severity, rule, message, fixable, about_name, about_place, wording,
        row_number() OVER (PARTITION BY path, rule, wording, about, is_old_side ORDER BY line, message)
            <= least(count_if(is_old_side) OVER same, count_if(NOT is_old_side) OVER same) AS has_twin,
        coalesce(more > max(more) FILTER (WHERE is_old_side) OVER same, false) AS has_grown
    FROM worded
    WINDOW same AS (PARTITION BY path, rule, wording, about)
),
by_name AS (
    SELECT
        is_old_side, path, line, severity, rule, message, fixable, about_place, wording, has_grown,
        has_twin OR (
            about_name IS NOT NULL
            AND row_number() OVER (PARTITION BY path, rule, wording, about_name, has_twin, is_old_side ORDER BY line, message)
                <= least(count_if(is_old_side) OVER same, count_if(NOT is_old_side) OVER same)
        ) AS is_paired
    FROM by_thing
    WINDOW same AS (PARTITION BY path, rule, wording, about_name, has_twin)
),
by_place AS (
    SELECT
        is_old_side, path, line, severity, rule, message, fixable, has_grown,
        is_paired OR (
            about_place IS NOT NULL
            AND row_number() OVER (PARTITION BY path, rule, wording, about_place, is_paired, is_old_side ORDER BY line, message)
                <= count_if(is_old_side) OVER (PARTITION BY path, rule, wording, about_place, is_paired)
        ) AS is_known
    FROM by_name
)
SELECT path, line, severity, rule, message, fixable, has_grown OR NOT is_known AS is_new
FROM by_place
WHERE NOT is_old_side;
