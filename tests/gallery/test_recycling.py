from gallery import recycling
from gallery.models import Item
from tests.pictures import blotches


def stored_files(home):
    return sorted(
        path.name[:8] for folder in ("originals", "renditions") for path in (home / folder).glob("*/*")
    )


def test_a_binned_item_is_gone_at_once_and_comes_back_whole(scans, client, no_models):
    scans.describe({"id": "a", "title": "Harbour", "file": "a.jpg"}).store()
    item = Item.objects.get()
    addresses = [item.get_absolute_url(), item.first_picture.thumbnail_url, "/api/items/a"]

    def state():
        found = client.get("/api/search", {"q": "harbour"}).json()["total"]
        return found, {client.get(address).status_code for address in addresses}

    assert state() == (1, {200})
    recycling.move_to_bin([item], None)
    assert state() == (0, {404})
    recycling.restore([item], None)
    assert state() == (1, {200})
    assert [revision.changes for revision in item.revisions.all()] == [
        {"binned": [True, False]},
        {"binned": [False, True]},
    ]


def test_emptying_the_bin_removes_every_file_that_no_other_item_uses(scans, client, home):
    scans.add("own.png").add("shared.png", "twin.png", image=blotches(1)).store()
    client.get(Item.objects.get(slug="own").first_picture.url(1024))
    recycling.move_to_bin(Item.objects.exclude(slug="twin"), None)
    assert recycling.delete_for_good(Item.objects.all()) == 2
    assert stored_files(home) == [Item.objects.get().first_picture.original_id[:8]] * 2
