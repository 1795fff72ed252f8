import re

from tests.conftest import Scans
from tests.pictures import blotches, encoded, flags
from tests.whole.portal import Portal, wait_until

QUERIES = [{}, {"q": "mostly"}, {"colour": "3465a8"}, {"type": "Flag"}]


def delivery(tmp_path):
    scans = Scans(tmp_path / "scans")
    flags(scans)
    return scans.folder, "--catalogue", scans.catalogue


def answers(portal):
    found = [portal.search(**query)["results"] for query in QUERIES]
    return [[(hit["id"], hit["score"], hit["weak"]) for hit in hits] for hits in found]


def index_files(machine):
    return {path.relative_to(machine.home).as_posix() for path in machine.home.glob("indexes/colours/*/*")}


def test_servers_that_share_no_disk_give_the_same_answers(cluster, tmp_path):
    desk = cluster.machine("desk")
    desk.run("import_images", *delivery(tmp_path))
    first, second = cluster.server("first"), cluster.server("second")

    assert answers(first) == answers(second)
    assert all(answers(first))
    hit = second.search(colour="3465a8")["results"][0]
    large = second.http.get(hit["thumbnail"].replace("/512.jpg", "/1024.jpg"))
    assert large.headers["Content-Type"] == "image/jpeg"
    assert any(key.endswith("-1024.jpg") for key in cluster.keys("renditions"))

    for _ in range(2):
        desk.run("rebuild_indexes")
        newest = set(cluster.keys("indexes/colours"))
        assert newest
        wait_until(lambda newest=newest: answers(first) == answers(second) and newest <= index_files(first))

    cluster.sql(f"UPDATE gallery_item SET visibility = 'private' WHERE slug = '{hit['id']}'")
    for server in (first, second):
        assert hit["id"] not in [other["id"] for other in server.search(colour="3465a8")["results"]]
    assert second.http.get(hit["thumbnail"]).status_code == 404


def test_a_picture_uploaded_to_one_server_is_an_example_on_another(cluster, tmp_path):
    cluster.machine("desk").run("import_images", *delivery(tmp_path))
    first, second = cluster.server("first"), cluster.server("second")

    page = first.http.post(
        f"{first.url}/search", files={"image": encoded(blotches(1))}, data={"by": "colour"}
    )

    assert "example=" in page.url
    assert second.http.get(page.url.replace(first.url, second.url)).ok


def test_backup_and_restore_move_a_home_to_the_servers(cluster, tmp_path):
    alone = Portal(tmp_path / "alone")
    alone.run("import_images", *delivery(tmp_path))
    alone.run("backup", tmp_path / "portal.backup")
    with alone.serving("--no-worker"):
        before = answers(alone)

    cluster.machine("desk").run("restore", tmp_path / "portal.backup")

    assert answers(cluster.server("first")) == before
    originals = {path.relative_to(alone.home).as_posix() for path in alone.home.glob("originals/*/*")}
    assert set(cluster.keys("originals")) == originals
    assert "sound" in cluster.machine("other").run("verify")
    assert re.search(
        "holds|not empty", cluster.machine("third").run("restore", tmp_path / "portal.backup", status=1)
    )

    cluster.machine("fourth").run("backup", tmp_path / "return.backup")
    (returned := Portal(tmp_path / "returned")).run("restore", tmp_path / "return.backup")
    assert returned.contents() == alone.contents()


def test_emptying_the_bin_clears_the_bucket_and_then_the_copies(cluster, tmp_path):
    desk, other = cluster.machine("desk"), cluster.machine("other", CACHE_MB=0)
    desk.run("import_images", *delivery(tmp_path))
    other.run("verify")
    assert list(other.home.glob("originals/*/*"))
    cluster.sql("UPDATE gallery_item SET binned_at = now()")

    desk.run("shell", "-c", "from gallery import recycling; recycling.delete_for_good(Item.objects.all())")
    other.run("shell", "-c", "from gallery import tidying; tidying.IN_USE_SECONDS = 0; tidying.tidy()")

    assert cluster.keys("originals") == cluster.keys("renditions") == []
    assert not list(other.home.glob("originals/*/*"))


def test_a_bucket_that_refuses_stops_an_import_by_name(cluster, tmp_path):
    desk = cluster.machine("desk", BUCKET="s3://absent")
    desk.environment["AWS_SECRET_ACCESS_KEY"] = "wrong"

    assert "s3://absent" in desk.run("import_images", *delivery(tmp_path), status=1)
    assert cluster.sql("SELECT count(*) FROM gallery_picture") == [(0,)]
