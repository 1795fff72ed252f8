import pytest

from gallery.accounts.roles import Role
from gallery.models import Item
from tests.gallery.accounts.staff import signed_in


@pytest.fixture
def curator(home, no_models):
    return signed_in(Role.CURATOR)


@pytest.fixture
def labeller(home):
    return signed_in(Role.LABELLER)


@pytest.fixture
def item(scans):
    """A public item, imported from a catalogue."""
    record = {
        "file": "harbour.png",
        "identifier": "A1",
        "title": "Harbour",
        "date": "1887",
        "creator": "Ann Berg; Carl Dahl",
        "description": "Boats.\nAt dusk.",
        "Donor": "Mrs Müller",
    }
    scans.describe(record).store()
    return Item.objects.get()
