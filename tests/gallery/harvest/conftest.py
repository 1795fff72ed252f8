import pytest

from gallery.harvest import fetching
from tests.gallery.harvest.library import serving


@pytest.fixture
def library(monkeypatch):
    monkeypatch.setattr(fetching, "BACKOFF_SECONDS", (0, 0, 0))
    with serving() as served:
        yield served


@pytest.fixture
def intranet():
    """A server on another port, which no link may reach."""
    with serving() as served:
        yield served
