import io

from django.core.management import call_command

from gallery.accounts.roles import Role
from gallery.models import Picture
from gallery.sample import LOCATION
from gallery.sample.houses import draw_house
from gallery.sample.load import house_file
from search.labels import sample
from search.patterns import labelling
from search.patterns.models import Completion, Pattern, Region
from search.vision.objects.shapes import WHOLE
from tests.conftest import Scans
from tests.gallery.accounts.staff import signed_in


def test_the_houses_are_labelled_until_a_real_collection_comes(
    scans, no_models, client, monkeypatch, tmp_path
):
    monkeypatch.setattr(sample, "LABELLED", [0])
    scans.add(house_file(0), image=draw_house(0).image).add(house_file(1)).store()
    labelled, other = Picture.objects.order_by("path")
    type(labelled.source).objects.update(location=LOCATION)

    sample.label_houses()
    assert labelled.regions.count() == Region.objects.count() == len(draw_house(0).parts)
    assert [str(pattern) for pattern in Pattern.objects.all()] == [
        "door",
        "pane",
        "roof",
        "wall",
        "window frame",
    ]
    assert "From the drawing program" in client.get(labelled.item.get_absolute_url()).text

    labelling.add(other, Pattern.named("door"), WHOLE, signed_in(Role.CURATOR).user)
    call_command(
        "import_images", Scans(tmp_path / "real").add("a.png").folder, "--quick", stdout=io.StringIO()
    )
    assert [str(pattern) for pattern in Pattern.objects.all()] == ["door"]
    assert (Region.objects.count(), Completion.objects.count()) == (1, 0)
