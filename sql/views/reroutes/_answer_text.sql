-- An answer of `_paired_answers`, in a few words.
CREATE MACRO _answer_text(answer) AS
CASE
    WHEN answer IS NULL THEN 'no kernel'
    WHEN answer.match = 'model' THEN 'a cost model'
    ELSE concat('solution ', answer.position, ' of ', answer.entry)
END;
