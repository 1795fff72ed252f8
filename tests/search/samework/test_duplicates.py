import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse
from django.utils import timezone

from gallery.models import Item, Original, Picture
from search.models import Description
from search.samework.duplicates import compare_some
from search.samework.models import LikelyDuplicate
from tests.search.asking import describe
from tests.search.vision.keypoints.works import drawing, ledger_page, second_state

PAGE = "admin:search_likelyduplicate_changelist"


def compare(scans):
    scans.store()
    describe()
    while compare_some():
        pass


def listed(client, **parameters):
    pairs = client.get(reverse(PAGE), parameters).context["cl"].result_list
    return [(pair.first.name, pair.second.name) for pair in pairs]


@pytest.fixture
def pair(scans, no_models):
    compare(scans.add("a.png", "b.jpg", image=drawing(1)))
    return LikelyDuplicate.objects.get()


def test_matches_are_suggestions_and_only_identical_bytes_are_stored_once(scans, no_models, admin_client):
    scans.add("ledger-left.png", image=ledger_page(1)).add("ledger-right.png", image=ledger_page(2))
    scans.add("print-early.png", image=drawing(1)).add("print-late.png", image=second_state(drawing(1)))
    scans.add("scan.png", "scan-encoded.jpg", image=drawing(2))
    compare(scans.add("twin-a.png", "twin-b.png", "twin-c.png", image=drawing(3)))

    assert (Item.objects.count(), Picture.objects.current().count(), Original.objects.count()) == (9, 9, 7)
    assert [set(names) for names in listed(admin_client)] == [
        {"twin-a.png", "twin-b.png"},
        {"twin-a.png", "twin-c.png"},
        {"scan.png", "scan-encoded.jpg"},
        {"print-early.png", "print-late.png"},
    ]
    page = admin_client.get(reverse(PAGE)).text
    assert page.count("<strong>Identical files") == page.count("<strong>Same work") == 2
    assert "<polygon" in page
    assert reverse("admin:gallery_item_change", args=[Item.objects.get(slug="print-late").pk]) in page


def test_a_later_picture_is_compared_with_the_earlier_ones(scans, no_models, admin_client):
    compare(scans.add("a.png", image=drawing(1)))
    scans.add("b.jpg", image=drawing(1)).store()
    describe()
    assert "1 picture is still to be compared" in admin_client.get(reverse(PAGE)).text
    assert compare_some()
    assert not compare_some()
    assert listed(admin_client) == [("a.png", "b.jpg")]


def test_not_a_duplicate_is_remembered_and_can_be_taken_back(pair, scans, admin_client):
    admin_client.post(reverse(PAGE), {"dismiss": pair.pk})
    Description.objects.all().delete()
    compare(scans)
    assert listed(admin_client) == []
    assert listed(admin_client, verdict="dismissed") == [("a.png", "b.jpg")]
    admin_client.post(reverse(PAGE), {"reopen": pair.pk})
    assert listed(admin_client) == [("a.png", "b.jpg")]


def test_a_pair_is_settled_by_the_bin_or_by_joining_the_records(pair, admin_client):
    Item.objects.filter(pk=pair.second.item_id).update(binned_at=timezone.now())
    assert listed(admin_client) == []
    Picture.objects.update(item=pair.first.item)
    assert listed(admin_client) == []


def test_the_page_and_the_verdict_each_need_their_permission(pair, client, django_user_model):
    assert client.get(reverse(PAGE)).status_code == 302
    client.force_login(reader := django_user_model.objects.create(username="reader", is_staff=True))
    assert client.get(reverse(PAGE)).status_code == 403
    reader.user_permissions.add(Permission.objects.get(codename="view_likelyduplicate"))
    assert listed(client) == [("a.png", "b.jpg")]
    assert client.post(reverse(PAGE), {"dismiss": pair.pk}).status_code == 403
    Item.objects.update(visibility="private")
    assert listed(client) == []
