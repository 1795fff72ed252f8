import pytest

from gallery.models import Picture
from tests.search.patterns.street import Street


@pytest.fixture
def street(scans):
    """Eight drawn houses, with their patch vectors."""
    return Street(scans, houses=8)


@pytest.fixture
def pictures(scans, no_models):
    """Three pictures, a, b and c, that no network has seen."""
    scans.add("a.jpg", "b.jpg", "c.jpg").store()
    return list(Picture.objects.order_by("path"))
