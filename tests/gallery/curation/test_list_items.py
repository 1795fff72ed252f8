import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gallery.models import Category, Item
from gallery.recycling import move_to_bin
from tests.gallery.curation.doing import ITEMS


def found(client, **query):
    return [item.title for item in client.get(ITEMS, query).context["cl"].result_list]


@pytest.mark.parametrize("words", ["MÜLLER", "muller", "dahl boats", "harbour.png"])
def test_search_reaches_staff_only_fields_whatever_the_case_and_accents(curator, item, words):
    Item.objects.create(title="Other")
    assert found(curator, q=words) == ["Harbour"]


def test_filters(curator, item):
    prints = Category.objects.create(name="Prints")
    Item.objects.create(title="Etching", category=Category.objects.create(name="Etchings", parent=prints))
    assert found(curator, within=prints.pk) == found(curator, trait="no-picture") == ["Etching"]
    assert found(curator, batch__id__exact=item.batch_id) == ["Harbour"]
    assert found(curator, creators__id__exact=item.creators.first().pk) == ["Harbour"]


def test_longer_lists_take_no_more_queries(curator, scans):
    def queries(start, stop):
        for n in range(start, stop):
            record = {"creator": f"Maker {n}", "subject": f"Top > S{n}", "category": f"Top > C{n}"}
            scans.describe(*({"file": f"{n}{side}.png", f"Odd {n}": "x"} | record for side in "ab")).store()
            move_to_bin([Item.objects.latest("pk")], None)
        with CaptureQueriesContext(connection) as made:
            for model in ("item", "binneditem", "category", "subject", "creator", "extrafield", "batch"):
                assert curator.get(f"/admin/gallery/{model}/").status_code == 200
        return len(made)

    assert queries(0, 1) == queries(1, 4)
