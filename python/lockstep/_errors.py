"""Lockstep's errors and warnings."""

import os
import re
import sys
import warnings
from collections.abc import Iterable


class Error(Exception):
    """Any failure that Lockstep words for its user."""


class InputError(Error, ValueError):
    """Bad usage or bad input. The message names the cause and the fix."""


class AmbiguousInput(InputError):
    """Input that can be read in several ways. The message names the keyword that settles it."""


class DeviceError(Error):
    """A GPU failed, or has too little memory. The work may still succeed on the CPU."""


class Busy(Error):
    """Another program holds the project. The same may succeed later."""


class DataWarning(UserWarning):
    """Something to know about the data, such as rows that were left out."""


_OPTION = re.compile(
    r"""“[^”]*”|"[^"]*"|`[^`]*`            # the user's own text, or a whole command, which stay as they are
      | (?<!\S)--column\ (?P<role>\w+)=(?P<column>[\w|]*)
      | (?<!\S)--(?P<name>[a-z]+(?:-[a-z]+)*)\b(?:\ (?P<value>[A-Z]{4,}\b))?
      | (?<!\S)-o\b""",
    re.VERBOSE,
)
_FLAGS = {"append", "force", "no_traces", "product_from_name"}


def _as_keyword(option: re.Match[str]) -> str:
    if option["role"]:
        return f"columns={{{option['role']!r}: {option['column']!r}}}"
    if option["name"]:
        name = "columns" if option["name"] == "column" else option["name"].replace("-", "_")
        return f"{name}=True" if name in _FLAGS else f"{name}={option['value'] or ''}"
    return "path=" if option[0] == "-o" else option[0]


def with_keywords(message: str) -> str:
    """The core words its advice for the command line: `--as-of` there is `as_of=` here."""
    return _OPTION.sub(_as_keyword, message)


def from_core(name: str, message: str) -> Error:
    kinds = {kind.__name__: kind for kind in (Error, InputError, AmbiguousInput, DeviceError, Busy)}
    return kinds[name](with_keywords(message))


def warn(notices: Iterable[str], category: type[Warning] = DataWarning) -> None:
    """Shows each at the line of the caller's own code."""
    level, frame = 1, sys._getframe()
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        level, frame = level + 1, frame.f_back
    for notice in notices:
        warnings.warn(with_keywords(notice), category, stacklevel=level)
