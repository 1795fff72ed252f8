"""Accounts in the admin: a name, a password and a role."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from gallery.accounts.roles import Role, give_role, role_of
from gallery.curation.lists import ListAdmin


def role_field() -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Role"),
        choices=Role.choices,
        coerce=Role,
        widget=forms.RadioSelect(attrs={"class": "radiolist"}),
    )


class NewAccountForm(UserCreationForm[User]):
    role = role_field()


class AccountForm(UserChangeForm[User]):
    role = role_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = role_of(self.instance)


class AccountAdmin(ListAdmin[User], UserAdmin[User]):
    form = AccountForm
    add_form = NewAccountForm
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "role"]})]
    fieldsets = [
        (None, {"fields": ["username", "password", "role", "is_active"]}),
        (_("Person"), {"fields": ["first_name", "last_name", "email"]}),
    ]
    list_display = ["username", "first_name", "last_name", "role_name", "is_active", "last_login"]
    list_filter = ["is_active"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[User]]:
        form = super().get_form(request, obj, change=change, **kwargs)
        if obj == request.user:
            # Nobody changes their own rights, so a portal also keeps at least one administrator.
            form.base_fields["role"] = role_field()
            for name in ("role", "is_active"):
                form.base_fields[name].disabled = True
                form.base_fields[name].help_text = _("Only another administrator can change this.")
        return form

    def save_model(self, request: HttpRequest, obj: User, form: forms.ModelForm[User], change: bool) -> None:
        give_role(obj, form.cleaned_data["role"])

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """The history names its authors, so accounts are switched off instead."""
        return False

    @admin.display(description=_("role"))
    def role_name(self, user: User) -> str | None:
        role = role_of(user)
        return role and str(role.label).partition(":")[0]
