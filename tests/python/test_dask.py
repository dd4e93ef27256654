"""On a real cluster of two worker processes."""

import functools
import os
import re
import signal
import threading
import time

import dask.dataframe as dd
import distributed
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from dask_jobqueue import SLURMCluster

import lockstep

GRID = {"beta": [0.05, 0.1], "width": [8, 16, 24]}
SETTINGS = {"depth": 1, "epochs": 20, "seeds": 2}


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            dashboard_address="127.0.0.1:0",
            host="127.0.0.1",
        ) as cluster,
        distributed.Client(cluster) as connected,
    ):
        yield connected


class Killer(distributed.SchedulerPlugin):
    """Kills one worker, when some of the tasks are done and it has just been given another."""

    def __init__(self, prefix, after, pids):
        self.prefix, self.after, self.pids, self.killed = prefix, after, pids, False

    def start(self, scheduler):
        self.scheduler = scheduler

    def transition(self, key, start, finish, *args, **more):
        self.after -= key.startswith(self.prefix) and finish == "memory"
        busy = [worker for worker in self.scheduler.workers.values() if worker.processing and worker.has_what]
        if self.after <= 0 and busy and not self.killed:
            self.killed = True
            os.kill(self.pids[busy[0].address], signal.SIGKILL)


def kill_a_worker(client, prefix, after):
    client.wait_for_workers(2)
    killer = Killer(prefix, after, client.run(os.getpid))
    killer.start(client.cluster.scheduler)
    client.cluster.scheduler.add_plugin(killer)
    return killer


def without_times(runs):
    return runs.drop_columns(["train_seconds", "scoring_seconds"])


def test_a_sweep_equals_one_machines_though_a_worker_is_killed(client, graph):
    alone, spread = lockstep.create(graph), lockstep.create(graph)
    expected = alone.sweep("oc-gcn", GRID, **SETTINGS)
    killer = kill_a_worker(client, "lockstep-run", 3)
    runs = lockstep.dask.sweep(client, spread, "oc-gcn", GRID, **SETTINGS)
    assert killer.killed
    assert runs.num_rows == spread.table("runs").num_rows == 12
    assert without_times(runs).equals(without_times(expected))
    for run in range(1, 13):
        assert spread.table("nodes", run).equals(alone.table("nodes", run))
        assert spread.table("history", run).equals(alone.table("history", run))


def test_a_sweep_of_a_log_resumes_what_the_program_began(client, analysed, command, tmp_path):
    project = analysed.save(tmp_path / "shop.lockstep")
    begun = command("sweep", project.path, "--model", "cp", "--grid", "rank=2")["runs"][0]["id"]
    for _ in range(2):
        runs = lockstep.dask.sweep(client, project.path, "cp", {"rank": [4, 2]})
        assert runs["run"].to_pylist() == [begun + 1, begun]
    assert project.table("runs").num_rows == begun + 1
    alone = analysed.save(tmp_path / "alone.lockstep")
    assert project.table("nodes", begun + 1).equals(
        alone.table("nodes", alone.sweep("cp", {"rank": [4]})["run"][0].as_py())
    )


def test_ctrl_c_frees_the_workers(client, graph, press_ctrl_c):
    def interrupt():
        while sum(client.run(lambda dask_worker: dask_worker.state.executing_count).values()) < 2:
            time.sleep(0.05)
        press_ctrl_c()

    client.wait_for_workers(2)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        lockstep.dask.sweep(
            client, lockstep.create(graph), "oc-gcn", {"beta": [0.1, 0.2]}, epochs=10**7, patience=0
        )
    assert client.submit(abs, -1).result(timeout=60) == 1


@pytest.fixture(scope="module")
def log(reviews):
    """Two markets have the same accounts, and the third has others."""
    frame = pl.from_arrow(reviews)
    return pl.concat(
        [
            frame.with_columns(market=pl.lit("de")),
            frame.with_columns(pl.col("product") + "x", market=pl.lit("fr/be")),
            frame.with_columns(pl.col("reviewer") + "x", market=pl.lit("jp")),
        ]
    )


def test_markets_equal_one_machines_though_a_worker_is_killed(client, log, analysed, tmp_path):
    pq.write_to_dataset(log.to_arrow(), tmp_path / "log", partition_cols=["market"])
    killer = kill_a_worker(client, "lockstep-market", 1)
    markets = lockstep.dask.analyze(client, tmp_path / "log", tmp_path / "projects")
    assert killer.killed
    assert list(markets) == ["de", "fr/be", "jp"]
    assert len(list(markets.path.iterdir())) == 3
    assert markets["de"].table("sellers").equals(analysed.table("sellers"))
    assert markets.table("rings").num_rows == 3 * analysed.table("rings").num_rows

    flagged = analysed.table("reviewers").to_pandas().query("flagged == 1")
    shared = markets.shared_accounts
    assert sorted(shared["id"].to_pylist()) == sorted(flagged.id) != []
    assert shared["markets"].to_pylist() == [["de", "fr/be"]] * len(flagged)


def test_a_dask_frame_is_parted_on_the_cluster(client, log, analysed):
    markets = lockstep.dask.analyze(client, dd.from_pandas(log.to_pandas(), npartitions=4), by="market")
    assert list(markets) == ["de", "fr/be", "jp"]
    assert markets["de"].table("sellers").equals(analysed.table("sellers"))


def test_a_bad_market_costs_only_itself_and_the_rest_resume(client, log, tmp_path):
    broken = log.filter((pl.col("market") != "jp") | (pl.int_range(pl.len()) % 500 == 0))
    with pytest.raises(lockstep.InputError, match="In the market jp: .* has only"):
        lockstep.dask.analyze(client, broken.cast({"market": pl.Categorical}), tmp_path, by="market")
    saved = {file: file.stat().st_mtime_ns for file in tmp_path.iterdir()}
    assert len(saved) == 2
    with pytest.raises(lockstep.InputError, match="resume=True"):
        lockstep.dask.analyze(client, log, tmp_path, by="market")
    markets = lockstep.dask.analyze(client, log, tmp_path, by="market", resume=True)
    assert len(markets) == 3
    assert markets.shared_accounts.num_rows > 0
    assert all(file.stat().st_mtime_ns == time for file, time in saved.items())


@pytest.mark.parametrize(
    ("files", "by", "expected"),
    [
        (["de.csv.gz", "co.uk.csv", "_SUCCESS"], None, ["co.uk", "de"]),
        (
            ["year=1/market=de/a.csv", "year=2/market=de/a.csv", "year=2/market=fr/a.csv"],
            "market",
            ["de", "fr"],
        ),
        (["year=1/market=de/a.csv"], None, "partitioned by market and year"),
        (["part-0000.parquet", "part-0001.parquet"], None, "no market"),
        (["market=de/a.csv", "es/a.csv"], None, "es/a.csv is in no market"),
        (["market=__HIVE_DEFAULT_PARTITION__/a.csv"], None, "is in no market"),
        (["de.csv", "de.parquet"], None, "Two markets"),
    ],
)
def test_a_folder_says_which_are_its_markets(files, by, expected, tmp_path):
    for file in files:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text("rows")
    if isinstance(expected, list):
        assert list(lockstep._markets.markets_in(tmp_path, by)) == expected
    else:
        with pytest.raises(lockstep.InputError, match=expected):
            lockstep._markets.markets_in(tmp_path, by)


def test_rows_without_a_market_are_not_dropped():
    with pytest.raises(lockstep.InputError, match="missing in 1 of the rows"):
        lockstep._markets.markets_in(pa.table({"market": ["de", None]}), "market")


def test_the_manuals_slurm_cluster_writes_its_job(pytestconfig):
    page = (pytestconfig.rootpath / "docs/clusters.md").read_text()
    call = re.search(r"SLURMCluster\(.*\)", page)[0]
    local = functools.partial(
        SLURMCluster, scheduler_options={"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    )
    with eval(call, {"SLURMCluster": local}) as cluster:
        script = cluster.job_script()
    assert "--cpus-per-task=2" in script
    assert "--nthreads 1" in script
