"""Projects: making, opening, analysing and reading them."""

import shutil
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self, Unpack

import pyarrow as pa

from . import _core
from ._errors import InputError, warn, with_keywords
from ._inputs import ImportOptions, PathLike, located, prepare
from ._tables import Data
from ._work import (
    Device,
    EpochCallback,
    Experiment,
    ProgressCallback,
    checked_seed,
    require_device,
    run,
    spelled_settings,
    whole,
)

ModelSettings = Mapping[str, Mapping[str, object]]


def analysis_options(seed: int, settings: ModelSettings | None, protocol: str) -> _core.AnalysisOptions:
    by_model = {}
    for model, own in (settings or {}).items():
        if not isinstance(own, Mapping):
            raise InputError("settings go by model, as in settings={'cp': {'rank': 16}}.")
        by_model[model] = spelled_settings(own)
    return _core.AnalysisOptions(checked_seed(seed), by_model, protocol)


class TemporaryFolder:
    """A folder that is removed once nothing refers to this object."""

    def __init__(self, parent: PathLike | None = None) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="lockstep-", dir=parent)).absolute()
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


class Project:
    """A log or a graph with its runs, findings and decisions. `analyze`, `create` and `open` return one.

    Each change is saved at once, and the window may have the same file open meanwhile.
    """

    def __init__(self, session: _core.Session, path: Path, temporary: TemporaryFolder | None = None) -> None:
        self._session = session
        self._temporary = temporary
        self.path = path
        """Its file. That of a project which was given no path lasts as long as this object."""

    def __repr__(self) -> str:
        caveat = " (not final)" if self._session.caveat() else ""
        return f"<lockstep.Project {self.path.name}: {self._session.summary()}{caveat}>"

    def __reduce__(self) -> tuple[object, ...]:
        if self._temporary:
            raise TypeError("A project without a path cannot be pickled. Keep it with save(path) first.")
        return open, (self.path,)

    @property
    def warnings(self) -> list[str]:
        """What to know about the data, such as rows that were left out."""
        return [
            with_keywords(notice) for notice in [*self._session.notices(), self._session.caveat()] if notice
        ]

    def table(self, name: str, run: int | None = None) -> pa.Table:
        """One of `lockstep.tables`, as `lockstep export` writes it: of the findings, or else of that run."""
        table = pa.table(self._session.table(name, None if run is None else whole("run", run, 1, 10**9)))
        if run is None and (caveat := self._session.caveat()):
            warn([caveat])
        return table

    def add(
        self,
        reviews: Data = None,
        *,
        on_progress: ProgressCallback | None = None,
        **options: Unpack[ImportOptions],
    ) -> Self:
        """Appends reviews, or takes `catalog`, `labels` or `attach`. `analyze` then renews the findings."""
        run(lambda work: self._session.add(*prepare(reviews, options, work), work), on_progress=on_progress)
        warn(self.warnings)
        return self

    def analyze(
        self,
        *,
        seed: int = 1,
        settings: ModelSettings | None = None,
        protocol: str = "paper",
        device: Device = "auto",
        on_progress: ProgressCallback | None = None,
        on_epoch: EpochCallback | None = None,
    ) -> Self:
        """Runs the default models, finds the rings and ranks everyone. The verdicts stay."""
        options = analysis_options(seed, settings, protocol)
        run(lambda work: self._session.analyze(options, work), device, on_progress, on_epoch)
        return self

    def train(
        self,
        model: str,
        *,
        preset: str = "",
        seed: int = 1,
        seeds: int = 1,
        protocol: str = "paper",
        split: str = "",
        device: Device = "auto",
        on_epoch: EpochCallback | None = None,
        **settings: object,
    ) -> list[int]:
        """Adds a run for each seed, and returns their ids. Other keywords are the model's settings."""
        experiment = Experiment(model, settings, {}, preset, seed, seeds, protocol, split).for_core()
        return run(lambda work: self._session.train(experiment, work), device, on_epoch=on_epoch)

    def sweep(
        self,
        model: str,
        grid: Mapping[str, Sequence[object]],
        *,
        preset: str = "",
        seed: int = 1,
        seeds: int = 1,
        protocol: str = "paper",
        split: str = "",
        device: Device = "auto",
        on_epoch: EpochCallback | None = None,
        **settings: object,
    ) -> pa.Table:
        """Trains every combination of the grid's values that it has no run of yet.

        Returns the sweep's rows of the table `runs`.
        """
        experiment = Experiment(model, settings, grid, preset, seed, seeds, protocol, split).for_core()
        return self._runs(run(lambda work: self._session.train(experiment, work), device, on_epoch=on_epoch))

    def save(self, path: PathLike) -> "Project":
        """Writes a copy under a name that is free, and returns that."""
        path = located(path)
        return Project(self._session.save_copy(path), path)

    def _runs(self, ids: Sequence[int]) -> pa.Table:
        runs = pa.table(self._session.table("runs", None))
        rows = {run: row for row, run in enumerate(runs["run"].to_pylist())}
        return runs.take([rows[run] for run in ids])


def open(path: PathLike) -> Project:
    """Opens a project, whichever program made it."""
    path = located(path)
    return Project(_core.Session.open(path), path)


def imported(
    data: Data,
    path: PathLike | None,
    mode: _core.Mode,
    options: ImportOptions,
    is_for_analysis: bool,
    on_progress: ProgressCallback | None,
) -> Project:
    """Leaves it to the caller to show the project's warnings."""
    if data is None:
        raise InputError("There is no data. Give a path, a table or a graph.")
    temporary = TemporaryFolder() if path is None else None
    file = temporary.path / "project.lockstep" if temporary else located(path or "")
    if file.exists() and not _core.is_project_file(file):
        raise InputError(
            f"{file} is not a project, so it stays as it is. "
            "Give path= another name. Several inputs go in a list."
        )
    session = run(
        lambda work: _core.Session.of_import(
            file, mode, *prepare(data, options, work), is_for_analysis, work
        ),
        on_progress=on_progress,
    )
    return Project(session, file, temporary)


def _mode(force: bool, append: bool = False) -> _core.Mode:
    if force and append:
        raise InputError("force replaces the project, and append adds to it. Choose one.")
    return _core.Mode.append if append else _core.Mode.replace if force else _core.Mode.create


def create(
    data: Data,
    path: PathLike | None = None,
    *,
    force: bool = False,
    on_progress: ProgressCallback | None = None,
    **options: Unpack[ImportOptions],
) -> Project:
    """Makes a project of a log or a graph, without analysing it, as `lockstep import` does."""
    project = imported(data, path, _mode(force), options, False, on_progress)
    warn(project.warnings)
    return project


def analyze(
    reviews: Data,
    path: PathLike | None = None,
    *,
    force: bool = False,
    append: bool = False,
    seed: int = 1,
    settings: ModelSettings | None = None,
    protocol: str = "paper",
    device: Device = "auto",
    on_progress: ProgressCallback | None = None,
    on_epoch: EpochCallback | None = None,
    **options: Unpack[ImportOptions],
) -> Project:
    """Imports a log and analyses it, as `lockstep analyze` does.

    Args:
        reviews: A path or several, or a pandas, Polars or Arrow table. A graph gets one run of a model.
        path: Where to keep the project. Without one, it lasts as long as the returned object.
        force: Replace the project there. One with decisions is kept as a backup.
        append: Add the reviews to the project there, and keep its verdicts.
        settings: By model, as in `{"cp": {"rank": 16}}`. A model that is no default proposes rings too.
        protocol: For a graph: which labels its model may know.
        on_progress: Called with each stage's name, and how far that is, from 0 to 1.
        on_epoch: Called after each epoch of each model.
        options: How to read the data.
    """
    analysis_options(seed, settings, protocol)  # a slip should not wait for the import
    require_device(device)
    project = imported(reviews, path, _mode(force, append), options, True, on_progress)
    warn(project.warnings)
    return project.analyze(
        seed=seed,
        settings=settings,
        protocol=protocol,
        device=device,
        on_progress=on_progress,
        on_epoch=on_epoch,
    )


def sample(reviews: int = 60_000, *, seed: int = 1) -> pa.Table:
    """The reviews of a made-up marketplace with rings in it. A few hundred of other frauds come on top."""
    return pa.table(_core.sample(whole("reviews", reviews, 1, 100_000_000), checked_seed(seed)))
