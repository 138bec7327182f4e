import os
import signal
from concurrent.futures import ThreadPoolExecutor

import hotstrat as hs
from distributed import Client, LocalCluster, WorkerPlugin


def test_any_executor_gives_the_same_answers():
    census, over = hs.Census("stoppers", 2, tests=[0, "on", "^"]), {"r": [1, 2], "c": range(1, 4)}
    with ThreadPoolExecutor(2) as pool:
        assert census.count(executor=pool, shards=5) == census.count()
        assert hs.table("domineering(r, c)", over, executor=pool) == hs.table("domineering(r, c)", over)
        assert hs.sweep(pow, over, executor=pool)[-1] == {"r": 2, "c": 3, "value": 8}


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_totals(tmp_path):
    class DiesOnce(WorkerPlugin):
        started = 0

        def transition(self, key, start, finish, **_):
            self.started += finish == "executing"
            if self.started == 5 and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)

    census = hs.Census("digraphs", 6)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        client.register_plugin(DiesOnce())
        tally = census.count(executor=client, shards=24)
        rows = hs.sweep(lambda n: hs.Game(f"domineering(2, {n})"), {"n": [2, 3]}, executor=client)
    assert (tmp_path / "killed").exists() and tally == census.count()
    assert rows[1]["value"] == hs.Game("{2|-1/2}")
