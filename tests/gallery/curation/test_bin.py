from django.utils import timezone

from gallery.accounts.roles import Role
from gallery.models import Item
from gallery.recycling import move_to_bin
from tests.gallery.accounts.staff import signed_in
from tests.gallery.curation.doing import ITEMS, act

BIN = "/admin/gallery/binneditem/"


def test_deleting_means_the_bin_and_can_be_undone(curator, client, item):
    assert "Move to the bin" in curator.get(f"{ITEMS}{item.pk}/delete/").text
    assert client.get(item.get_absolute_url()).status_code == 200
    curator.post(f"{ITEMS}{item.pk}/delete/")
    assert client.get(item.get_absolute_url()).status_code == 404
    assert "Harbour" in curator.get(BIN).text
    act(curator, "restore", [item], BIN)
    assert client.get(item.get_absolute_url()).status_code == 200


def test_djangos_own_ways_of_deleting_are_closed(item):
    administrator = signed_in(Role.ADMINISTRATOR)
    act(administrator, "delete_selected", [item], post="yes")
    move_to_bin([item], None)
    act(administrator, "delete_selected", [item], BIN, post="yes")
    administrator.post(f"{BIN}{item.pk}/delete/", {"post": "yes"})
    assert Item.objects.exists()


def test_emptying_asks_first_and_spares_what_was_binned_since(item):
    administrator = signed_in(Role.ADMINISTRATOR)
    move_to_bin([item], None)
    question = administrator.get(f"{BIN}empty/")
    assert "cannot be undone" in question.text
    move_to_bin([later := Item.objects.create()], None)
    master = item.first_picture.original.path
    administrator.post(
        f"{BIN}empty/", {"confirmed": "1", "asked_at": question.context["form"]["asked_at"].value()}
    )
    assert (list(Item.objects.all()), master.exists()) == ([later], False)
    act(administrator, "delete_for_good", [later], BIN, asked_at=timezone.now().isoformat())
    assert not Item.objects.exists()
    assert administrator.put(f"{BIN}empty/").status_code == 405


def test_a_curator_cannot_empty_it(curator, item):
    move_to_bin([item], None)
    now = timezone.now().isoformat()
    assert curator.post(f"{BIN}empty/", {"confirmed": "1", "asked_at": now}).status_code == 403
    act(curator, "delete_for_good", [item], BIN, asked_at=now)
    assert Item.objects.exists()
