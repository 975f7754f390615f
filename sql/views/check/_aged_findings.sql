-- The findings of the new side, each with `is_new`. `findings` names a relation with the findings of both sides, in
-- which a renamed file has one path.
--
-- Lines and solution numbers move, so they are taken out of the message. An old finding then accounts for one new
-- finding of the same file, rule and message that is `about` the same thing, or else about a thing of the same name.
-- So if a size was listed twice and is now listed three times, one of its two findings is new.
CREATE MACRO _aged_findings(findings) AS TABLE
WITH worded AS (
    SELECT
        is_old_side, path, line, severity, rule, message, fixable, about_name, coalesce(about, '') AS about,
        regexp_replace(
            message, '\b(?:solution|SolutionIndex|lines?|rows?|file has) -?\d+| and in \d+ more of the solutions', '', 'g'
        ) AS wording,
        coalesce(TRY_CAST(regexp_extract(message, ' and in (\d+) more of the solutions', 1) AS BIGINT), 0) AS more
    FROM query_table(findings)
),
by_thing AS MATERIALIZED (
    SELECT
        is_old_side, path, line, severity, rule, message, fixable, about_name, wording,
        row_number() OVER (PARTITION BY path, rule, wording, about, is_old_side ORDER BY line, message) <= CASE
            WHEN is_old_side THEN count(*) FILTER (WHERE NOT is_old_side) OVER same
            ELSE count(*) FILTER (WHERE is_old_side) OVER same
        END AS is_matched,
        coalesce(more > max(more) FILTER (WHERE is_old_side) OVER same, false) AS has_grown
    FROM worded
    WINDOW same AS (PARTITION BY path, rule, wording, about)
),
by_name AS (
    SELECT
        is_old_side, path, line, severity, rule, message, fixable, has_grown,
        is_matched OR (
            about_name IS NOT NULL
            AND row_number() OVER (PARTITION BY path, rule, wording, about_name, is_matched, is_old_side ORDER BY line, message)
                <= count(*) FILTER (WHERE is_old_side) OVER (PARTITION BY path, rule, wording, about_name, is_matched)
        ) AS is_known
    FROM by_thing
)
SELECT path, line, severity, rule, message, fixable, has_grown OR NOT is_known AS is_new
FROM by_name
WHERE NOT is_old_side;
