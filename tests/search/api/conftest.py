import pytest
from django.contrib.auth.models import User
from django.test import Client

from gallery.accounts.roles import Role, give_role
from gallery.models import ApiToken


@pytest.fixture
def secret_for(home):
    def make(role):
        give_role(user := User(username=str(role)), role)
        return ApiToken(user=user, name="script").issue()

    return make


@pytest.fixture
def script(secret_for):
    """A program with a curator's token."""
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret_for(Role.CURATOR)}"})
