"""Finds sellers who buy reviews, and the rings of accounts that write them.

>>> project = lockstep.analyze(lockstep.sample())
>>> project.table("sellers")
"""

from . import _core, dask
from ._detector import Detector
from ._errors import AmbiguousInput, Busy, DataWarning, DeviceError, Error, InputError
from ._inputs import ImportOptions
from ._project import Project, analyze, create, open, sample
from ._work import Epoch, set_threads

__version__ = _core.version

models: tuple[str, ...] = tuple(_core.model_names())
"""The names that `Detector`, `Project.train` and the sweeps take, beside "auto"."""

tables: tuple[str, ...] = tuple(_core.table_names())
"""The names that `Project.table` takes."""

__all__ = [
    "AmbiguousInput",
    "Busy",
    "DataWarning",
    "Detector",
    "DeviceError",
    "Epoch",
    "Error",
    "ImportOptions",
    "InputError",
    "Project",
    "analyze",
    "create",
    "dask",
    "models",
    "open",
    "sample",
    "set_threads",
    "tables",
]
