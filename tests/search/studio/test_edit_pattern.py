import pytest
from django.urls import reverse

from gallery.models import Subject
from search.patterns.models import Pattern, Region
from tests.search.studio.doing import OTHER_BOX, given, guessed, stored

LEARNED = {
    "vector": {"area": 0.25},
    "weights": {"area": 0.5},
    "ranges": {"area": [0.1, 0.4]},
    "location": [0.1, 0.2, 0.5, 0.5],
}


@pytest.fixture
def url(roof):
    Pattern.objects.update(learned=LEARNED)
    return reverse("admin:search_pattern_change", args=[roof.pk])


def save(client, url, **fields):
    form = {"name": "roof", "uses_k_means": "False"}
    return client.post(url, form | {name.replace("__", "-"): value for name, value in fields.items()})


def test_learned_numbers_are_shown_but_saving_does_not_make_them_the_curators(curator, url):
    form = curator.get(url).context["adminform"].form
    hints = [form.fields[name].widget.attrs["placeholder"] for name in ("area-value", "area-most", "bottom")]
    assert hints == ["0.25", "0.4", "70"]
    assert save(curator, url).status_code == 302
    roof = Pattern.objects.get()
    assert (roof.learned, roof.curator_ranges, roof.curator_location) == (LEARNED, {}, None)


def test_what_a_curator_types_is_hers_until_she_empties_it(curator, url):
    subject = Subject.objects.create(name="Buildings")
    numbers = {"area__value": 0.3, "area__weight": 0, "Euler_number__least": 1, "bottom": 40}
    save(curator, url, subject=subject.pk, uses_k_means="True", is_held_back="on", **numbers)
    roof = Pattern.objects.get()
    assert (roof.subject, roof.uses_k_means, roof.is_held_back) == (subject, True, True)
    assert (roof.vector, roof.weights) == ({"area": 0.3}, {"area": 0})
    assert (roof.curator_ranges, roof.location) == ({"Euler number": [1, None]}, [0, 0, 1, 0.4])
    assert curator.get(url).context["adminform"].form["area-weight"].value() == 0
    save(curator, url)
    roof = Pattern.objects.get()
    assert (roof.weights, roof.location) == (LEARNED["weights"], LEARNED["location"])


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ({"area__weight": 1.5}, "less than or equal to 1"),
        ({"area__value": "nan"}, "Enter a number"),
        ({"area__least": 0.5, "area__most": 0.2}, "This is below"),
        ({"left": 60, "right": 40}, "greater than the left edge"),
        ({"name": "DOOR"}, "already a pattern"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(curator, url, roof, numbers, message):
    Pattern.named("door")
    assert message in save(curator, url, is_blocked="on", **numbers).text
    roof.refresh_from_db()
    assert not roof.is_blocked


def test_an_example_can_be_removed(curator, url, roof, picture):
    unwanted, foreign = given(picture, roof), given(picture, Pattern.named("door"))
    given(picture, roof, OTHER_BOX)
    assert len(curator.get(url).context["examples"]) == 2
    save(curator, url, remove=[unwanted.pk, foreign.pk])
    assert stored() == [("door", foreign.box), ("roof", OTHER_BOX)]


def test_a_pattern_can_be_added_before_it_has_examples(curator):
    url = reverse("admin:search_pattern_add")
    assert curator.get(url).status_code == 200
    save(curator, url, name="Anchor")
    assert Pattern.objects.get().slug == "anchor"


def test_deleting_warns_how_many_labels_go(curator, roof, pictures):
    for picture in pictures.values():
        guessed(picture, roof)
    given(picture, roof, OTHER_BOX)
    url = reverse("admin:search_pattern_delete", args=[roof.pk])
    selection = {"action": "delete_selected", "_selected_action": roof.pk}
    for page in (curator.get(url), curator.post(reverse("admin:search_pattern_changelist"), selection)):
        assert "cannot be brought back: 1" in page.text
        assert "by the machine: 4" in page.text
    curator.post(url, {"post": "yes"})
    assert not Region.objects.exists()
