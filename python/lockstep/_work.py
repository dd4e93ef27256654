"""Runs the core's long calls so that Ctrl+C stops them, and their callbacks run on the caller's thread."""

import dataclasses
import operator
import os
import queue
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Literal, TypeVar, get_args

from . import _core
from ._errors import InputError, warn

Device = Literal["auto", "cpu", "cuda"]
Result = TypeVar("Result")


@dataclasses.dataclass(frozen=True)
class Epoch:
    """What one epoch of training measured."""

    model: str
    number: int
    """From 1."""
    metrics: dict[str, float]
    """`loss`, and the other columns of the table `history`."""


EpochCallback = Callable[[Epoch], object]
ProgressCallback = Callable[[str, float], object]


def set_threads(count: int) -> None:
    """Limits Lockstep to so many threads; 0 is one per core. No result depends on it."""
    _core.set_threads(whole("count", count, 0, 4096))


def whole(name: str, value: int, low: int, high: int) -> int:
    if not hasattr(value, "__index__") or not low <= operator.index(value) <= high:
        raise InputError(f"{name} takes a whole number from {low} to {high:,}, not {value!r}.")
    return operator.index(value)


def checked_seed(seed: int) -> int:
    return whole("seed", seed, 0, _core.highest_seed)


def spelled(value: object) -> str:
    """A setting as the command line takes it. Layers may be a list of widths."""
    return "-".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def spelled_settings(settings: Mapping[str, object]) -> dict[str, str]:
    return {name: spelled(value) for name, value in settings.items()}


@dataclasses.dataclass(frozen=True)
class Experiment:
    """The runs that a training or a sweep asks for. Unlike the core's own, it can be sent to a worker."""

    model: str
    settings: Mapping[str, object]
    grid: Mapping[str, Sequence[object]] = dataclasses.field(default_factory=dict)
    preset: str = ""
    seed: int = 1
    seeds: int = 1
    protocol: str = "paper"
    split: str = ""

    def for_core(self) -> _core.Experiment:
        axes = []
        for name, values in self.grid.items():
            if isinstance(values, str) or not hasattr(values, "__len__"):
                raise InputError(f"The grid takes a list of values for {name}, not {values!r}.")
            axes.append((name, list(dict.fromkeys(map(spelled, values)))))
        return _core.Experiment(
            self.model,
            self.preset,
            spelled_settings(self.settings),
            axes,
            checked_seed(self.seed),
            whole("seeds", self.seeds, 1, _core.most_seeds),
            self.protocol,
            self.split,
        )


def require_device(device: Device) -> None:
    if device not in get_args(Device):
        raise InputError(f"device takes 'auto', 'cpu' or 'cuda', not {device!r}.")
    if device == "cuda":
        _core.describe_device(device)


def _data_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"), "lockstep")


def run(
    call: Callable[[_core.Work], Result],
    device: Device = "cpu",
    on_progress: ProgressCallback | None = None,
    on_epoch: EpochCallback | None = None,
) -> Result:
    """Makes the call on a thread of its own, while this one waits where signals can reach it.

    Whatever is raised here, by Ctrl+C or by a callback, first stops the call and lets it save what it has.
    """
    require_device(device)
    errands: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
    errand_done = threading.Semaphore(0)
    abandoned = threading.Event()
    outcome: Future[Result] = Future()

    def send(errand: Callable[[], object]) -> None:
        if not abandoned.is_set():
            errands.put(errand)
            errand_done.acquire()

    def report_progress(stage: str, fraction: float) -> None:
        send(lambda: on_progress and on_progress(stage, fraction))

    def report_epoch(model: str, number: int, metrics: list[tuple[str, float]]) -> None:
        send(lambda: on_epoch and on_epoch(Epoch(model, number, dict(metrics))))

    work = _core.Work(
        device,
        _core.__file__,
        _data_folder(),
        None if on_progress is None else report_progress,
        None if on_epoch is None else report_epoch,
    )

    def make_call() -> None:
        try:
            outcome.set_result(call(work))
        except BaseException as error:  # noqa: BLE001 - the caller's thread raises it
            outcome.set_exception(error)
        finally:
            errands.put(None)

    thread = threading.Thread(target=make_call, name="lockstep")
    try:
        thread.start()
        while (errand := _next(errands)) is not None:
            errand()
            errand_done.release()
    except BaseException:
        work.stop()
        abandoned.set()
        errand_done.release()
        if thread.is_alive():
            thread.join()
        raise
    warn(work.notices, RuntimeWarning)
    return outcome.result()


def _next(errands: "queue.SimpleQueue[Result]") -> Result:
    """In short turns, since a signal that reaches another thread does not end a wait on this one."""
    while True:
        try:
            return errands.get(timeout=0.05)
        except queue.Empty:
            continue
