"""openTSNE, with either of its approximations."""

from functools import partial

import numpy as np
from openTSNE import TSNE, TSNEEmbedding

from exchange import SETTINGS, Floats, Work, matrix, serve


def prepare(method: str, is_trial: bool) -> Work:
    points = matrix("points")
    tsne = TSNE(
        early_exaggeration_iter=int(SETTINGS["exaggerated_steps"]),
        n_iter=int(SETTINGS["steps"]),
        negative_gradient_method=method,
        n_jobs=int(SETTINGS["threads"]),
        random_state=1,
    )

    def fit() -> Floats:
        return np.asarray(tsne.fit(points))

    if not is_trial:
        return fit
    # A step's cost depends on how far the map has spread, so the trial goes on from a finished one.
    finished = TSNEEmbedding(
        matrix("finished").astype(np.float64),
        tsne.prepare_initial(points).affinities,
        negative_gradient_method=method,
        n_jobs=tsne.n_jobs,
    )
    return lambda: np.asarray(finished.optimize(10))


serve({"interpolation": partial(prepare, "fft"), "Barnes-Hut": partial(prepare, "bh")})
