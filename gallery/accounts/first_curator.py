"""The one-time link by which a new portal gets its first account."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from gallery.accounts.roles import Role, give_role
from gallery.curation.pages import admin_page


def invitation_path() -> str | None:
    """Where to create the first account, while there is none. It derives from the home's secret key."""
    return None if _has_staff() else reverse("first-curator", args=[_token()])


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, _token()) or _has_staff():
        raise Http404
    form: UserCreationForm[User] = UserCreationForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return admin_page(request, "welcome", _("Create the first account"), form=form)
    user = form.save(commit=False)
    # Transactions take turns, so the second of two simultaneous posts finds the first one's account.
    with transaction.atomic():
        if _has_staff():
            raise Http404
        give_role(user, Role.ADMINISTRATOR)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("admin:index")


def _token() -> str:
    return salted_hmac("first curator", "", algorithm="sha256").hexdigest()[:32]


def _has_staff() -> bool:
    return User.objects.filter(is_staff=True).exists()
