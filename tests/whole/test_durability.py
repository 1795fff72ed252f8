"""Whatever interrupts the work, nothing is lost or half-made, and a rerun ends as a clean run does.

`scripts/crash-test` runs this with 50 kills.
"""

import contextlib
import os
import random
import resource
import signal
import sqlite3
import time

import pytest

from tests.conftest import Scans
from tests.pictures import blotches
from tests.whole.portal import Portal, children_of, has_ended, wait_until

KILLS = int(os.environ.get("LIKENESS_TEST_KILLS", 3))
KILLS_PER_HOME = 5
PICTURES = 120 if KILLS > 3 else 24


@pytest.fixture(scope="module")
def delivery(tmp_path_factory):
    scans = Scans(tmp_path_factory.mktemp("delivery") / "scans")
    records = (
        {
            "id": f"A {n // 2}",
            "title": f"Ship {n // 2}",
            "artist": f"Painter {n % 5}",
            "subjects": "Sea; Ships",
        }
        | {"date": 1800 + n, "public": "no" if n % 7 == 0 else "yes", "file": f"Box {n % 3}/{n}.jpg"}
        for n in range(PICTURES)
    )
    scans.describe(*records).add("loose.png")
    blotches(1).save(scans.folder / "pages.tif", save_all=True, append_images=[blotches(2)])
    return scans.folder, "--catalogue", scans.catalogue


@pytest.fixture(scope="module")
def clean(delivery, tmp_path_factory):
    portal = Portal(tmp_path_factory.mktemp("clean") / "home")
    portal.run("import_images", *delivery)
    return portal


def progress(portal):
    """Grows with each file stored, record written and picture described."""
    with contextlib.suppress(sqlite3.OperationalError):
        rows = portal.rows(
            "SELECT (SELECT count(*) FROM gallery_picture) + count(DISTINCT picture_id) "
            "FROM search_description"
        )
        return rows[0][0] + len(list(portal.home.glob("originals/*/*")))
    return 0


def kill_once(portal, delivery, victim, moment):
    if victim == "import":
        with portal.start("import_images", *delivery) as process:
            moment()
            process.kill()
        return
    with portal.serving(*delivery) as server:
        children = wait_until(lambda: children_of(server.pid))
        moment()
        for pid in [server.pid] if victim == "server" else children:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        wait_until(lambda: all(map(has_ended, children)))


@pytest.mark.parametrize("first", range(0, KILLS, KILLS_PER_HOME))
def test_kills_at_random_moments(delivery, clean, tmp_path, first):
    dice, portal = random.Random(first), Portal(tmp_path / "home")
    kills = range(first, min(KILLS, first + KILLS_PER_HOME))
    stops = sorted(dice.randrange(progress(clean)) for _ in kills)
    for kill, stop in zip(kills, stops, strict=True):

        def moment(stop=stop):
            wait_until(lambda: progress(portal) >= stop)
            time.sleep(dice.uniform(0, 0.05))

        kill_once(portal, delivery, ("import", "server", "worker")[kill % 3], moment)
        portal.run("verify")
    portal.run("import_images", *delivery)
    assert portal.contents() == clean.contents()


def test_a_full_disk(delivery, clean, tmp_path):
    portal = Portal(tmp_path / "home")
    portal.run("verify")

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    assert "had to stop" in portal.run("import_images", *delivery, status=1, preexec_fn=fill_disk)
    portal.run("verify")
    portal.run("import_images", *delivery)
    assert portal.contents() == clean.contents()


def test_two_imports_at_once(delivery, clean, tmp_path):
    portal = Portal(tmp_path / "home")
    with portal.start("import_images", *delivery) as other:
        portal.run("import_images", *delivery)
        output, _ = other.communicate()
    assert other.returncode == 0, output
    assert portal.contents() == clean.contents()


def test_searches_during_a_rebuild_and_then_a_clean_stop(clean):
    queries = [{"q": "ship 3"}, {"q": "painter"}, {"like": "a-1", "by": "colour"}]
    with clean.serving() as server:
        before = [clean.search(**query) for query in queries]
        assert all(answer["total"] for answer in before)
        with clean.start("rebuild_indexes") as rebuild:
            while rebuild.poll() is None:
                assert [clean.search(**query) for query in queries] == before
        assert rebuild.returncode == 0
        assert [clean.search(**query) for query in queries] == before
        children = children_of(server.pid)
        server.terminate()
        assert server.wait() == 0
    assert children
    assert all(map(has_ended, children))
