"""One model on one graph, in the shape of PyGOD's detectors."""

from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import InputError, warn
from ._inputs import PathLike, graph_of, located, prepare
from ._project import Project
from ._tables import Data
from ._work import Device, EpochCallback, Experiment, run

Scores = NDArray[np.float32]


def _graph(data: Data, edge_index: ArrayLike | None) -> dict[str, NDArray[Any]]:
    graph = graph_of(data if edge_index is None else (data, edge_index))
    if graph is None:
        raise InputError(
            "A detector takes a graph: PyTorch Geometric's Data, a dict with x and edge_index, or those two "
            "arrays. For a review log, use lockstep.analyze."
        )
    return graph


class Detector:
    """Scores the nodes of an attributed graph; higher is more anomalous. It writes no file.

    Args:
        model: One of `lockstep.models` that takes graphs, or "auto" for the one that suits the protocol.
        contamination: The share of the nodes that `threshold_` leaves above it.
        protocol: Which labels the model may know. Under "unsupervised" they only measure it.
        normal_class: The label of the normal nodes. By default it is the commonest.
        settings: The model's own, such as `epochs=50`.
    """

    decision_score_: Scores
    """Of each node that it was fitted on."""
    threshold_: float
    label_: NDArray[np.int64]
    """1 for each node whose score is above the threshold."""
    emb: Scores | None
    """A row for each node, if the model embeds them."""
    test_auc_: float | None
    """On the labelled nodes that the protocol holds out, if those are of both classes."""
    history_: pa.Table
    """A row for each epoch."""

    def __init__(
        self,
        model: str = "auto",
        *,
        contamination: float = 0.1,
        protocol: str = "unsupervised",
        split: str = "",
        normal_class: object = None,
        preset: str = "",
        seed: int = 1,
        device: Device = "auto",
        on_epoch: EpochCallback | None = None,
        **settings: object,
    ) -> None:
        if not 0 < contamination <= 0.5:
            raise InputError(f"contamination takes a share above 0 and up to 0.5, not {contamination!r}.")
        self.contamination = contamination
        self.normal_class = normal_class
        self.device: Device = device
        self.on_epoch = on_epoch
        self._experiment = Experiment(model, settings, {}, preset, seed, 1, protocol, split)
        self._experiment.for_core()  # a slip should not wait for the data
        self._fitted: _core.Fitted | None = None

    def __repr__(self) -> str:
        settings = "".join(f", {name}={value!r}" for name, value in self._experiment.settings.items())
        return f"lockstep.Detector({self._experiment.model!r}{settings})"

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_fitted": None, "on_epoch": None}

    def fit(
        self,
        data: Data,
        label: ArrayLike | None = None,
        *,
        edge_index: ArrayLike | None = None,
        on_epoch: EpochCallback | None = None,
    ) -> Self:
        """Trains on PyTorch Geometric's Data, a dict or a tuple of its arrays, or `fit(x, edge_index)`.

        `label` takes the place of the graph's `y`. Its masks count only under `split="fixed"`.
        """
        if label is not None and edge_index is None and len(getattr(data, "shape", ())) == 2:
            label, edge_index = None, label
        graph: dict[str, Any] = _graph(data, edge_index)
        if label is not None:
            graph["y"] = label
        if self._experiment.split != "fixed":
            graph = {name: array for name, array in graph.items() if not name.endswith("_mask")}
        experiment = self._experiment.for_core()
        fitted = run(
            lambda work: _core.Fitted.fit(
                *prepare(graph, {"normal_class": self.normal_class}, work), experiment, work
            ),
            self.device,
            on_epoch=on_epoch or self.on_epoch,
        )
        advice = " Or let it know some of yours, with protocol='paper'." if "y" in graph else ""
        warn(
            notice + advice if notice.startswith("Without labels") else notice for notice in fitted.notices()
        )
        self._fitted = fitted
        self.decision_score_ = fitted.scores()
        self.threshold_ = float(np.quantile(self.decision_score_, 1 - self.contamination))
        self.label_ = self._labels(self.decision_score_)
        self.emb = embedding if (embedding := fitted.embedding()).size else None
        self.test_auc_ = fitted.test_auc()
        self.history_ = pa.table(fitted.history())
        return self

    def decision_function(self, data: Data, edge_index: ArrayLike | None = None) -> Scores:
        """Scores another graph with the same features, without training. Only the `oc-` models can."""
        fitted, graph = self._require_fitted(), _graph(data, edge_index)
        unlabelled = (graph["x"], graph["edge_index"])
        return run(lambda work: fitted.applied_to(*prepare(unlabelled, {}, work), work), self.device).scores()

    def predict(
        self, data: Data = None, edge_index: ArrayLike | None = None, *, return_score: bool = False
    ) -> NDArray[np.int64] | tuple[NDArray[np.int64], Scores]:
        """1 for each node above the threshold, of this graph or else of the one that it was fitted on."""
        if not hasattr(self, "decision_score_"):
            self._require_fitted()
        scores = self.decision_score_ if data is None else self.decision_function(data, edge_index)
        return (self._labels(scores), scores) if return_score else self._labels(scores)

    def save(self, path: PathLike) -> Project:
        """Writes the graph and the run, with its map, as a project that the window can show."""
        fitted, file = self._require_fitted(), located(path)
        return Project(run(lambda work: fitted.save(file, work), self.device), file)

    def _labels(self, scores: Scores) -> NDArray[np.int64]:
        return (scores > self.threshold_).astype(np.int64)

    def _require_fitted(self) -> _core.Fitted:
        if self._fitted is None:
            raise InputError(
                "The detector has not been fitted, or is a copy, which has only the results. Call fit."
            )
        return self._fitted
