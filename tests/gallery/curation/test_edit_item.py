import pytest

from gallery.models import Creator, ExtraField, Item, Visibility
from tests.gallery.curation.doing import ITEMS, ItemPage, act


def test_an_edit_has_a_history_and_survives_the_next_import(curator, item, scans):
    assert not ItemPage(curator, item).save(title="<b>Quay</b>")
    scans.describe({"identifier": "A1", "title": "Port", "medium": "Oil"}).store()
    item.refresh_from_db()
    assert (item.title, item.medium, item.edited_fields) == ("<b>Quay</b>", "Oil", ["title"])
    history = curator.get(f"{ITEMS}{item.pk}/history/").text
    assert all(text in history for text in ("curator", "Harbour", "&lt;b&gt;Quay", "Import of scans", "Oil"))


def test_saving_an_untouched_form_changes_nothing(curator, item):
    assert not ItemPage(curator, item).save()
    assert not item.revisions.exists()


def test_a_new_item_starts_as_a_draft_with_a_number_of_its_own(curator, item):
    page = ItemPage(curator)
    assert "Harbour" in page.save(title="Mill", identifier="a1")["identifier"][0]
    assert not page.save(identifier="A2")
    added = Item.objects.get(identifier="A2")
    assert (added.visibility, added.revisions.get().changes["title"]) == (Visibility.DRAFT, ["", "Mill"])


def test_creators_keep_the_order_chosen(curator, item):
    order = [Creator.objects.get(name=name).pk for name in ("Carl Dahl", "Ann Berg")]
    assert not ItemPage(curator, item).save(creator_list=order)
    assert [link.creator_id for link in item.attributions.all()] == order
    widget = str(ItemPage(curator, item).form["creator_list"])
    assert widget.index("Carl Dahl") < widget.index("Ann Berg")


@pytest.mark.parametrize(
    ("changes", "years"),
    [
        ({"date_text": "1920s"}, (1920, 1929)),
        ({"date_text": ""}, (None, None)),
        ({"date_text": "the war years", "earliest": 1914, "latest": 1918}, (1914, 1918)),
    ],
)
def test_years_follow_the_wording_unless_given(curator, item, changes, years):
    assert not ItemPage(curator, item).save(**changes)
    assert Item.objects.values_list("earliest", "latest").get() == years


def test_an_unreadable_date_is_queried_once_and_never_guessed(curator, item):
    page = ItemPage(curator, item)
    assert "No years can be read" in page.save(date_text="his blue period")["date_text"][0]
    assert not page.save()
    assert Item.objects.values_list("date_text", "earliest").get() == ("his blue period", 1887)


def test_an_embargo_needs_both_its_day_and_its_visibility(curator, item):
    assert "visibility" in ItemPage(curator, item).save(embargo_until="2999-01-01")
    assert "embargo_until" in ItemPage(curator, item).save(visibility="embargoed")
    assert not ItemPage(curator, item).save(visibility="embargoed", embargo_until="2999-01-01")


def test_other_fields_are_edited_as_lines_and_start_out_staff_only(curator, item):
    page = ItemPage(curator, item)
    donor = page.form.other_fields.fields()[0].name
    assert not page.save(**{donor: "Mrs Müller\nHer son"}, new_field="Shelf", new_value="B 12")
    assert Item.objects.get().extra == {"Donor": ["Mrs Müller", "Her son"], "Shelf": ["B 12"]}
    assert not ExtraField.objects.get(name="Shelf").published


def test_a_stale_form_keeps_what_others_saved(curator, item):
    stale = ItemPage(curator, item)
    assert not ItemPage(curator, item).save(
        visibility="private", date_text="1900", creator_list=[], new_field="Shelf", new_value="B 12"
    )
    assert not stale.save(title="Quay")
    item.refresh_from_db()
    assert (item.title, item.visibility, item.earliest) == ("Quay", Visibility.PRIVATE, 1900)
    assert (item.extra["Shelf"], item.creators.count()) == (["B 12"], 0)


def test_changing_what_another_changed_takes_a_second_save(curator, item):
    stale = ItemPage(curator, item)
    ItemPage(curator, item).save(title="Port", visibility="private")
    assert list(stale.save(title="Quay")) == ["title"]
    assert Item.objects.get().title == "Port"
    assert not stale.save()
    assert Item.objects.values_list("title", "visibility").get() == ("Quay", Visibility.PRIVATE)


def test_a_stale_form_does_not_bring_an_item_back_from_the_bin(curator, item):
    stale = ItemPage(curator, item)
    act(curator, "move_to_bin", [item])
    stale.save(title="Quay")
    assert Item.objects.filter(title="Harbour", binned_at__isnull=False).exists()


@pytest.mark.parametrize("page", ["change", "history", "delete"])
def test_it_takes_a_curator(client, labeller, item, page):
    assert labeller.post(f"{ITEMS}{item.pk}/{page}/").status_code == 403
    assert "login" in client.get(f"{ITEMS}{item.pk}/{page}/").url
