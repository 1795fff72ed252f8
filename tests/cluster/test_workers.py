from tests.conftest import Scans
from tests.pictures import blotches
from tests.whole.portal import wait_until

PICTURES = 48
METHODS = 5  # those that need no network


def start_import(cluster, tmp_path):
    """Without networks the quick stage is empty, so all the describing is left to two sleeping workers."""
    scans = Scans(tmp_path / "scans")
    for number in range(PICTURES):
        scans.add(f"{number}.jpg", image=blotches(number, (480, 320)))
    desk = cluster.machine("desk")
    desk.run("verify")
    cluster.sql("ALTER TABLE search_description ADD COLUMN writer integer DEFAULT pg_backend_pid()")
    workers = [cluster.worker("first"), cluster.worker("second")]
    wait_until(lambda: cluster.redis.client.info()["blocked_clients"] == 2)
    return desk, workers, desk.start("import_images", scans.folder, "--quick")


def described(cluster):
    return cluster.sql("SELECT count(*), max(id), count(DISTINCT writer) FROM search_description")[0]


def test_two_workers_share_an_import_and_do_nothing_twice(cluster, tmp_path):
    _, _, importing = start_import(cluster, tmp_path)

    wait_until(lambda: described(cluster)[0] == PICTURES * METHODS)

    # A description that is made again replaces its row, and takes a new id.
    assert described(cluster) == (PICTURES * METHODS, PICTURES * METHODS, 2)
    output, _ = importing.communicate()
    assert importing.returncode == 0, output


def test_killing_a_worker_and_redis_loses_nothing(cluster, tmp_path):
    desk, workers, importing = start_import(cluster, tmp_path)
    claims = (
        "SELECT count(DISTINCT pid) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1 AND granted"
    )
    wait_until(lambda: described(cluster)[0] and cluster.sql(claims) == [(2,)])

    workers[0].kill()
    cluster.redis.kill()
    done_by_then = described(cluster)[0]
    assert done_by_then < PICTURES * METHODS
    wait_until(lambda: described(cluster)[0] > done_by_then)
    cluster.redis.start()

    wait_until(lambda: described(cluster)[0] == PICTURES * METHODS)
    importing.communicate()
    assert cluster.sql("SELECT count(*) FROM search_description WHERE data = ''") == [(0,)]
    assert f"{PICTURES} pictures are sound" in desk.run("verify")
    wait_until(lambda: cluster.redis.client.info()["blocked_clients"] == 1)
