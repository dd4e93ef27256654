"""Any kind of table as Arrow's, with the values that a file of it would have."""

import contextlib
import datetime
import sys
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from ._errors import InputError

Data: TypeAlias = Any
"""A path or several; a pandas, Polars or Arrow table, a dict of columns or a record array; or a graph."""


@contextlib.contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except pa.ArrowException as error:
        raise InputError(
            f"A column has a type that cannot be read ({error}). Leave it out, or cast it."
        ) from error


def _text_of(value: object) -> str | None:
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return None
    if isinstance(value, float | np.floating):  # as a column of ids becomes, once one is missing
        return None if np.isnan(value) else str(value).removesuffix(".0")
    # Half of a surrogate pair, as where an emoji was cut, has no UTF-8.
    return str(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _column_of(values: Any) -> pa.Array:  # noqa: ANN401
    """A column goes as text if Arrow has no type for it, or would keep less than it says."""
    dtype = str(getattr(values, "dtype", "object"))
    loses_times = dtype == "object" and datetime.date in set(map(type, values))
    if not loses_times and not dtype.startswith("period"):
        with contextlib.suppress(pa.ArrowException, OverflowError, UnicodeError):
            return pa.array(values, from_pandas=True)
    return pa.array(map(_text_of, values), pa.large_string(), size=len(values))


def is_lazy(data: object) -> bool:
    """Whether it is one of Dask's collections."""
    return hasattr(data, "__dask_graph__")


def table_of(data: Data) -> pa.Table:
    if is_lazy(data):
        data = data.compute()
    elif hasattr(data, "collect_schema"):  # Polars, lazy or not
        with _as_input_error():
            return data.lazy().collect().to_arrow()
    if hasattr(data, "iloc"):  # pandas. An index is data only if it has a name.
        frame = data.to_frame() if data.ndim == 1 else data
        levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
        columns = [(name, frame.index.get_level_values(name)) for name in levels] + list(frame.items())
    elif hasattr(data, "__arrow_c_stream__") or hasattr(data, "__arrow_c_array__"):
        with _as_input_error():
            return pa.table(data)
    elif isinstance(data, Mapping):
        columns = [
            (name, list(cells.values()) if isinstance(cells, Mapping) else cells)
            for name, cells in data.items()
        ]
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
    if not columns:
        raise InputError("The table is empty. Give it a reviewer and a product in each row.")
    if (
        any(isinstance(values, str) or not hasattr(values, "__len__") for _, values in columns)
        or len({len(values) for _, values in columns}) > 1
    ):
        raise InputError("The columns differ in length. Give each a value for every row.")
    return pa.table([_column_of(values) for _, values in columns], names=[str(name) for name, _ in columns])
