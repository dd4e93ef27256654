import datetime
import gc
import importlib.resources
import pickle
import re
import threading
import time

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lockstep


def test_the_program_and_the_package_find_the_same(reviews, analysed, command, tmp_path):
    pq.write_table(reviews, tmp_path / "reviews.parquet")
    assert command("analyze", tmp_path / "reviews.parquet", "-o", tmp_path / "a.lockstep")["rings"] > 0
    for name in ("sellers", "rings", "ring-members", "reviews"):
        command("export", tmp_path / "a.lockstep", name, "-o", tmp_path / "table.parquet")
        assert analysed.table(name).equals(pq.read_table(tmp_path / "table.parquet"))
    assert lockstep.open(tmp_path / "a.lockstep").table("sellers").equals(analysed.table("sellers"))


def test_the_program_opens_a_project_made_here_and_its_verdicts_show(analysed, command, tmp_path):
    project = analysed.save(tmp_path / "copy.lockstep")
    top = project.table("sellers")["id"][0].as_py()
    command("decide", project.path, "cleared", "--seller", top, "--analyst", "first")
    assert project.table("verdicts")["id"].to_pylist() == [top]


def as_records(table):
    return np.rec.fromarrays(
        [np.array(column.to_pylist(), dtype=str) for column in table.columns], names=table.column_names
    )


@pytest.mark.parametrize(
    "convert",
    [
        pytest.param(pa.Table.to_pandas, id="pandas"),
        pytest.param(lambda table: table.to_pandas().set_index(["reviewer", "date"]), id="index"),
        pytest.param(lambda table: table.to_pandas().sample(frac=1, random_state=1), id="shuffled"),
        pytest.param(lambda table: table.to_pandas().astype({"seller": "category"}), id="categories"),
        pytest.param(
            lambda table: table.to_pandas().assign(date=lambda f: f.date.dt.tz_convert("Asia/Tokyo")),
            id="zone",
        ),
        pytest.param(
            lambda table: table.to_pandas().assign(
                date=lambda f: f.date.dt.tz_localize(None).dt.to_period("s")
            ),
            id="periods",
        ),
        pytest.param(lambda table: table.to_pandas().to_dict(), id="dict of dicts"),
        pytest.param(lambda table: table.to_pandas().assign(unused=1j), id="complex"),
        pytest.param(pl.from_arrow, id="polars"),
        pytest.param(lambda table: pl.from_arrow(table).lazy(), id="lazy"),
        pytest.param(
            lambda table: pa.table(pl.from_arrow(table).cast({"seller": pl.Categorical})), id="views"
        ),
        pytest.param(
            lambda table: pl.from_arrow(table).cast({"seller": pl.Categorical}), id="polars categories"
        ),
        pytest.param(lambda table: table.to_reader(max_chunksize=700), id="stream"),
        pytest.param(lambda table: pa.concat_tables([table, table]).slice(table.num_rows), id="slice"),
        pytest.param(pa.Table.to_pydict, id="columns"),
        pytest.param(pa.Table.to_pylist, id="rows"),
        pytest.param(as_records, id="numpy"),
    ],
)
def test_every_kind_of_table_gives_the_same_reviews(reviews, analysed, convert):
    assert lockstep.create(convert(reviews)).table("reviews").equals(analysed.table("reviews"))


def test_ids_stay_as_pandas_was_given_them():
    frame = pd.DataFrame(
        {"reviewer": [7, "a", None], "product": [12345678901.0, 2.0, 3.0], "rating": [5, None, 1]}
    )
    with pytest.warns(lockstep.DataWarning) as caught:
        kept = lockstep.create(frame).table("reviews")
    assert kept.select(["reviewer", "product", "rating"]).to_pydict() == {
        "reviewer": ["7", "a"],
        "product": ["12345678901", "2"],
        "rating": [5, None],
    }
    assert "it has no reviewer" in str(caught[0].message)
    assert caught[0].filename == __file__


def test_mixed_values_keep_what_they_say():
    day, time = datetime.date(2024, 5, 3), datetime.datetime.fromisoformat("2024-05-03 10:15")
    cells = {
        "reviewer": [7.0, "a", float("nan")],
        "product": ["p"] * 3,
        "date": [day, time, day],
        "text": ["", "a\ud83d", ""],
    }
    kept = lockstep.create(cells).table("reviews").to_pydict()
    assert (kept["reviewer"], kept["text"], kept["date"][1].hour) == (["7", "a"], ["", "a\ufffd"], 10)


def test_numbers_that_name_columns_are_no_positions(reviews, analysed):
    frame = reviews.to_pandas()[["date", "reviewer", "product", "seller", "rating"]].set_axis(
        range(5), axis=1
    )
    project = lockstep.create(
        frame, columns={"date": 0, "reviewer": 1, "product": 2, "seller": 3, "rating": 4}
    )
    assert project.table("reviews").equals(analysed.table("reviews"))


def test_a_slip_replaces_nothing(reviews, analysed, tmp_path):
    (tmp_path / "feb.csv").write_text("dear")
    with pytest.raises(lockstep.InputError, match="not a project"):
        lockstep.create(reviews, tmp_path / "feb.csv", force=True)
    kept = analysed.save(tmp_path / "shop.lockstep")
    with pytest.raises(lockstep.InputError, match="device takes"):
        lockstep.analyze(reviews.slice(0, 99), kept.path, force=True, device="gpu")
    assert (tmp_path / "feb.csv").read_text() == "dear"
    assert pickle.loads(pickle.dumps(kept)).table("rings").equals(analysed.table("rings"))


def test_findings_that_were_stopped_say_so(reviews):
    def stop(stage, _):
        if stage.startswith("Training cp"):
            raise KeyboardInterrupt

    project = lockstep.create(reviews)
    with pytest.raises(KeyboardInterrupt):
        project.analyze(on_progress=stop)
    assert "not final" in repr(project)
    with pytest.warns(lockstep.DataWarning, match="not final"):
        assert project.table("rings").num_rows > 0


def test_a_second_training_on_one_project_is_refused_while_the_first_runs(graph):
    project = lockstep.create(graph)
    with pytest.raises(lockstep.Busy):
        project.train("oc-gcn", epochs=2, on_epoch=lambda _: project.train("degree"))
    assert project.train("degree") == [2]


def test_a_catalogue_labels_and_a_side_table_may_be_tables_too(reviews, analysed):
    frame = reviews.to_pandas()
    sellers = sorted(set(frame.seller))[:20]
    project = lockstep.create(
        frame.drop(columns="seller"),
        catalog=frame[["product", "seller"]].drop_duplicates(),
        labels=pd.DataFrame({"seller": sellers, "label": [True] * 5 + [False] * 15}),
    )
    assert project.table("reviews").equals(analysed.table("reviews"))
    assert project.table("features")["label"].to_pylist().count("1") == 5
    project.add(attach={"seller": sellers, "name": [f"Shop {seller}" for seller in sellers]}, about="sellers")
    assert f"Shop {sellers[0]}" in project.analyze().table("sellers")["name"].to_pylist()


def test_appending_gives_the_rings_of_the_whole(reviews, analysed, tmp_path):
    lockstep.create(reviews.slice(0, 2500), tmp_path / "shop.lockstep")
    project = lockstep.analyze(reviews.slice(2400), tmp_path / "shop.lockstep", append=True)
    assert project.table("rings")["score"].equals(analysed.table("rings")["score"])


def test_a_project_without_a_path_leaves_no_file(reviews):
    folder = lockstep.create(reviews).path.parent
    gc.collect()
    assert not folder.exists()


def test_a_project_is_replaced_only_on_request(reviews, tmp_path):
    path = tmp_path / "shop.lockstep"
    lockstep.create(reviews, path)
    with pytest.raises(lockstep.InputError, match="exists already. Add force=True"):
        lockstep.create(reviews.slice(0, 100), path)
    assert lockstep.create(reviews.slice(0, 100), path, force=True).table("reviews").num_rows == 100


def test_errors_name_the_keyword_that_mends_them(reviews, analysed):
    renamed = reviews.rename_columns(["who --wrote", "product", "seller", "rating", "date"])
    with pytest.raises(ValueError, match=re.escape("columns={'reviewer': 'NAME'}")) as caught:
        lockstep.create(renamed)
    assert '"who --wrote"' in str(caught.value)
    assert (
        lockstep.create(renamed, columns={"reviewer": 1}).table("reviews").equals(analysed.table("reviews"))
    )
    with pytest.raises(lockstep.AmbiguousInput, match="date_format='%d/%m/%Y'"):
        lockstep.create({"reviewer": ["a", "b"], "product": ["p", "q"], "date": ["01/02/2024", "03/04/2024"]})


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda project: project.table("seller"), "Did you mean sellers"),
        (lambda project: project.table("sellers", run=99), "no run 99"),
        (lambda project: project.train("oc-gcn", epoch=3), "Did you mean epochs"),
        (lambda project: project.train("oc-gcn", seed=-1), "seed takes a whole number"),
        (lambda project: project.train("oc-gcn", protocol="blind"), "no protocol"),
        (lambda project: project.train("oc-gcn", device="gpu"), "device takes"),
        (lambda project: project.sweep("oc-gcn", {"beta": 0.1}), "a list of values"),
        (lambda project: project.analyze(settings={"rank": 3}), "go by model"),
        (lambda project: lockstep.analyze(42), "cannot read this int"),
        (lambda project: lockstep.analyze(pd.DataFrame({"reviewer": [], "product": []})), "no reviews"),
        (lambda project: lockstep.analyze("missing.csv"), "missing.csv"),
        (lambda project: lockstep.open(__file__), "not a Lockstep project"),
    ],
)
def test_bad_input_is_refused_with_its_cause(analysed, call, words):
    with pytest.raises(lockstep.InputError, match=words):
        call(analysed)


def test_each_epoch_is_reported_on_the_callers_thread(graph):
    project, seen = lockstep.create(graph), []
    (run,) = project.train(
        "oc-gcn", epochs=12, patience=0, on_epoch=lambda one: seen.append((one, threading.get_ident()))
    )
    assert [epoch.number for epoch, _ in seen] == list(range(1, 13))
    assert {thread for _, thread in seen} == {threading.get_ident()}
    assert [epoch.metrics["loss"] for epoch, _ in seen] == pytest.approx(
        project.table("history", run)["loss"].to_pylist()
    )


def test_a_callback_that_raises_stops_the_run_and_keeps_it(graph):
    def give_up(epoch):
        if epoch.number == 3:
            raise ZeroDivisionError

    project = lockstep.create(graph)
    with pytest.raises(ZeroDivisionError):
        project.train("oc-gcn", epochs=1000, patience=0, on_epoch=give_up)
    assert project.table("runs").select(["ending", "epochs"]).to_pylist() == [
        {"ending": "stopped", "epochs": 3}
    ]


def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_training(graph, command, press_ctrl_c):
    """Without callbacks, the signal is sent only if the training has let go of the interpreter's lock."""
    project = lockstep.create(graph)

    def interrupt():
        while not any(thread.name == "lockstep" for thread in threading.enumerate()):
            time.sleep(0.01)
        time.sleep(0.3)
        press_ctrl_c()

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        project.train("oc-gcn", epochs=10_000_000, patience=0)
    assert "interrupted" not in command("info", project.path)
    assert project.train("oc-gcn", epochs=2)


def test_the_stub_names_all_of_the_compiled_module():
    stub = importlib.resources.files("lockstep").joinpath("_core.pyi").read_text()
    named = set(re.findall(r"^\s*(?:class |def )?(\w+)", stub, re.MULTILINE))
    classes = [value for value in vars(lockstep._core).values() if isinstance(value, type)]
    members = {
        name for owner in [lockstep._core, *classes] for name in vars(owner) if not name.startswith("_")
    }
    assert len(members) > 50
    assert members - named <= set(lockstep.ImportOptions.__annotations__)  # those are set by their names
