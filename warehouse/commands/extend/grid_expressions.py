"""Translate a grid's integer expressions, which are written as in Python, into SQL. Nothing else gets through."""

import ast
from collections.abc import Callable, Mapping

from warehouse.base.errors import excerpt

_MAX_PARTS = 200
_MAX_SQL_CHARS = 100_000
_ALLOWED = "use whole numbers of up to 18 digits, + - * // %, comparisons, and, or, not, min, max, abs and align"
_COMPARISONS = {ast.Eq: "=", ast.NotEq: "<>", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


class ExpressionError(ValueError):
    """The message says what is wrong and what to do."""


def _remainder(a: str, b: str) -> str:
    """With the sign of `b`, as in Python. NULL where `b` is 0."""
    return f"(({a} % nullif({b}, 0) + {b}) % nullif({b}, 0))"


def _quotient(a: str, b: str) -> str:
    return f"(({a} - {_remainder(a, b)}) // nullif({b}, 0))"


def _extreme(function: str) -> Callable[..., str]:
    """`least` or `greatest`, but NULL if any value is. SQL's own functions would hide a division by zero."""
    return lambda *values: f"({function}({', '.join(values)}){''.join(f' + 0 * {value}' for value in values)})"


_ARITHMETIC: dict[type[ast.operator], Callable[[str, str], str]] = {
    ast.Add: "({} + {})".format,
    ast.Sub: "({} - {})".format,
    ast.Mult: "({} * {})".format,
    ast.FloorDiv: _quotient,
    ast.Mod: _remainder,
}
# The fewest and most arguments, and the SQL.
_FUNCTIONS: dict[str, tuple[int, int, Callable[..., str]]] = {
    "min": (2, _MAX_PARTS, _extreme("least")),
    "max": (2, _MAX_PARTS, _extreme("greatest")),
    "abs": (1, 1, "abs({})".format),
    "align": (2, 2, lambda value, step: f"({value} + {_remainder(f'(- {value})', step)})"),
}


class Translator:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` gives the SQL for each name that an expression may use."""
        self._names = names

    def condition(self, text: str) -> str:
        return self._truth(_parse(text))

    def dimensions(self, text: str) -> list[str]:
        """The SQL for each dimension of a shape such as `(rows, width // 2)`, `(rows,)` or `()`."""
        tree = _parse(text.strip() or "()")
        return [self._number(node) for node in (tree.elts if isinstance(tree, ast.Tuple) else [tree])]

    def _number(self, node: ast.expr) -> str:
        sql = self._arithmetic(node)
        if len(sql) > _MAX_SQL_CHARS:
            raise ExpressionError("nested too deeply; simplify it")
        return sql

    def _arithmetic(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value) if type(value) is int and value < 10**18:
                return f"{value}::BIGINT"
            case ast.Name(name) if name in self._names:
                return self._names[name]
            case ast.Name(name):
                raise ExpressionError(f"{excerpt(name)} is not an iterator or a constant; define it")
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return f"({'-' if isinstance(sign, ast.USub) else '+'} {self._number(operand)})"
            case ast.BinOp(left, operator, right) if type(operator) in _ARITHMETIC:
                return _ARITHMETIC[type(operator)](self._number(left), self._number(right))
            case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
                fewest, most, write = _FUNCTIONS[name]
                if not fewest <= len(arguments) <= most:
                    raise ExpressionError(f"{name} has {len(arguments)} arguments; give it {fewest}")
                return write(*map(self._number, arguments))
            case ast.Compare(left, operators, others) if all(type(item) in _COMPARISONS for item in operators):
                values = [self._number(operand) for operand in (left, *others)]  # `1 < a <= 4` is two comparisons.
                tests = (
                    f"{values[at]} {_COMPARISONS[type(item)]} {values[at + 1]}" for at, item in enumerate(operators)
                )
                return f"CAST({' AND '.join(tests)} AS BIGINT)"
        raise ExpressionError(f"{excerpt(ast.unparse(node))} is not allowed here; {_ALLOWED}")

    def _truth(self, node: ast.expr) -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return f"(NOT {self._truth(operand)})"
            case ast.BoolOp(operator, values):
                return f"({(' AND ' if isinstance(operator, ast.And) else ' OR ').join(map(self._truth, values))})"
        return f"({self._number(node)} <> 0)"


def _parse(text: str) -> ast.expr:
    if "#" in text:  # Python would ignore the rest.
        raise ExpressionError(f"'#' is not allowed here; {_ALLOWED}")
    try:
        tree = ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ExpressionError(f"not a valid expression, or a value is missing; {_ALLOWED}") from error
    if sum(isinstance(node, ast.expr) for node in ast.walk(tree)) > _MAX_PARTS:
        raise ExpressionError(f"longer than the limit of {_MAX_PARTS} parts; simplify it")
    return tree
