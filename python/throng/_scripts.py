"""Python functions as scripts."""

import ast
import inspect
import re
from collections.abc import Callable
from types import FunctionType
from typing import Any

from ._errors import InputError
from ._script_origins import Origin, remember


def script(function: Callable[..., Any]) -> str:
    """Turns `def rule(self): ...` into the text of a script, which goes wherever such text does.

    The function is never called, and sees no name from outside. One without parameters, whose body
    is a `return`, gives a formula, as for a patch's `update` or a metric.
    """
    if not isinstance(function, FunctionType) or hasattr(function, "__wrapped__"):
        raise TypeError(f"script: expected a function with no other decorator, not {function!r}")
    code = function.__code__
    where = f"{code.co_filename}:{code.co_firstlineno}: {code.co_name}"
    if code.co_name == "<lambda>":
        raise InputError(f"{where}: a script needs a def, and not a lambda")
    try:
        lines, first = inspect.getsourcelines(function)
        # An indented def parses only within a block. Either way one line comes before it.
        lines.insert(0, "if True:\n" if lines[0][0].isspace() else "\n")
        nodes = ast.walk(ast.parse("".join(lines)))
        node = next(one for one in nodes if isinstance(one, ast.FunctionDef | ast.AsyncFunctionDef))
        if node.name != code.co_name:
            raise OSError("the file has changed")
    except (OSError, SyntaxError, StopIteration):
        raise InputError(
            f"{where}: its source cannot be found; define it in a file or a notebook's cell, or "
            "give the script as text"
        ) from None

    parameters = list(inspect.signature(function).parameters.values())
    body = node.body[ast.get_docstring(node) is not None :]
    is_formula = not parameters and len(body) == 1 and isinstance(body[0], ast.Return)
    takes_self = [(one.name, one.default) for one in parameters] == [
        ("self", inspect.Parameter.empty)
    ]
    if isinstance(node, ast.AsyncFunctionDef) or not (is_formula or takes_self):
        raise InputError(
            f"{where}: expected `def {node.name}(self):`, or for a formula `def {node.name}():` "
            "with one `return`; numbers from outside go into [vars]"
        )

    start, kept = _lines_of(body, lines, is_formula) if body else (node.lineno, ["    pass"])
    text = "\n".join([f"# def {node.name}({'' if is_formula else 'self'}):", *kept, ""])
    line = first + start - 3  # before `start` come the line put in above, and the text's comment
    remember(
        text, Origin(node.name, code.co_filename, line, code.co_freevars, function.__globals__)
    )
    return text


def _lines_of(body: list[ast.stmt], lines: list[str], is_formula: bool) -> tuple[int, list[str]]:
    """The number of the first, and the lines, in which every letter keeps its column."""
    opening = body[0]
    start = min(one.lineno for one in [opening, *getattr(opening, "decorator_list", [])])
    kept = [line.rstrip("\r\n") for line in lines[start - 1 : body[-1].end_lineno]]
    indent = len(kept[0].encode()[: opening.col_offset].decode())
    skipped = indent + (len("return") if is_formula else 0)
    if kept[0][:skipped].strip():  # the `def` of a single line, or that `return`
        kept[0] = " " * skipped + kept[0][skipped:]
    while re.fullmatch(r"\s*#[^\"']*", lines[start - 2]):
        start -= 1
        kept.insert(0, lines[start - 1].rstrip("\r\n"))
    return start, kept


def name_of(value: object) -> str | None:
    """That of the function, if `value` is the script of one."""
    found = re.match(r"# def (\w+)\(", value) if isinstance(value, str) else None
    return found[1] if found else None
