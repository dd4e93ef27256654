"""A peer's side of the exchange that Peer.h describes."""

import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Work = Callable[[], Floats]
"""What is timed. It returns its result."""

FOLDER = Path(sys.argv[1])
SETTINGS = dict(word.split("=", 1) for word in sys.argv[2:])


def _read(name: str, kind: type[np.generic]) -> NDArray[np.generic]:
    columns = int(np.fromfile(FOLDER / name, np.int32, count=1)[0])
    return np.fromfile(FOLDER / name, kind, offset=4).reshape(-1, columns)


def matrix(name: str) -> Floats:
    return _read(name, np.float32).view(np.float32)


def indices(name: str) -> NDArray[np.int64]:
    return _read(name, np.int32).ravel().astype(np.int64)


def _timed(work: Work) -> tuple[float, Floats]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def serve(variants: Mapping[str, Callable[[bool], Work]]) -> None:
    """Names the fastest variant, and then runs it once for each line of input.

    A variant prepares the work: all of it or, given True, enough for a trial.
    """

    def trial(name: str) -> float:
        work = variants[name](True)
        return min(_timed(work)[0] for _ in range(2))

    fastest = min(variants, key=trial)
    print(fastest, flush=True)
    for _ in sys.stdin:
        seconds, result = _timed(variants[fastest](False))
        result.astype(np.float32).tofile(FOLDER / "result")
        print(seconds, flush=True)
