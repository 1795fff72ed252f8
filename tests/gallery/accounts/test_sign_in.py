from datetime import timedelta

from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from gallery.accounts.roles import Role
from tests.gallery.accounts.staff import PASSWORD, signed_in


def sign_in(password, address):
    return Client(REMOTE_ADDR=address).post("/admin/login/", {"username": "curator", "password": password})


def test_guessing_locks_out_that_address_alone_and_only_for_a_while(db):
    signed_in(Role.CURATOR)
    assert [sign_in("guess", "192.0.2.1").status_code for _ in range(5)] == [200] * 4 + [429]
    assert "15 minutes" in sign_in(PASSWORD, "192.0.2.1").text
    assert sign_in(PASSWORD, "192.0.2.2").url == "/admin/"
    assert sign_in(PASSWORD, "192.0.2.1").status_code == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in(PASSWORD, "192.0.2.1").url == "/admin/"
