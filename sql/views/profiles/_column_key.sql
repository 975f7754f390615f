-- A heading without its case, blanks and separators: `Batch Count` and `batch_count` are one column. Full-width signs,
-- which a Chinese keyboard types, become plain ones. The loaders read the two lists of characters from this file.
CREATE MACRO _column_key(heading) AS translate(
    lower(regexp_replace(heading, '[\s\pZ]+', '', 'g')),
    'ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ０１２３４５６７８９（）［］％／µ＿＂＇－_"''-',
    'abcdefghijklmnopqrstuvwxyz0123456789()[]%/μ'
);
