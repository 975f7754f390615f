-- The message for a position that is outside a file's list of solutions; NULL for any other.
CREATE MACRO _no_such_solution(place, total) AS
CASE
    WHEN place NOT BETWEEN 0 AND total - 1
        THEN concat('there is no solution ', place, '; the file has ', total, ', counted from 0')
END;
