-- Whether two rows with one signature are MatMuls whose first two inputs differ. The signature ignores a transposition.
CREATE MACRO _is_transposed(signature, shapes, other_shapes) AS
starts_with(signature, 'matmul|') AND string_split(shapes, ';')[:2] <> string_split(other_shapes, ';')[:2];
