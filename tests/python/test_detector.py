from types import SimpleNamespace

import numpy as np
import pytest

import lockstep


def test_it_finds_the_nodes_that_differ_from_their_neighbours(graph):
    detector = lockstep.Detector(contamination=0.05).fit((graph["x"], graph["edge_index"]))
    assert detector.decision_score_.shape == (400,)
    assert detector.label_.sum() == 20
    assert graph["y"][detector.label_ == 1].sum() >= 18
    assert detector.test_auc_ is None


def test_every_shape_of_the_data_gives_the_same_scores_and_labels_only_measure(graph):
    def scores(*data, **more):
        return lockstep.Detector("oc-anchored", epochs=5).fit(*data, **more).decision_score_

    x, edges = graph["x"], graph["edge_index"]
    expected = scores(x, edges)
    for other in (
        scores(graph),
        scores(SimpleNamespace(**graph, train_mask=np.arange(400) < 50)),
        scores(x, edge_index=edges.T.astype(np.int32)),
        scores((np.asfortranarray(x).astype(">f8"), edges.tolist())),
        scores(graph, 1 - graph["y"]),
    ):
        np.testing.assert_array_equal(other, expected)


def test_it_equals_the_programs_run(graph, command, tmp_path):
    np.savez(tmp_path / "graph.npz", **graph)
    command("import", tmp_path / "graph.npz", "-o", tmp_path / "a.lockstep")
    run = command(
        "train", tmp_path / "a.lockstep", "--model", "oc-gcn", "--set", "epochs=9", "--set", "layers=8-4"
    )["runs"][0]
    detector = lockstep.Detector("oc-gcn", protocol="paper", epochs=9, layers=[8, 4]).fit(graph)
    assert detector.test_auc_ == run["test_auc"]
    assert (detector.emb.shape, detector.history_.num_rows) == ((400, 4), 9)
    saved = detector.save(tmp_path / "b.lockstep")
    assert saved.table("embedding").equals(lockstep.open(tmp_path / "a.lockstep").table("embedding"))


def test_a_fitted_model_scores_other_nodes(graph):
    detector = lockstep.Detector("oc-contrast").fit(graph)
    order = np.arange(400)[::-1]
    labels, scores = detector.predict((graph["x"][order], 399 - graph["edge_index"]), return_score=True)
    np.testing.assert_allclose(scores[order], detector.decision_score_, rtol=1e-3, atol=1e-3)
    np.testing.assert_array_equal(labels[order], detector.predict())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"x": np.full((400, 2), np.nan)}, "NaN"),
        ({"x": np.zeros((400, 2), dtype=complex)}, "Give it numbers"),
        ({"x": None}, "no features"),
        ({"edge_index": [[0], [400]]}, "has the index 400"),
        ({"edge_index": np.zeros((3, 5), dtype=int)}, "two rows or as two columns"),
        ({"edge_index": None}, "takes a graph"),
        ({"y": np.zeros(7)}, "for each node"),
    ],
)
def test_a_bad_graph_is_refused_with_its_cause(graph, change, words):
    with pytest.raises(lockstep.InputError, match=words):
        lockstep.Detector().fit(graph | change)


def test_a_model_that_needs_labels_says_so_without_them(graph):
    with pytest.warns(lockstep.DataWarning, match="oc-contrast"):
        lockstep.Detector("oc-anchored", epochs=2).fit(graph)


def test_slips_show_before_any_data():
    with pytest.raises(lockstep.InputError, match="no model"):
        lockstep.Detector("oc-anchor")
    with pytest.raises(lockstep.InputError, match="not been fitted"):
        lockstep.Detector().predict()
