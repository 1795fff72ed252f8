from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from gallery.accounts.first_curator import invitation_path
from gallery.accounts.roles import Role, role_of
from tests.gallery.accounts.staff import PASSWORD


def account(name, password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def test_the_link_makes_an_administrator_and_signs_them_in_once(db, client):
    path = invitation_path()
    assert client.post(path, account("ada")).url == "/admin/"
    assert role_of(User.objects.get()) is Role.ADMINISTRATOR
    assert client.get("/admin/auth/user/").status_code == 200
    assert invitation_path() is None
    assert Client().post(path, account("eve")).status_code == 404


def test_another_homes_link_does_not_work(db, client, settings):
    path = invitation_path()
    settings.SECRET_KEY = "another home's key"
    assert client.post(path, account("eve")).status_code == 404


def test_a_weak_password_or_wrong_method_leaves_the_link_unused(db, client):
    assert "too common" in client.post(invitation_path(), account("ada", "password")).text
    assert client.delete(invitation_path()).status_code == 405
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_of_two_simultaneous_posts_one_wins(monkeypatch):
    path, both_past_the_first_check = invitation_path(), Barrier(2, timeout=60)
    monkeypatch.setattr(User, "set_password", lambda user, password: both_past_the_first_check.wait())

    def post(name):
        try:
            return Client().post(path, account(name)).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(post, ["ada", "eve"])) == [302, 404]
    assert User.objects.count() == 1
