"""Where the scripts that were functions stand, for messages to point there."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class Origin:
    name: str
    file: str
    line: int
    """The file's line that the script's first line stands for."""
    enclosing: tuple[str, ...]
    module: Mapping[str, Any]


_origins: dict[str, Origin] = {}
"""By a script's text, with the latest last. The text names no file or line, so that a sweep is
still the same sweep after its function has moved."""

# What script_remark() in params/scripted_rules.cpp writes.
_REMARK = re.compile(
    r"(?:the edit at step \d+|\S+): (?P<path>\S+): line (?P<line>\d+), column (?P<column>\d+) "
    r"of (?P<name>\w+)\(\): (?P<cause>.*)(?:\n    (?P<shown>.*))?"
)
_UNKNOWN = re.compile(r"unknown (name|function) '(\w+)'")


def remember(text: str, origin: Origin) -> None:
    _origins.pop(text, None)
    _origins[text] = origin


def located(message: str) -> str:
    """With the file and line of each function that this process has made a script of."""
    return _REMARK.sub(_in_its_file, message)


def _in_its_file(remark: re.Match[str]) -> str:
    line, shown = int(remark["line"]), remark["shown"]
    for text, origin in reversed(list(_origins.items())):
        own = text.replace("\t", " ").split("\n")[line - 1 : line]
        if origin.name != remark["name"] or not own or shown not in (None, own[0]):
            continue
        cause = remark["cause"]
        unknown = _UNKNOWN.match(cause)
        if unknown and (unknown[2] in origin.enclosing or unknown[2] in origin.module):
            cause = (
                f"'{unknown[2]}' is defined outside {origin.name}(), where a script cannot see; "
            )
            cause += (
                "move it inside, or give a number in [vars]"
                if unknown[1] == "name"
                else "move its def inside"
            )
        place = f"{origin.file}:{origin.line + line - 1}:{remark['column']}"
        return f"{place}: {remark['path']}: {cause}" + ("" if shown is None else f"\n    {shown}")
    return remark[0]
