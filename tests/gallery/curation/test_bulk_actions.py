import pytest

from gallery.models import Category, Item, Subject, Visibility
from tests.gallery.curation.doing import ITEMS, ItemPage, act


@pytest.mark.parametrize(
    ("action", "field", "before", "after"),
    [
        ("publish", "visibility", "draft", "public"),
        ("make_private", "visibility", "public", "private"),
        ("allow_download", "downloadable", False, True),
        ("forbid_download", "downloadable", True, False),
    ],
)
def test_an_action_edits_the_chosen_items_with_a_history(curator, labeller, action, field, before, after):
    chosen, other = (Item.objects.create(**{field: before}) for _ in range(2))
    assert act(labeller, action, [chosen]).status_code == 403
    curator.get(ITEMS, {"action": action, "_selected_action": other.pk})
    act(curator, action, [chosen])
    assert list(Item.objects.order_by("pk").values_list(field, flat=True)) == [after, before]
    assert chosen.revisions.get(user=curator.user).changes == {field: [before, after]}


def test_an_embargo_asks_for_a_day_in_the_future(curator, client, item):
    assert "Public from" in act(curator, "embargo", [item]).text
    assert "in the future" in act(curator, "embargo", [item], day="2001-01-01").text
    act(curator, "embargo", [item], day="2999-01-01")
    assert client.get(item.get_absolute_url()).status_code == 404


def test_category_and_subject_reach_everything_that_the_filter_lists(curator, item):
    drafts = [Item.objects.create(), Item.objects.create()]
    maps, ships = Category.objects.create(name="Maps"), Subject.objects.create(name="Ships")
    listed = f"{ITEMS}?visibility__exact=draft"
    act(curator, "set_category", drafts[:1], listed, category=maps.pk, select_across=1)
    act(curator, "add_subject", drafts[:1], listed, subject=ships.pk, select_across=1)
    assert set(maps.items.all()) == set(ships.items.all()) == set(drafts)
    assert Item.objects.get(pk=drafts[1].pk).edited_fields == ["category", "subjects"]


def test_released_edits_are_overwritten_but_a_withdrawal_stands(curator, scans):
    scans.describe({"identifier": "A1", "title": "Harbour", "visibility": "public"}).store()
    item = Item.objects.get()
    ItemPage(curator, item).save(title="Quay", visibility="private")
    act(curator, "release_edits", [item])
    scans.store()
    assert Item.objects.values_list("title", "visibility").get() == ("Harbour", Visibility.PRIVATE)
    assert "Kept from imports" in curator.get(f"{ITEMS}{item.pk}/history/").text
