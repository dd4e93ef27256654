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
    r""" "[^"]*" | `[^`]*`  # the user's own text, or a whole command
      | (?<![\w/-])--column\ (?P<role>\w+)=(?P<column>[\w|]*)
      | (?<![\w/-])--(?P<name>[a-z]+(?:-[a-z]+)*)\b(?:\ (?P<value>[A-Z]{4,}\b|cpu\b|%[%\w/]+|\d[\d.-]*\d|\d))?
      | (?<!\S)-o\b""",
    re.VERBOSE,
)
_FLAGS = {"append", "force", "no_traces", "product_from_name"}
_PHRASES = {"-o": "path=", "`lockstep analyze PROJECT`": "project.analyze()"}


def _as_keyword(option: re.Match[str]) -> str:
    if option["role"]:
        return f"columns={{{option['role']!r}: {option['column']!r}}}"
    if not option["name"]:
        return _PHRASES.get(option[0], option[0])
    name = "columns" if option["name"] == "column" else option["name"].replace("-", "_")
    value = option["value"] or ""
    return f"{name}={True if name in _FLAGS else value if value.isdigit() or not value else repr(value)}"


def with_keywords(message: str) -> str:
    """The core words its advice for the command line: `--as-of` there is `as_of=` here."""
    return _OPTION.sub(_as_keyword, message.replace("mark their column in the preview, or ", ""))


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
