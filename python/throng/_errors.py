"""The engine's messages as exceptions and warnings. The extension calls what is here."""

import inspect
import re
import warnings
from contextvars import ContextVar

from ._script_origins import located

DICT_NAME = "<dict>"
"""What messages call a scenario that was given as a dict."""
FRAME_NAME = "<frame>"
"""What they call tracks that were given as a data frame, in place of their temporary file."""

frame_files: ContextVar[tuple[str, ...]] = ContextVar("frame_files", default=())
"""Those files, during a call."""


class InputError(ValueError):
    """Something that was given is wrong. The message is that of the command line."""


class InputWarning(UserWarning):
    """Something is allowed, but probably not meant."""


def readable(message: bytes) -> str:
    """A message may quote a file in any encoding. A dict has no lines to number."""
    text = message.decode(errors="backslashreplace")
    for path in frame_files.get():
        text = text.replace(path, FRAME_NAME)
    return located(re.sub(rf"{DICT_NAME}:\d+", DICT_NAME, text))


def input_error(message: bytes) -> InputError:
    return InputError(readable(message))


def warn(message: bytes) -> None:
    """Warns in the name of the first caller outside the package."""
    level = 1
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(readable(message), InputWarning, stacklevel=level)
