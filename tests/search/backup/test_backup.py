import io
import tarfile
import threading

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.http import HttpRequest
from django.test import Client

from gallery import disk, recycling, storage
from gallery.accounts.roles import update_groups
from gallery.models import Item, Original, Site
from search.backup import archive, restoring, saving, schema
from search.backup.tables import tables_of
from search.indexes.space import live_table
from search.patterns import labelling
from search.patterns.models import Pattern
from search.vision.objects.shapes import Shape
from search.words import index as text_index
from tests.search.asking import describe, found

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_models")]


@pytest.fixture
def portal(scans, admin_user, settings, tmp_path):
    settings.READY_MARK = settings.HOME / "locks" / "migrated"
    scans.describe(
        {
            "id": "a",
            "title": "Quay 🚢",
            "artist": "Ada Lund",
            "subjects": "Water > Harbours",
            "file": "a.jpg",
        },
        {"id": "b", "title": "Mill", "donor": "X", "embargo": "2999-01-01", "file": "b.jpg"},
    ).store()
    Site(name="Museum", logo=b"\0\xff").save()
    picture = Item.objects.get(slug="a").first_picture
    labelling.add(picture, Pattern.named("Boat"), Shape.of_box(0.1, 0.2, 0.3, 0.4), admin_user)
    return tmp_path / "portal.backup"


def run(*words):
    call_command(*words, stdout=(out := io.StringIO()))
    return out.getvalue()


def contents():
    """Rebuilding the full-text index notes one change, to no item."""
    tables = (table for table in tables_of(apps).values() if table.model not in saving.LEFT_OUT)
    rows = {table.name: list(table.model._base_manager.order_by("pk").values()) for table in tables}
    rows["gallery_change"] = [row for row in rows["gallery_change"] if row["item_id"]]
    return rows, {original.pk: original.fetch().read_bytes() for original in Original.objects.all()}


def empty(home):
    call_command("flush", interactive=False)
    update_groups()
    text_index.rebuild()
    live_table.cache_clear()
    for folder in ("originals", "renditions", "indexes", "locale"):
        storage.remove(home / folder)


def is_empty(home):
    return not Item.objects.exists() and not any(storage.under(home / "originals"))


def elsewhere(action):
    """As another process would, on a connection of its own."""
    thread = threading.Thread(target=lambda: (action(), connection.close()))
    thread.start()
    thread.join()


def test_a_restored_portal_is_the_same_and_goes_on_working(portal, home):
    describe()
    last_id = Item.objects.create().pk
    Item.objects.filter(pk=last_id).delete()
    queries = [{"q": "harbours"}, {"colour": "b22222"}, {"label": "boat"}]
    before, answers = contents(), [found(**query) for query in queries]
    assert all(answers)
    disk.write_whole(translation := home / "locale/sv/LC_MESSAGES/django.mo", b"\xde\x12")
    run("backup", portal)
    assert not portal.stat().st_mode & 0o077
    with pytest.raises(CommandError, match="holds data"):
        run("restore", portal)

    empty(home)
    assert "2 items" in run("restore", portal)
    assert (contents(), translation.read_bytes()) == (before, b"\xde\x12")
    assert [found(**query) for query in queries] == answers
    assert Client().get(Item.objects.get(slug="a").first_picture.thumbnail_url).status_code == 200
    assert Item.objects.create(title="Lighthouse", visibility="public").pk > last_id
    assert found(q="lighthouse") == ["lighthouse"]


def test_a_backup_of_an_earlier_version_is_migrated(portal, home, monkeypatch):
    # That version had no sessions yet, and shorter first names.
    earlier = dict(schema.newest_migrations()) | {"auth": "0011_update_proxy_permissions"}
    del earlier["sessions"]
    before = contents()
    with monkeypatch.context() as patched:
        patched.setattr(schema, "newest_migrations", lambda: list(earlier.items()))
        run("backup", portal)
    empty(home)
    run("restore", portal)
    assert contents() == before
    assert Client().login(username="admin", password="password", request=HttpRequest())
    assert Item.objects.create(title="Lighthouse", visibility="public").slug in found(q="lighthouse")


def test_writers_go_on_during_a_backup_and_it_holds_one_moment(portal, home, scans, monkeypatch):
    def once_before(owner, name, action, calls=0):
        original, count = getattr(owner, name), iter(range(10**6))
        monkeypatch.setattr(
            owner, name, lambda *args: (next(count) == calls and elsewhere(action), original(*args))[1]
        )

    def delete_the_newest():
        recycling.move_to_bin(newest := Item.objects.filter(slug="c"), None)
        recycling.delete_for_good(newest)

    # An item arrives once the files are copied, is in the first snapshot, and is deleted before it is saved.
    once_before(saving.database, "snapshot", scans.add("c.jpg").store)
    once_before(saving._Originals, "save_new", delete_the_newest, calls=1)
    once_before(saving, "_save_table", lambda: Item.objects.update(title="Too late"))
    run("backup", portal)
    assert Item.objects.filter(title="Too late").count() == 2
    empty(home)
    run("restore", portal)
    assert sorted(Item.objects.values_list("title", flat=True)) == ["Mill", "Quay 🚢"]
    assert "sound" in run("verify")


def test_unsound_originals_are_named_and_the_rest_is_saved(portal, home):
    first, second = (Item.objects.get(slug=slug).first_picture.original.path for slug in "ab")
    first.unlink()
    second.write_bytes(b"rotten")
    with pytest.raises(SystemExit, match="3"):
        call_command("backup", portal, stdout=(out := io.StringIO()))
    assert "a.jpg is missing" in out.getvalue()
    assert "b.jpg is damaged" in out.getvalue()
    empty(home)
    assert "2 items" in run("restore", portal)


def test_a_bad_file_or_an_interruption_leaves_the_home_restorable(portal, home, monkeypatch, tmp_path):
    before = contents()
    run("backup", portal)
    good = portal.read_bytes()
    with tarfile.open(portal) as tar:
        members = tar.getmembers()
    rows = next(member for member in members if "gallery_revision" in member.name or "_item/" in member.name)

    def flipped(place):
        return good[:place] + bytes([good[place] ^ 1]) + good[place + 1 :]

    def made_with(owner, name, value):
        with monkeypatch.context() as patched:
            patched.setattr(owner, name, value)
            run("backup", tmp_path / name)
        return (tmp_path / name).read_bytes()

    cases = [
        (b"", "not a backup"),
        (b"SQLite format 3\0" * 99, "not a backup"),
        (made_with(archive, "FORMAT", 2), "newer version"),
        (made_with(schema, "newest_migrations", lambda: [("gallery", "9999_later")]), "newer version"),
        (good[: members[1].offset_data + 9], "damaged or incomplete"),
        (good[: members[-1].offset], "ends too soon"),
        (good[: rows.offset] + good[members[members.index(rows) + 1].offset :], "damaged or incomplete"),
        (flipped(members[1].offset_data + 9), "an original"),
        (flipped(rows.offset_data + 9), "wrong checksum"),
    ]
    empty(home)
    for content, message in cases:
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(CommandError, match=message):
            run("restore", tmp_path / "bad")
        assert is_empty(home), message

    def interrupt(*args):
        raise KeyboardInterrupt

    for owner, name in [(schema, "count_on_from"), (restoring, "_finish")]:
        with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):  # noqa: PT012
            patched.setattr(owner, name, interrupt)
            run("restore", portal)
    run("restore", portal)
    assert contents() == before


def test_a_slip_overwrites_nothing(portal, home, scans):
    with pytest.raises(CommandError, match="is not a backup"):
        run("backup", scans.catalogue)
    for _ in range(2):
        run("backup", portal)
    call_command("flush", interactive=False)
    with pytest.raises(CommandError, match="is empty"):
        run("backup", portal)
    with pytest.raises(CommandError, match="originals"):
        run("restore", portal)
    assert len(list(storage.under(home / "originals"))) == 2
