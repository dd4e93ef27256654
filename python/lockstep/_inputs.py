"""Turns what a caller gives into what the core reads: paths, tables and graphs, with the options for them."""

import contextlib
import difflib
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, get_args

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from . import _core
from ._errors import InputError
from ._tables import Data, table_of
from ._work import spelled

PathLike: TypeAlias = str | os.PathLike[str]

Kind = Literal["sellers", "reviewers"]
About = Literal["reviewers", "products", "sellers", "reviews", "orders"]


class ImportOptions(TypedDict, total=False):
    """How to read the data. Each is the command line's option of that name."""

    columns: Mapping[str, str | int | None]
    """By role, a column's name or None. A number that names no column is a position from 1."""
    keep: Sequence[str]
    mode: Sequence[str]
    trace: Sequence[str]
    no_traces: bool
    anonymous: Sequence[str]
    date_format: str
    as_of: object
    scale: str | tuple[float, float]
    max_rejected: float
    delimiter: str
    encoding: str
    table: str
    query: str
    product_from_name: bool
    catalog: Data
    labels: Data
    labels_for: Kind
    positive: object
    attach: Data
    about: About
    edges: PathLike
    normal_class: object
    split_file: PathLike


# Messages call a table by these names, where they would give a file's.
_TABLES = {"catalog": "the catalogue", "labels": "the table of labels", "attach": "the attached table"}
_CHOICES = {"labels_for": get_args(Kind), "about": get_args(About)}
_GRAPH_ARRAYS = ("x", "edge_index", "y", "train_mask", "val_mask", "test_mask")


def is_path(data: object) -> bool:
    return isinstance(data, str | os.PathLike)


def located(path: PathLike) -> Path:
    """So that it stays the same when the working folder changes, or in another process."""
    return Path(path).expanduser().absolute()


def _numbers(name: str, values: Any) -> NDArray[Any]:  # noqa: ANN401
    if hasattr(values, "detach"):  # PyTorch
        values = values.detach().cpu().to_dense()
        values = values.float() if values.is_floating_point() else values
    elif hasattr(values, "tocoo"):  # SciPy, where the edges are an adjacency matrix
        values = values.nonzero() if name == "edge_index" else values.toarray()
    array = np.asarray(values)
    if array.dtype == object:  # as from pandas' nullable columns
        with contextlib.suppress(TypeError, ValueError):
            array = array.astype(float)
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} holds {array.dtype} values. Give it numbers.")
    is_plain = array.dtype.kind != "f" or array.dtype.itemsize in (4, 8)
    return np.ascontiguousarray(array, array.dtype.newbyteorder("=") if is_plain else np.float32)


def graph_of(data: Data) -> dict[str, NDArray[Any]] | None:
    """The arrays of PyTorch Geometric's Data, of a mapping with its names, or of (x, edge_index[, y])."""
    if isinstance(data, tuple) and len(data) in (2, 3) and not is_path(data[0]):
        found = dict(zip(_GRAPH_ARRAYS, data, strict=False))
    elif isinstance(data, Mapping):
        found = {name: data.get(name) for name in _GRAPH_ARRAYS}
    else:
        found = {name: getattr(data, name, None) for name in _GRAPH_ARRAYS}
    if found["edge_index"] is None:
        return None
    if found["x"] is None:
        raise InputError("The graph has no features. Give it x, with a row of numbers for each node.")
    return {name: _numbers(name, values) for name, values in found.items() if values is not None}


def _hold(table: pa.Table, name: str, options: _core.ImportOptions, work: _core.Work) -> str:
    options.hold_table(name, table.__arrow_c_stream__(), table.num_rows, work)
    return name


def _listed(value: Any) -> list[Any]:  # noqa: ANN401
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _spelled_option(name: str, value: Any) -> object:  # noqa: ANN401
    if name == "anonymous":
        return [str(one) for one in _listed(value)]
    if name in ("no_traces", "product_from_name"):
        return bool(value)
    if name in _CHOICES and value not in _CHOICES[name]:
        raise InputError(f"{name} takes one of {', '.join(_CHOICES[name])}, not {value!r}.")
    if name == "max_rejected" and not (isinstance(value, int | float) and 0 <= value <= 100):
        raise InputError(f"max_rejected takes a percentage from 0 to 100, not {value!r}.")
    if isinstance(value, list | tuple):
        return (".." if name == "scale" else ",").join(map(str, value))
    if name == "as_of" and hasattr(value, "isoformat"):
        return value.isoformat()[:10]
    return located(value) if name in (*_TABLES, "edges", "split_file") else spelled(value)


def require_known(given: Iterable[str]) -> None:
    for name in given:
        if name not in ImportOptions.__annotations__:
            near = difflib.get_close_matches(name, ImportOptions.__annotations__, 1, cutoff=0.7)
            raise TypeError(
                f"There is no keyword {name!r}." + (f" Did you mean {near[0]!r}?" if near else "")
            )


def _inputs_of(
    data: Data, options: _core.ImportOptions, work: _core.Work
) -> tuple[list[PathLike], list[str]]:
    """Their names, and those of the columns if it is a table."""
    if data is None:
        return [], []
    paths = data if isinstance(data, list | tuple) else [data]
    if paths and all(map(is_path, paths)):
        return [Path(path).expanduser() for path in paths], []
    if (graph := graph_of(data)) is not None:
        options.hold_graph(graph)
        return ["the graph"], []
    table = table_of(data)
    return [_hold(table, "the table", options, work)], table.column_names


def prepare(data: Data, given: ImportOptions, work: _core.Work) -> tuple[list[PathLike], _core.ImportOptions]:
    """Returns the inputs' names, and options that hold those which are no files. The data may be None."""
    require_known(given)
    options = _core.ImportOptions()
    inputs, header = _inputs_of(data, options, work)

    def chosen(column: object) -> str:
        """The core takes a number for a position, but pandas numbers the columns that have no names."""
        if column is None:
            return "0"
        return str(
            header.index(str(column)) + 1 if str(column) in header and str(column).isdigit() else column
        )

    for role, column in (given.get("columns") or {}).items():
        options.set_column(role, chosen(column))
    for name, value in given.items():
        if value is None or name == "columns":
            continue
        if name in ("keep", "mode", "trace"):
            setattr(options, name, [chosen(column) for column in _listed(value)])
        elif name in _TABLES and not is_path(value):
            setattr(options, name, _hold(table_of(value), _TABLES[name], options, work))
        else:
            setattr(options, name, _spelled_option(name, value))
    return inputs, options
