"""The three roles. Each is a group, whose rights are set afresh after every migration."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db.models import Q, TextChoices
from django.utils.translation import gettext_lazy as _


class Role(TextChoices):
    LABELLER = "Labeller", _("Labeller: labels pictures, and sees only what visitors see")
    CURATOR = "Curator", _("Curator: uploads, edits and publishes, and sees everything")
    ADMINISTRATOR = "Administrator", _("Administrator: also manages accounts and empties the bin")


COLLECTION = Q(content_type__app_label__in=["gallery", "search"])
EMPTYING_THE_BIN = Q(codename="delete_binneditem")
ACCOUNTS = Q(codename__in=["view_user", "add_user", "change_user"])
RIGHTS = {
    Role.LABELLER: COLLECTION & Q(codename="add_region"),
    Role.CURATOR: COLLECTION & ~EMPTYING_THE_BIN,
    Role.ADMINISTRATOR: COLLECTION | ACCOUNTS,
}


def update_groups(**signal: Any) -> None:
    # Django makes each app's permissions in that app's own turn, which may come after this one.
    for app in apps.get_app_configs():
        create_permissions(app, verbosity=0)
    for role, rights in RIGHTS.items():
        Group.objects.get_or_create(name=role)[0].permissions.set(Permission.objects.filter(rights))


def role_of(user: User) -> Role | None:
    if user.is_superuser:
        return Role.ADMINISTRATOR
    groups = {group.name for group in user.groups.all()}
    return next((role for role in reversed(Role) if role in groups), None)


def give_role(user: User, role: Role) -> None:
    """Save the user with the rights of this role, and no others."""
    user.is_staff, user.is_superuser = True, False
    user.save()
    user.groups.set([Group.objects.get(name=role)])
    user.user_permissions.clear()
