import pytest

from tests.gallery.browse.reading import stock


@pytest.fixture
def museum(scans, no_models):
    stock(scans)
