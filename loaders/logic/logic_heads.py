"""Tell from names and first lines, without parsing, that two logic files cannot serve the same call.

This saves work, and guards against overwriting.
What a file does not show plainly is left out, and then rules nothing out.
"""

import re
from collections.abc import Mapping

from warehouse.base.errors import LoadError
from warehouse.loaders.core.source import Source

Traits = Mapping[str, str]

_OPERANDS = re.compile(r"(?:^|[/_])Cijk_A(ilk|lik)C?_B(ljk|jlk)C?_[^/]*$")
_ARCH = re.compile(r"^(?:- (?:\{?Architecture: )?|ArchitectureName: )(gfx[0-9a-f]+)(?=[,}]|\r?$)", re.MULTILINE)
# The file's own problem type: the fifth item of a list, or a key of a mapping.
_PROBLEM = re.compile(
    r"\A(?:(?:- .*\n)(?:  .*\n)*){4}- (.*\n(?:  .*\n)*)(?=\S)|^ProblemType:\s*\n  ((?:.*\n)(?:  .*\n)*)(?=\S)", re.M
)
_KEY = re.compile(r"(?:\A|^  )(\w+): (\w+)\r?$", re.MULTILINE)
_CODES_OF_ALL_RELEASES = tuple("012345678")


def name_traits(path: str) -> Traits:
    """Tensile names a file after its transposes, as in `Cijk_Ailk_Bljk`."""
    found = _OPERANDS.search(path)
    return {"TransposeA": str(found[1] == "lik"), "TransposeB": str(found[2] == "jlk")} if found else {}


def head_traits(source: Source) -> Traits:
    try:
        head = source.head
    except (LoadError, OSError):
        return {}
    traits = {"arch": arch[1]} if (arch := _ARCH.search(head)) else {}
    problem = _PROBLEM.search(head)
    keys = dict(_KEY.findall(problem[1] or problem[2])) if problem else {}
    transposes = {name: keys.get(name, "").capitalize() for name in ("TransposeA", "TransposeB")}
    traits |= {name: value for name, value in transposes.items() if value in ("True", "False")}
    codes = {"result": keys.get("DestDataType")}
    for side in "AB":
        names = (f"DataType{side}", f"MacDataType{side}", "DataType")
        codes[side] = next((keys[name] for name in names if name in keys), None)
    known = {role: code for role, code in codes.items() if code and code.isdecimal()}
    return traits | {role: code if code in _CODES_OF_ALL_RELEASES else "newer" for role, code in known.items()}


def file_traits(source: Source) -> Traits:
    return {**name_traits(source.name), **head_traits(source)}


def may_agree(one: Traits, other: Traits) -> bool:
    return all(other.get(name, value) == value for name, value in one.items())
