"""DuckDB's SQL in Spark's dialect, with the same meaning or not at all.

sqlglot writes out whatever it can spell, although Spark may mean something else by it. So only the constructs that are
listed here pass. `tests/share/test_spark.py` runs each on both engines.
"""

import re
from collections.abc import Callable, Mapping
from itertools import chain

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify

from warehouse.base.errors import WarehouseError
from warehouse.db import catalog

Schema = Mapping[str, Mapping[str, str]]
"""The type of each column of each table."""

_STRUCTURE = """
    Alias And Between Boolean CTE Case Column DataType DataTypeParam Distinct EQ Except Exists Filter From GT GTE Group
    Having Identifier If In Intersect Is Join LT LTE Limit Literal NEQ Not Null NullSafeEQ NullSafeNEQ Offset Or Order
    Ordered Paren Qualify Select Star Subquery Table TableAlias Tuple Union Values Var Where Window WindowSpec With
"""
_FUNCTIONS = """
    Abs Add Avg Cast Coalesce Concat ConcatWs Contains Count DPipe DenseRank Div EndsWith Greatest GroupConcat IntDiv
    Lag Lead Least Left Length Like Ln LogicalAnd LogicalOr Lower Max Median Min Mod Mul Neg Nullif Pow Rank
    RegexpExtract RegexpLike RegexpReplace Replace Round RowNumber SplitPart Sqrt StartsWith StddevPop StddevSamp Sub
    Substring Sum TryCast Upper
"""
# These agree only for some arguments, as do some casts. The tests compare each of our views row for row.
_IN_OUR_VIEWS = """
    ArgMax ArgMin Array ArrayAgg ArrayContains ArrayDistinct ArrayFilter ArraySize ArraySlice ArraySort ArrayToString
    BitwiseAnd BitwiseLeftShift BitwiseOr BitwiseRightShift Bracket Chr Explode Lambda Map Slice Split
    Transform
"""
_SAME = frozenset((_STRUCTURE + _FUNCTIONS).split())
_SAME_IN_VIEWS = _SAME | set(_IN_OUR_VIEWS.split())

_Type = exp.DataType.Type
_WHOLE = (*exp.DataType.INTEGER_TYPES, _Type.NULL)
_NUMBER = (*_WHOLE, *exp.DataType.REAL_TYPES)
_TEXT = (*exp.DataType.TEXT_TYPES,)
_WRITTEN_ALIKE = (*_WHOLE, *_TEXT, _Type.BOOLEAN, _Type.DATE)
_LN = "CASE WHEN :x = 0 THEN CAST('-inf' AS DOUBLE) WHEN :x < 0 THEN CAST('nan' AS DOUBLE) ELSE LN(:x) END"
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?")
_NOT_IN_JAVA = re.compile(r"\[:|\\[pPCvQ]|\(\?P|&&|\(\?[a-z-]*[mU]")
_PATTERN_PART = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\\\]])*\]|.", re.DOTALL)  # An escape, a class or a character.
_PATTERN_CALLS = (exp.RegexpExtract, exp.RegexpLike, exp.RegexpReplace)
_SIGNED = (_Type.TINYINT, _Type.SMALLINT, _Type.INT, _Type.BIGINT)


def translate(sql: str, name: str = "query", schema: Schema | None = None) -> str:
    """A DuckDB query, or the query of one of our views, in Spark SQL. `schema` tells the types that a query reads."""
    try:
        statements = [statement for statement in sqlglot.parse(sql, read="duckdb") if statement]
        query = statements[0] if len(statements) == 1 else None
        is_ours = isinstance(query, exp.Create) and name in catalog.definitions()
        if query and is_ours:
            query = query.expression
        if not isinstance(query, exp.Query):
            raise WarehouseError(f"{name}: Spark runs one SELECT statement at a time")
        tree = _without_macros(query)
        _refuse(name, tree, lambda node: type(node).__name__ in (_SAME_IN_VIEWS if is_ours else _SAME))
        _refuse(name, tree, lambda node: _has_plain_arguments(node, is_ours))
        if not is_ours:
            _sort_by_aliases(tree)
            typed = _with_types(tree, schema or {})
            _refuse(name, typed, _has_fitting_types)
            _refuse(name, tree, lambda node: not isinstance(node, exp.Qualify) or _is_plain_filter(node, schema or {}))
            _refuse(name, tree, lambda node: not isinstance(node, exp.Order) or _is_plain_order(node, schema or {}))
            _compute_as_duckdb(tree, typed)
            _match_as_duckdb(tree)
        for join in tree.find_all(exp.DPipe):  # In Spark, || binds as tightly as + does.
            for side, operand in (("this", join.left), ("expression", join.right)):
                if isinstance(operand, exp.Binary) and not isinstance(operand, exp.DPipe):
                    join.set(side, exp.paren(operand, copy=False))
        for call in tree.find_all(exp.Concat):  # Spark would read the '' that stands for NULL as a number.
            call.set("expressions", [exp.cast(part, _Type.TEXT, copy=False) for part in call.expressions])
        return tree.sql("spark", comments=False, unsupported_level=sqlglot.ErrorLevel.RAISE)
    except sqlglot.errors.SqlglotError as error:
        raise WarehouseError(f"{name}: cannot be translated for Spark: {str(error).splitlines()[0]}") from error


def _refuse(name: str, tree: exp.Expr, is_same: Callable[[exp.Expr], bool]) -> None:
    for node in tree.walk():
        if not is_same(node):
            text = node.sql("duckdb", comments=False, identify=False)[:80]
            raise WarehouseError(
                f"{name}: {text} may mean something else on Spark; rewrite it, or run it without --spark"
            )


def _has_plain_arguments(node: exp.Expr, is_ours: bool) -> bool:
    def text(key: str) -> str | None:
        argument = node.args.get(key)
        return argument.name if isinstance(argument, exp.Literal) and argument.is_string else None

    def is_positive(*keys: str) -> bool:
        return all(one.to_py() > 0 if one.is_int else is_ours for key in keys if (one := node.args.get(key)))

    pattern = text("expression")
    is_plain_pattern = pattern is not None and not _NOT_IN_JAVA.search(pattern) and not _nests_a_class(pattern)
    match node:
        case exp.RegexpReplace():  # Spark replaces every match, and writes a group as $1.
            is_plain_text = text("replacement") is not None and not {"\\", "$"} & set(text("replacement") or "")
            return is_plain_pattern and is_plain_text and text("modifiers") == "g" and _needs_a_character(pattern or "")
        case exp.RegexpExtract() | exp.RegexpLike():
            return is_plain_pattern and not (node.args.get("flag") or node.args.get("parameters"))
        case exp.Like():  # In Spark, a backslash is an escape.
            return pattern is not None and "\\" not in pattern
        case exp.Substring() | exp.Left():
            return is_positive("start", "length", "expression")
        case exp.SplitPart():
            return bool(text("delimiter"))
        case exp.ArrayAgg():  # The order would be lost.
            return not node.find(exp.Order)
        case exp.Distinct():
            return not node.args.get("on")
        case exp.Join():
            if (node.args.get("using") or node.method) and (select := node.parent_select) and select.is_star:
                return False  # In `*`, Spark puts the shared columns first.
            return node.method in ("", "NATURAL")
        case exp.SetOperation():
            return not node.args.get("by_name")
        case exp.Round():
            return not (digits := node.args.get("decimals")) or (digits.is_int and 0 <= digits.to_py() <= 15)
    return True


def _nests_a_class(pattern: str) -> bool:
    """In `[a[b]]`, Java reads a class inside a class."""
    return any(part[0] == "[" and "[" in re.sub(r"\\.", "", part[1:]) for part in _PATTERN_PART.findall(pattern))


def _needs_a_character(pattern: str) -> bool:
    """Java also finds an empty match right after another match."""
    try:
        return not re.fullmatch(pattern, "")
    except re.error:
        return False


def _is_plain_filter(node: exp.Qualify, schema: Schema) -> bool:
    """sqlglot filters a subquery that has helper columns. Other clauses stay inside, and an alias hides a column."""
    select = node.parent
    assert isinstance(select, exp.Select)
    if select.is_star or any(select.args.get(clause) for clause in ("distinct", "order", "limit", "offset")):
        return False
    return not _names_a_hidden_column(node, select, schema)


def _sort_by_aliases(tree: exp.Expr) -> None:
    """`SELECT sum(x) AS x ... ORDER BY sum(x)` becomes `ORDER BY x`, which means the alias in both engines."""
    for select in tree.find_all(exp.Select):
        aliases = {one.this: one.args["alias"] for one in select.expressions if isinstance(one, exp.Alias)}
        for key in order.expressions if (order := select.args.get("order")) else ():
            if key.this in aliases and not isinstance(key.this, exp.Column | exp.Literal):
                key.set("this", exp.column(aliases[key.this].copy()))


def _is_plain_order(node: exp.Order, schema: Schema) -> bool:
    """Inside an expression, DuckDB prefers a column to an alias of the same name, and Spark prefers the alias."""
    select = node.parent
    computed = (key for key in node.expressions if not isinstance(key.this, exp.Column))
    return not isinstance(select, exp.Select) or not any(
        _names_a_hidden_column(key, select, schema) for key in computed
    )


def _names_a_hidden_column(node: exp.Expr, select: exp.Select, schema: Schema) -> bool:
    others = [alias.alias for alias in select.root().find_all(exp.Alias) if alias.parent is not select]
    listed = [column.name for table in select.root().find_all(exp.TableAlias) for column in table.columns]
    read = {table.name.lower() for table in select.root().find_all(exp.Table)}
    stored = (columns for table, columns in schema.items() if table.lower() in read)
    columns = {name.lower() for name in chain(others, listed, *stored)}
    hiding = columns & {one.alias.lower() for one in select.expressions if one.alias and not _is_itself(one)}
    return any(column.name.lower() in hiding for column in node.find_all(exp.Column))


def _is_itself(alias: exp.Expr) -> bool:
    return isinstance(alias.this, exp.Column) and alias.this.name.lower() == alias.alias.lower()


def _with_types(tree: exp.Expr, schema: Schema) -> exp.Expr:
    """A copy in which each node knows its type, and its place in the original."""
    for place, node in enumerate(tree.walk()):
        node.meta["place"] = place
    tables: dict[str, object] = {exp.to_identifier(table, quoted=True).sql(): dict(schema[table]) for table in schema}
    copy = qualify(
        tree.copy(), dialect="duckdb", schema=tables, validate_qualify_columns=False, quote_identifiers=False
    )
    return annotate_types(copy, schema=tables, dialect="duckdb")


def _has_fitting_types(node: exp.Expr) -> bool:
    def are(types: tuple[object, ...], *arguments: exp.Expr) -> bool:
        values = (one.this if isinstance(one, exp.Order) else one for one in arguments)
        plain = (one.expressions[0] if isinstance(one, exp.Distinct) else one for one in values)
        return all(one.type is not None and one.type.this in types for one in plain)

    match node:
        case exp.Cast():  # Spark cuts a fraction off where DuckDB rounds it, and reads and writes numbers differently.
            if node.to.this in exp.DataType.INTEGER_TYPES:
                return node.to.this in _SIGNED and are((*_WHOLE, _Type.BOOLEAN), node.this)
            if node.to.this in exp.DataType.TEXT_TYPES:
                return are(_WRITTEN_ALIKE, node.this) and not node.to.expressions
            if node.to.this in (_Type.DATE, _Type.TIMESTAMP, _Type.TIMESTAMPNTZ):
                return node.this.is_string and _ISO_TIME.fullmatch(node.this.name) is not None
            return isinstance(node.this, exp.Null) or (node.to.this == _Type.DOUBLE and are(_NUMBER, node.this))
        case exp.Concat() | exp.ConcatWs() | exp.DPipe() | exp.GroupConcat():
            return are(_WRITTEN_ALIKE, *node.iter_expressions())
        case exp.SetOperation():  # Of a text and a number, DuckDB makes texts and Spark numbers.
            pairs = zip(node.left.selects, node.right.selects, strict=False)
            with_text = (pair for pair in pairs if any(one.is_type(*_TEXT) for one in pair))
            return all(are((*_TEXT, _Type.NULL, _Type.UNKNOWN), *pair) for pair in with_text)
        case exp.IntDiv() | exp.Mod():
            return are(_WHOLE, *node.iter_expressions())
        case exp.Add() | exp.Sub():  # Dates give intervals of different kinds.
            return not any(one.is_type(*exp.DataType.TEMPORAL_TYPES) for one in node.iter_expressions())
        case exp.Avg() | exp.Median() | exp.Round():
            return are(_NUMBER, node.this)
    return True


def _compute_as_duckdb(tree: exp.Expr, typed: exp.Expr) -> None:
    """Spark would divide decimals to six digits, and round the printed digits of a double instead of its value."""
    whole = {node.meta.get("place") for node in typed.find_all(exp.Round) if node.this.is_type(*_WHOLE)}
    for node in list(tree.find_all(exp.Div, exp.Avg, exp.Round)):
        if isinstance(node, exp.Round):
            if node.meta["place"] not in whole and (digits := node.args.pop("decimals", None)):
                scale = exp.Literal.number(10 ** digits.to_py())
                scaled = exp.Round(this=exp.Mul(this=exp.Paren(this=node.this), expression=scale))
                node.replace(
                    exp.Paren(this=exp.Div(this=exp.cast(scaled, _Type.DOUBLE, copy=False), expression=scale.copy()))
                )
        elif not isinstance(node.this, exp.Distinct):
            node.set("this", exp.Cast(this=node.this, to=exp.DataType.build(_Type.DOUBLE)))
    for call in reversed(list(tree.find_all(exp.Ln))):  # Spark gives NULL for 0 and below.
        call.replace(exp.replace_placeholders(sqlglot.parse_one(_LN), x=exp.paren(call.this)))


def _match_as_duckdb(tree: exp.Expr) -> None:
    """Java's `$` also matches before a last line end, and without `(?d)`, its `.` stops at more kinds of line end."""
    for call in tree.find_all(*_PATTERN_CALLS):
        parts = (r"\z" if part == "$" else part for part in _PATTERN_PART.findall(call.expression.name))
        call.set("expression", exp.Literal.string("(?d)" + "".join(parts)))


def _without_macros(tree: exp.Expr) -> exp.Expr:
    """Spark has no macros, so each call of a portable one is replaced by its body."""
    for call in reversed(list(tree.find_all(exp.Anonymous))):  # Inner calls first.
        macro = catalog.definitions().get(call.name)
        if macro and macro.is_portable and (parts := re.search(r"MACRO \w+\((.*?)\) AS(.*);", macro.sql, re.DOTALL)):
            arguments = dict(zip(re.findall(r"\w+", parts[1]), call.expressions, strict=False))
            body = exp.paren(sqlglot.parse_one(parts[2], read="duckdb"))
            for column in list(body.find_all(exp.Column)):
                column.replace(exp.paren(arguments.get(column.name, column)))
            call.replace(_without_macros(body))
    return tree
