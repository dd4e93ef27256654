"""A log in several markets: how it is parted, and what the markets' analyses come to together."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc

from . import _core
from ._errors import InputError
from ._inputs import is_path, located
from ._project import Project, TemporaryFolder
from ._tables import Data, is_lazy, table_of


def _entries(folder: Path) -> list[Path]:
    """Without the likes of Spark's _SUCCESS."""
    return sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "_")))


def _partitions(folder: Path) -> Iterator[tuple[str, str, Path]]:
    """The folders that are named `column=value`, at any depth."""
    for entry in filter(Path.is_dir, _entries(folder)):
        column, is_partition, value = entry.name.partition("=")
        if is_partition:
            yield column, unquote(value), entry
        yield from _partitions(entry)


def _files_outside(parts: set[Path], folder: Path) -> Iterator[Path]:
    for entry in _entries(folder):
        if entry.is_dir() and entry not in parts:
            yield from _files_outside(parts, entry)
        elif entry.is_file() and entry.suffix not in (".md", ".txt") and entry.stat().st_size > 0:
            yield entry


def _named(paths: list[Path]) -> dict[str, Data]:
    markets: dict[str, Data] = {}
    for path in paths:
        name = (
            path.name
            if path.is_dir()
            else re.sub(r"(\.[A-Za-z]\w*)?(\.(gz|zst|zip))?$", "", path.name, count=1)
        )
        if re.match(r"part[-._]\d", name):
            raise InputError(
                f"{path} is one part of a table, and no market. Write the table partitioned by its market, "
                "as in market=de/, or read it and give that with by=."
            )
        if markets.setdefault(name, path) != path:
            raise InputError(f"Two markets are named {name!r}. Give a dict of names and paths.")
    return markets


def _markets_in_folder(folder: Path, by: str | None) -> dict[str, Data]:
    if not folder.is_dir():
        raise InputError(
            f"{folder} is not a folder. Give one with a part for each market, or a table with by=."
        )
    partitions = list(_partitions(folder))
    columns = sorted({column for column, _, _ in partitions})
    if by is None and not columns:
        return _named(_entries(folder))
    if (by is None and len(columns) > 1) or (by is not None and by not in columns):
        raise InputError(
            f"{folder} is partitioned by {' and '.join(columns) or 'nothing'}. "
            "Name the partitions' column that is the market, with by=."
        )
    markets: dict[str, Data] = {}
    for column, value, path in partitions:
        if column == (by or columns[0]):
            markets.setdefault(value, []).append(path)
    parts = {path for paths in markets.values() for path in paths}
    strays = [*markets.get("__HIVE_DEFAULT_PARTITION__", []), *_files_outside(parts, folder)]
    if strays:
        raise InputError(f"{strays[0]} is in no market. Move it into one, or out of the folder.")
    return markets


def _without_views(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Arrow cannot pick rows from views of texts."""
    if pa.types.is_dictionary(column.type) and pa.types.is_string_view(column.type.value_type):
        return column.cast(pa.dictionary(column.type.index_type, pa.large_string()))
    return column.cast(pa.large_string()) if pa.types.is_string_view(column.type) else column


def _require_column(by: str | None, columns: Iterable[object]) -> None:
    if by not in columns:
        raise InputError(
            f"Name the column that is the market, with by=. There are {', '.join(map(str, columns))}."
        )


def _require_named(by: str | None, missing: int) -> None:
    if missing > 0:
        raise InputError(
            f"{by} is missing in {missing:,} of the rows. Give those a market, or leave them out."
        )


def _markets_in_lazy_frame(frame: Data, by: str | None) -> dict[str, Data]:
    _require_column(by, list(frame.columns))
    counts = frame[by].astype(object).value_counts(dropna=False).compute()
    _require_named(by, counts[counts.index.isna()].sum())
    return {str(name): frame[frame[by] == name] for name in counts.index}


def _markets_in_table(table: pa.Table, by: str | None) -> dict[str, Data]:
    _require_column(by, table.column_names)
    table = pa.table([_without_views(column) for column in table.columns], names=table.column_names)
    names = table[by].cast(pa.large_string())
    _require_named(by, names.null_count)
    return {name: table.filter(pc.equal(names, name)) for name in pc.unique(names).to_pylist()}


def markets_in(reviews: Data, by: str | None) -> dict[str, Data]:
    """Each market's name, in order, with what `lockstep.analyze` takes for it."""
    if is_path(reviews):
        markets = _markets_in_folder(located(reviews), by)
    elif by is None and isinstance(reviews, Mapping):
        markets = {str(name): located(data) if is_path(data) else data for name, data in reviews.items()}
        if len(markets) < len(reviews):
            raise InputError("Two markets have the same name. Give each its own.")
    elif isinstance(reviews, list | tuple) and all(map(is_path, reviews)):
        if by is not None:
            raise InputError("Of a list, each path is a market. Leave out by=, or give their folder.")
        markets = _named([located(path) for path in reviews])
    elif is_lazy(reviews):
        markets = _markets_in_lazy_frame(reviews, by)
    else:
        markets = _markets_in_table(table_of(reviews), by)
    if not markets:
        raise InputError("There is no market to analyse.")
    return dict(sorted(markets.items()))


def file_of(market: str, folder: Path) -> Path:
    name = re.sub(
        r"[^\w .-]|^\.", lambda letter: "".join(f"%{byte:02X}" for byte in letter[0].encode()), market
    )
    if len(name.encode()) > 200:
        name = f"{name[:40]} {hashlib.sha256(market.encode()).hexdigest()[:12]}"
    return folder / f"{name}.lockstep"


def _with_market(tables: Mapping[str, pa.Table]) -> pa.Table:
    parts = []
    for market, table in tables.items():
        others = table.rename_columns(
            [f"{name} (kept)" if name == "market" else name for name in table.column_names]
        )
        parts.append(others.add_column(0, "market", pa.repeat(market, table.num_rows)))
    return pa.concat_tables(parts, promote_options="default")


class Markets(Mapping[str, Project]):
    """A project for each market, by its name. Each is opened when it is asked for."""

    def __init__(
        self, folder: Path, flagged: Mapping[str, pa.Table], temporary: TemporaryFolder | None
    ) -> None:
        self._temporary = temporary
        self.path = folder
        """The folder of the projects."""
        self._flagged = dict(sorted(flagged.items()))

    def __getitem__(self, market: str) -> Project:
        if market not in self._flagged:
            raise KeyError(market)
        file = file_of(market, self.path)
        return Project(_core.Session.open(file), file, self._temporary)

    def __contains__(self, market: object) -> bool:
        return market in self._flagged

    def __iter__(self) -> Iterator[str]:
        return iter(self._flagged)

    def __len__(self) -> int:
        return len(self._flagged)

    def __repr__(self) -> str:
        shared = self.shared_accounts.num_rows
        return f"<lockstep.dask.Markets: {len(self)}, with {shared:,} accounts flagged in several>"

    def table(self, name: str) -> pa.Table:
        """That table of every market, one after another, with the column `market` in front."""
        return _with_market({market: project.table(name) for market, project in self.items()})

    @property
    def shared_accounts(self) -> pa.Table:
        """The accounts that are flagged in more than one market, those with the most first.

        The columns are `id`, `market_count`, `markets` and `score`, which is the account's highest.
        """
        grouped = (
            _with_market(self._flagged)
            .group_by("id", use_threads=False)  # which keeps the markets in order
            .aggregate([("market", "count"), ("market", "list"), ("score", "max")])
            .select(["id", "market_count", "market_list", "score_max"])
            .rename_columns(["id", "market_count", "markets", "score"])
        )
        return grouped.filter(pc.field("market_count") > 1).sort_by(
            [("market_count", "descending"), ("score", "descending"), ("id", "ascending")]
        )
