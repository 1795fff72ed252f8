"""Staff who are signed in."""

from django.contrib.auth.models import User
from django.test import Client

from gallery.accounts.roles import give_role

PASSWORD = "a long and winding road"


def signed_in(role, name=None):
    user = User(username=name or role.name.lower())
    user.set_password(PASSWORD)
    give_role(user, role)
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    client.user = user
    return client
