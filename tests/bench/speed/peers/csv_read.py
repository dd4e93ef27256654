"""Arrow's bare read of a CSV file."""

import numpy as np
import pyarrow
import pyarrow.csv

from exchange import SETTINGS, Floats, serve


def read() -> Floats:
    return np.array([pyarrow.csv.read_csv(SETTINGS["file"]).num_rows], np.float32)


pyarrow.set_cpu_count(int(SETTINGS["threads"]))
serve({"typed columns": lambda _is_trial: read})
