"""Turns what a caller gives into what the core reads: paths, tables and graphs, with the options for them."""

import difflib
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, get_args

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from . import _core
from ._errors import InputError
from ._work import spelled

PathLike: TypeAlias = str | os.PathLike[str]

Data: TypeAlias = Any
"""A path or several; a pandas, Polars or Arrow table, a dict of columns or a record array; or a graph."""

Kind = Literal["sellers", "reviewers"]
About = Literal["reviewers", "products", "sellers", "reviews", "orders"]


class ImportOptions(TypedDict, total=False):
    """How to read the data. Each is the command line's option of that name."""

    columns: Mapping[str, str | int | None]
    """By role, a column's name, its position from 1, or None where there is none."""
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


def _column_of(values: Any) -> Any:  # noqa: ANN401
    """A pandas column may mix numbers and text, which Arrow's may not."""
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowInvalid, pa.ArrowTypeError, OverflowError):
        missing = values.isna() if hasattr(values, "isna") else [value is None for value in values]
        return pa.array([None if gone else str(value) for value, gone in zip(values, missing, strict=True)])


def is_lazy(data: object) -> bool:
    """Whether it is one of Dask's collections."""
    return hasattr(data, "__dask_graph__")


def table_of(data: Data) -> pa.Table:
    data = data.compute() if is_lazy(data) else data
    if hasattr(data, "iloc"):  # pandas. An index is data only if it has a name.
        frame = data.to_frame() if data.ndim == 1 else data
        levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
        columns = [(name, frame.index.get_level_values(name)) for name in levels] + list(frame.items())
    elif hasattr(data, "__arrow_c_stream__") or hasattr(data, "__arrow_c_array__"):
        return pa.table(data)
    elif isinstance(data, Mapping):
        columns = list(data.items())
    elif isinstance(data, np.ndarray) and data.dtype.names:
        columns = [(name, data[name]) for name in data.dtype.names]
    elif isinstance(data, list) and data and all(isinstance(row, Mapping) for row in data):
        names = dict.fromkeys(name for row in data for name in row)
        columns = [(name, [row.get(name) for row in data]) for name in names]
    else:
        raise InputError(
            f"Lockstep cannot read this {type(data).__name__}. Give a path; a pandas, Polars or Arrow table; "
            "or a graph with x and edge_index."
        )
    if len({len(values) for _, values in columns}) > 1:
        raise InputError("The columns differ in length. Give each a value for every row.")
    return pa.table([_column_of(values) for _, values in columns], names=[str(name) for name, _ in columns])


def _numbers(name: str, values: Any) -> NDArray[Any]:  # noqa: ANN401
    if hasattr(values, "detach"):  # PyTorch
        values = values.detach().cpu().to_dense()
        values = values.float() if values.is_floating_point() else values
    elif hasattr(values, "tocoo"):  # SciPy, where the edges are an adjacency matrix
        values = values.nonzero() if name == "edge_index" else values.toarray()
    array = np.asarray(values)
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


def _hold(table: Data, name: str, options: _core.ImportOptions, work: _core.Work) -> str:
    arrow = table_of(table)
    options.hold_table(name, arrow.__arrow_c_stream__(), arrow.num_rows, work)
    return name


def _spelled_option(name: str, value: Any) -> object:  # noqa: ANN401
    if name in ("keep", "mode", "trace", "anonymous"):
        return [str(one) for one in (value if isinstance(value, list | tuple | set) else [value])]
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
    return value if isinstance(value, os.PathLike) else spelled(value)


def prepare(data: Data, given: ImportOptions, work: _core.Work) -> tuple[list[PathLike], _core.ImportOptions]:
    """Returns the inputs' names, and options that hold those which are no files. The data may be None."""
    options = _core.ImportOptions()
    graph = None if data is None or is_path(data) else graph_of(data)
    for name, value in given.items():
        if name not in ImportOptions.__annotations__:
            near = difflib.get_close_matches(name, ImportOptions.__annotations__, 1)
            raise TypeError(
                f"There is no keyword {name!r}." + (f" Did you mean {near[0]!r}?" if near else "")
            )
        if value is None or name == "columns":
            continue
        if name in _TABLES and not is_path(value):
            setattr(options, name, _hold(value, _TABLES[name], options, work))
        else:
            setattr(options, name, _spelled_option(name, value))
    for role, column in (given.get("columns") or {}).items():
        options.set_column(role, "0" if column is None else str(column))

    if data is None:
        return [], options
    if graph is not None:
        options.hold_graph(graph)
        return ["the graph"], options
    if is_path(data):
        return [data], options
    if isinstance(data, list | tuple) and data and all(map(is_path, data)):
        return list(data), options
    return [_hold(data, "the table", options, work)], options
