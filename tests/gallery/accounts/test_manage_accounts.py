import os
import subprocess
import sys

from django.contrib import admin
from django.contrib.auth.models import Group, Permission, User
from django.urls import reverse

from gallery.accounts.roles import Role, role_of, update_groups
from gallery.models import Item, Visibility
from tests.gallery.accounts.staff import PASSWORD, signed_in


def test_an_administrator_adds_a_colleague_and_changes_their_role(db):
    client = signed_in(Role.ADMINISTRATOR)
    form = {"username": "bo", "password1": PASSWORD, "password2": PASSWORD, "role": Role.CURATOR}
    client.post("/admin/auth/user/add/", form)
    colleague = User.objects.get(username="bo")
    assert (role_of(colleague), colleague.is_staff) == (Role.CURATOR, True)
    client.post(f"/admin/auth/user/{colleague.pk}/change/", {"username": "bo", "role": Role.LABELLER})
    colleague.refresh_from_db()
    assert (role_of(colleague), colleague.is_active) == (Role.LABELLER, False)


def test_nobody_changes_their_own_rights(db):
    form = {"username": "me", "role": Role.LABELLER, "is_superuser": "on"}
    client = signed_in(Role.ADMINISTRATOR)
    client.post(f"/admin/auth/user/{client.user.pk}/change/", form)
    me = User.objects.get(username="me")
    assert (role_of(me), me.is_active, me.is_superuser) == (Role.ADMINISTRATOR, True, False)
    curator = signed_in(Role.CURATOR)
    assert curator.post(f"/admin/auth/user/{curator.user.pk}/change/", form).status_code == 403
    assert client.post(f"/admin/auth/user/{curator.user.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_labeller_signs_in_but_sees_nothing_unpublished(home):
    item = Item.objects.create(title="Hidden", visibility=Visibility.PRIVATE)
    client = signed_in(Role.LABELLER)
    assert "You are signed in" in client.get("/admin/").text
    assert client.get(item.get_absolute_url()).status_code == 404
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert client.get(url).status_code == 403, url
    lookup = {"app_label": "gallery", "model_name": "category", "field_name": "cover"}
    assert client.get("/admin/autocomplete/", lookup).status_code == 403


def test_groups_are_brought_back_into_step(db):
    labellers = Group.objects.get(name=Role.LABELLER)
    labellers.permissions.add(Permission.objects.get(codename="view_item"))
    Group.objects.get(name=Role.CURATOR).delete()
    update_groups()
    assert not labellers.permissions.filter(codename="view_item").exists()
    assert signed_in(Role.CURATOR).user.has_perm("gallery.view_item")


def test_the_deployment_check_is_clean_behind_https(tmp_path, monkeypatch):
    # The browser tests set this for the whole run.
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE", raising=False)
    environment = os.environ | {"LIKENESS_URL": "https://example.org", "LIKENESS_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "cbirsite", "check", "--deploy", "--fail-level=WARNING"]
    check = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert check.returncode == 0, check.stderr
