"""Translate a grid's integer expressions, which are written as in Python, into SQL. Nothing else gets through."""

import re
from collections.abc import Callable, Mapping

import sqlglot
from sqlglot import exp

from warehouse.base.errors import excerpt

_MAX_TOKENS = 200
_MAX_SQL_CHARS = 100_000
_TOKEN = re.compile(r"[0-9]{1,18}(?![\w.])|[A-Za-z_]\w*|\*\*|//|[<>=!]=|\S")
# sqlglot would overlook some of these, and read `(a, , b)` as two dimensions.
_GAP = re.compile(r"(?:[-+*/<>=,]|\b(?:and|or|not)) [),]|\( ,")
# `%` travels as `/`, which is refused otherwise, because every SQL dialect binds that as tightly as Python binds `%`.
_SYMBOLS = {
    symbol: symbol
    for symbol in ["+", "-", "*", "//", "(", ")", ",", "<", "<=", ">", ">=", "==", "!=", "and", "or", "not"]
} | {"%": "/"}
_ALLOWED = "use whole numbers, + - * // %, comparisons, and, or, not, min, max, abs and align"
_COMPARISONS: dict[type[exp.Expr], str] = {
    exp.EQ: "=",
    exp.NEQ: "<>",
    exp.LT: "<",
    exp.LTE: "<=",
    exp.GT: ">",
    exp.GTE: ">=",
}


class ExpressionError(ValueError):
    """The message says what is wrong and what to do."""


def _remainder(a: str, b: str) -> str:
    """With the sign of `b`, as in Python. NULL where `b` is 0."""
    return f"(({a} % nullif({b}, 0) + {b}) % nullif({b}, 0))"


def _quotient(a: str, b: str) -> str:
    return f"(({a} - {_remainder(a, b)}) // nullif({b}, 0))"


def _extreme(function: str) -> Callable[..., str]:
    """SQL's own would pass over the NULL of a division by zero."""
    return lambda *values: f"({function}({', '.join(values)}){''.join(f' + 0 * {value}' for value in values)})"


_ARITHMETIC: dict[type[exp.Expr], Callable[[str, str], str]] = {
    exp.Add: "({} + {})".format,
    exp.Sub: "({} - {})".format,
    exp.Mul: "({} * {})".format,
    exp.IntDiv: _quotient,
    exp.Div: _remainder,
}
# The fewest and most arguments, and the SQL.
_FUNCTIONS: dict[str, tuple[int, int, Callable[..., str]]] = {
    "min": (2, _MAX_TOKENS, _extreme("least")),
    "max": (2, _MAX_TOKENS, _extreme("greatest")),
    "abs": (1, 1, "abs({})".format),
    "align": (2, 2, lambda value, step: f"({value} + {_remainder(f'(- {value})', step)})"),
}


class Translator:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` gives the SQL for each name that an expression may use."""
        self._names = names

    def condition(self, text: str) -> str:
        return self._truth(self._parse(text))

    def dimensions(self, text: str) -> list[str]:
        """Of a shape such as `(rows, width // 2)`, `(rows,)` or `()`."""
        tree = self._parse(re.sub(r",\s*(\)?)\s*$", r"\1", text), shape=True).expressions
        if len(tree) == 1 and isinstance(tree[0], exp.Tuple):
            tree = tree[0].expressions
        return [self._number(node) for node in tree]

    def _parse(self, text: str, *, shape: bool = False) -> exp.Expr:
        """Names are disguised first: to SQL, `order` is a keyword, and `M` and `m` are one column."""
        tokens = _TOKEN.findall(text)
        if len(tokens) > _MAX_TOKENS:
            raise ExpressionError(f"longer than the limit of {_MAX_TOKENS} parts; simplify it")
        sql = " ".join(self._disguised(token, after) for token, after in zip(tokens, [*tokens[1:], ""], strict=False))
        if _GAP.search(f"( {sql} )"):
            raise ExpressionError("a value is missing beside an operator or a comma; fill it in")
        try:
            return sqlglot.parse_one(f"shape({sql})" if shape else sql, read="duckdb")
        except (sqlglot.errors.SqlglotError, RecursionError) as error:
            raise ExpressionError(f"not an expression; {_ALLOWED}") from error

    def _disguised(self, token: str, after: str) -> str:
        if token in _SYMBOLS or (token.isascii() and token.isdigit()):
            return _SYMBOLS.get(token, token)
        if after == "(" and token in _FUNCTIONS:
            return f"call_{token}"
        if after != "(" and token in self._names:
            return f"name_{list(self._names).index(token)}"
        if after != "(" and token.isidentifier():
            raise ExpressionError(f"{excerpt(token)} is no iterator or constant; define it")
        raise ExpressionError(f"{excerpt(token)} is not allowed; {_ALLOWED}")

    def _number(self, node: exp.Expr) -> str:
        sql = self._arithmetic(node)
        if len(sql) > _MAX_SQL_CHARS:
            raise ExpressionError("nested too deeply; simplify it")
        return sql

    def _arithmetic(self, node: exp.Expr) -> str:
        kind = type(node)
        if kind is exp.Literal:
            return f"{int(node.name)}::BIGINT"
        if kind is exp.Column and node.name.startswith("name_"):
            return list(self._names.values())[int(node.name.removeprefix("name_"))]
        if kind is exp.Paren:
            return self._number(node.this)
        if kind is exp.Neg:
            return f"(- {self._number(node.this)})"
        if kind in _ARITHMETIC:
            return _ARITHMETIC[kind](self._number(node.this), self._number(node.expression))
        if kind is exp.Anonymous and node.name.startswith("call_"):
            name = node.name.removeprefix("call_")
            fewest, most, write = _FUNCTIONS[name]
            if not fewest <= len(node.expressions) <= most:
                raise ExpressionError(f"{name} has {len(node.expressions)} arguments; give it {fewest}")
            return write(*map(self._number, node.expressions))
        if kind in _COMPARISONS:
            return f"CAST({self._truth(node)} AS BIGINT)"
        raise ExpressionError(f"not a whole number; {_ALLOWED}")

    def _truth(self, node: exp.Expr) -> str:
        kind = type(node)
        if kind is exp.Paren:
            return self._truth(node.this)
        if kind is exp.Not:
            return f"(NOT {self._truth(node.this)})"
        if kind in (exp.And, exp.Or):
            return f"({self._truth(node.this)} {node.key} {self._truth(node.expression)})"
        if kind not in _COMPARISONS:
            return f"({self._number(node)} <> 0)"
        parts = self._chain(node)
        return f"({' AND '.join(' '.join(parts[at : at + 3]) for at in range(0, len(parts) - 1, 2))})"

    def _chain(self, node: exp.Expr) -> list[str]:
        """`1 < a <= 4` is two comparisons: its operands and operators, in turn."""
        if type(node) not in _COMPARISONS:
            return [self._number(node)]
        return [*self._chain(node.this), _COMPARISONS[type(node)], *self._chain(node.expression)]
