import pytest

from gallery.accounts.roles import Role
from gallery.models import Picture
from search.patterns.models import Pattern
from tests.gallery.accounts.staff import signed_in


@pytest.fixture
def curator(home, no_models):
    return signed_in(Role.CURATOR)


@pytest.fixture
def labeller(home, no_models):
    return signed_in(Role.LABELLER)


@pytest.fixture
def pictures(scans):
    """By title. Only the secret is private."""
    scans.describe(
        *(
            {"file": f"{number}.png", "title": title, "public": "no" if title == "Secret mill" else "yes"}
            for number, title in enumerate(["Old mill", "Harbour", "Secret mill", "New mill"])
        )
    ).store()
    return {picture.item.title: picture for picture in Picture.objects.order_by("pk")}


@pytest.fixture
def picture(pictures):
    return pictures["Old mill"]


@pytest.fixture
def secret(pictures):
    return pictures["Secret mill"]


@pytest.fixture
def roof(home):
    return Pattern.named("roof")
