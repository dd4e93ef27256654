"""Sweeps, and logs of many markets, on a Dask cluster.

A task only computes, and gives its result back. The caller's process alone writes the projects, once for each
task. So Dask may run a task again, as after a worker is killed, and nothing is lost or doubled.
"""

import contextlib
import dataclasses
import os
import uuid
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import pyarrow as pa

from . import _core
from ._errors import Error, InputError, warn
from ._inputs import ImportOptions, PathLike, is_path, located, require_known
from ._markets import Markets, file_of, markets_in
from ._project import ModelSettings, Project, TemporaryFolder, analysis_options, imported, open
from ._tables import Data, is_lazy
from ._work import Device, Experiment, run

if TYPE_CHECKING:
    from distributed import Client, Future

__all__ = ["Markets", "analyze", "sweep"]


def _checked_worker(version: str) -> str:
    """Returns its folder for temporary files."""
    from distributed import get_worker

    if version != _core.version:
        raise Error(
            f"A worker has Lockstep {_core.version}, and the client {version}. Install the same on both."
        )
    return str(get_worker().local_directory)


def _stop_if_cancelled(_stage: str, _fraction: float) -> None:
    """Dask cannot end a task that has started, as after Ctrl+C, so each looks for itself."""
    from distributed import get_worker

    worker = get_worker()
    if worker.state.tasks[worker.get_current_task()].state == "cancelled":
        raise Error("The task was cancelled.")


@contextlib.contextmanager
def _submitted() -> Iterator[list["Future"]]:
    """Cancels what is left of the list's tasks at the end."""
    futures: list[Future] = []
    try:
        with warnings.catch_warnings():
            # Data that is scattered instead would be lost with its worker.
            warnings.filterwarnings("ignore", "Sending large graph")
            yield futures
    finally:
        for future in futures:
            future.release()


def _key(name: str) -> str:
    return f"lockstep-{name}-{uuid.uuid4().hex}"


def _train(version: str, data: bytes, experiment: Experiment, place: int, device: Device) -> bytes:
    _checked_worker(version)
    return run(
        lambda work: _core.train_packed(data, experiment.for_core(), place, work), device, _stop_if_cancelled
    )


def sweep(
    client: "Client",
    project: Project | PathLike,
    model: str,
    grid: Mapping[str, Sequence[object]],
    *,
    preset: str = "",
    seed: int = 1,
    seeds: int = 1,
    protocol: str = "paper",
    split: str = "",
    device: Device = "auto",
    **settings: object,
) -> pa.Table:
    """As `Project.sweep`, with a task for each run. The workers need no access to the project's file.

    Each run is saved when those before it are, so the same call resumes a sweep that was cut short.
    """
    if not grid or model == "auto":
        raise InputError("A sweep takes a model's name, and a grid such as {'beta': [0.05, 0.1]}.")
    opened = project if isinstance(project, Project) else open(project)
    session = opened._session
    experiment = Experiment(model, settings, grid, preset, seed, seeds, protocol, split)
    planned = experiment.for_core()
    ids = session.finished_runs(planned)
    left = [place for place, finished in enumerate(ids) if finished == 0]

    def save(packed: bytes) -> int:
        return run(lambda work: session.add_packed(planned, packed, work))

    with _submitted() as futures:
        data = client.submit(bytes, session.packed_data(), key=_key("data")) if left else None
        futures += [
            client.submit(
                _train, _core.version, data, experiment, place, device, key=_key("run"), priority=-place
            )
            for place in left
        ]
        for place, future in zip(left, futures, strict=True):
            ids[place] = save(future.result())
            future.release()
    return opened._runs(ids)


@dataclasses.dataclass(frozen=True)
class _Job:
    """A market to analyse. Dask would search plain arguments for tasks and keys of its own."""

    version: str
    market: str
    reviews: Data
    options: ImportOptions
    seed: int
    settings: ModelSettings | None
    device: Device

    def __call__(self, computed: Data = None) -> tuple[str, bytes, pa.Table, list[str]]:
        folder = TemporaryFolder(_checked_worker(self.version))
        file = folder.path / "market.lockstep"
        reviews = self.reviews if computed is None else computed
        try:
            project = imported(reviews, file, _core.Mode.create, self.options, True, _stop_if_cancelled)
            project.analyze(
                seed=self.seed, settings=self.settings, device=self.device, on_progress=_stop_if_cancelled
            )
        except Error as error:
            raise type(error)(f"In the market {self.market}: {error}") from None
        accounts, notices = pa.table(project._session.flagged_accounts()), project.warnings
        del project  # to make room for its file
        return self.market, file.read_bytes(), accounts, notices


def _write_new(file: Path, contents: bytes) -> None:
    """Whole or not at all, and over nothing."""
    folder = TemporaryFolder(file.parent)
    with (folder.path / file.name).open("wb") as pending:
        pending.write(contents)
        pending.flush()
        os.fsync(pending.fileno())
    if file.exists():
        raise Error(f"Another program made {file} meanwhile, so that stays as it is.")
    os.rename(pending.name, file)


def analyze(
    client: "Client",
    reviews: Data,
    path: PathLike | None = None,
    *,
    by: str | None = None,
    resume: bool = False,
    seed: int = 1,
    settings: ModelSettings | None = None,
    device: Device = "auto",
    **options: Unpack[ImportOptions],
) -> Markets:
    """As `lockstep.analyze`, with a task and a project for each market.

    If some markets fail, the others are saved before the first one's error is raised.

    Args:
        reviews: A folder with a partition (`market=de/`), a folder or a file for each market; a list of
            paths; a dict of names and paths or tables; or one table, which may be a Dask DataFrame. The
            workers must be able to read any path.
        path: The folder for the projects. Without one, they last as long as the returned object.
        by: The table's or the partitions' column that is the market.
        resume: Keep the projects that the folder has already, and analyse only the other markets.
    """
    from distributed import as_completed

    analysis_options(seed, settings, "paper")  # a slip should not wait for the cluster
    require_known(options)
    markets = markets_in(reviews, by)
    temporary = TemporaryFolder() if path is None else None
    folder = temporary.path if temporary else located(path or "")
    folder.mkdir(parents=True, exist_ok=True)
    kept = [market for market in markets if file_of(market, folder).exists()]
    if kept and not resume:
        raise InputError(
            f"{file_of(kept[0], folder)} exists already. Add resume=True to keep it, or give another path."
        )
    flagged = {market: pa.table(open(file_of(market, folder))._session.flagged_accounts()) for market in kept}
    for name in ("catalog", "labels", "attach"):
        if is_path(options.get(name)):  # a worker has a working folder of its own
            options[name] = located(options[name])

    failures = []
    with _submitted() as futures:
        for market in (market for market in markets if market not in kept):
            data = markets[market]
            job = _Job(
                _core.version, market, None if is_lazy(data) else data, options, seed, settings, device
            )
            futures.append(
                client.submit(job, client.compute(data) if is_lazy(data) else None, key=_key("market"))
            )
        for future in as_completed(futures, loop=client.loop):
            try:
                market, project, accounts, notices = future.result()
            except Exception as error:  # noqa: BLE001 - it is raised once the other markets are saved
                failures.append(error)
                continue
            future.release()
            _write_new(file_of(market, folder), project)
            flagged[market] = accounts
            warn(f"In the market {market}: {notice}" for notice in notices)
    if failures:
        raise failures[0]
    return Markets(folder, flagged, temporary)
