from gallery.models import Creator, ExtraField, Subject
from tests.gallery.curation.doing import act


def test_deleting_a_creator_shows_in_the_items_history_and_lasts(curator, item, scans):
    creator = Creator.objects.get(name="Ann Berg")
    curator.post(f"/admin/gallery/creator/{creator.pk}/delete/", {"post": "yes"})
    scans.store()
    assert item.revisions.get().changes == {"creators": [["Ann Berg", "Carl Dahl"], ["Carl Dahl"]]}
    assert item.creators.count() == 1


def test_a_subject_is_found_by_its_synonym(curator):
    synonyms = {"labels-TOTAL_FORMS": 1, "labels-INITIAL_FORMS": 0, "labels-0-text": "Båt"}
    curator.post("/admin/gallery/subject/add/", {"name": "Boats", **synonyms})
    lookup = {"app_label": "gallery", "model_name": "item", "field_name": "subjects", "term": "BAT"}
    results = curator.get("/admin/autocomplete/", lookup).json()["results"]
    assert results == [{"id": str(Subject.objects.get().pk), "text": "Boats"}]


def test_a_column_reaches_visitors_only_while_it_is_published(curator, labeller, client, item):
    columns, url = ExtraField.objects.all(), "/admin/gallery/extrafield/"
    assert act(labeller, "show", columns, url).status_code == 403
    assert "Müller" not in labeller.get(item.get_absolute_url()).text
    act(curator, "show", columns, url)
    assert "Müller" in client.get(item.get_absolute_url()).text
    act(curator, "hide", columns, url)
    assert "Müller" not in client.get(item.get_absolute_url()).text


def test_before_terms_are_deleted_the_page_tells_what_they_are_used_for(curator, item):
    chosen = {
        "action": "delete_selected",
        "_selected_action": [creator.pk for creator in item.creators.all()],
    }
    page = curator.post("/admin/gallery/creator/", chosen)
    assert "“Ann Berg” will be taken off 1 item." in page.text
    assert page.text.count('name="_selected_action"') == 2
