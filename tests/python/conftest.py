import json
import os
import signal
import subprocess
import warnings

import numpy as np
import pytest

import lockstep


@pytest.fixture(scope="session")
def reviews():
    """A small marketplace with one ring, and only the five usual columns."""
    return lockstep.sample(3000).select(["reviewer", "product", "seller", "rating", "date"])


@pytest.fixture(scope="session")
def analysed(reviews):
    with warnings.catch_warnings(action="ignore", category=lockstep.DataWarning):
        return lockstep.analyze(reviews)


@pytest.fixture
def graph():
    """Two communities, of which every twentieth node has the other's features."""
    random = np.random.default_rng(1)
    community = np.arange(400) % 2
    y = (np.arange(400) % 40 < 2).astype(np.int64)
    x = random.normal(size=(400, 8)) * 0.3 + np.where(community ^ y, 1.0, -1.0)[:, None]
    sources = np.repeat(np.arange(400), 4)
    return {
        "x": x,
        "edge_index": np.stack([sources, (sources + 2 * random.integers(1, 200, 1600)) % 400]),
        "y": y,
    }


@pytest.fixture
def press_ctrl_c():
    """With Python's own handler, which dask-jobqueue replaces when it is imported."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: os.kill(os.getpid(), signal.SIGINT)
    signal.signal(signal.SIGINT, earlier)


@pytest.fixture
def command():
    """Runs the program, and returns its JSON."""

    def run(*words):
        done = subprocess.run(
            [os.environ["LOCKSTEP_PROGRAM"], *map(str, words), "--json"], capture_output=True, check=True
        )
        return json.loads(done.stdout)

    return run
