"""API tokens in the admin. Curators make and revoke their own; administrators can revoke anyone's."""

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from gallery.curation.pages import admin_page, curator
from gallery.models import ApiToken


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]


@require_http_methods(["GET", "HEAD", "POST"])
@permission_required(["gallery.view_apitoken", "gallery.add_apitoken"], raise_exception=True)
def tokens(request: HttpRequest) -> HttpResponse:
    token, secret = ApiToken(user=curator(request)), ""
    form = TokenForm(request.POST if request.method == "POST" else None, instance=token)
    if form.is_valid():
        # Not a redirect, which would have to keep the secret somewhere.
        secret, form = token.issue(), TokenForm()
    listed = _within_reach(request).select_related("user").order_by("-pk")
    return admin_page(request, "tokens", _("API tokens"), form=form, tokens=listed, made=token, secret=secret)


@require_POST
@permission_required("gallery.delete_apitoken", raise_exception=True)
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(_within_reach(request), pk=token_id)
    token.delete()
    messages.success(request, _("“%s” is revoked.") % token)
    return redirect("admin:gallery_apitoken_changelist")


def _within_reach(request: HttpRequest) -> QuerySet[ApiToken]:
    is_administrator = request.user.has_perm("auth.change_user")
    return ApiToken.objects.all() if is_administrator else ApiToken.objects.filter(user=curator(request))


class TokenAdmin(admin.ModelAdmin[ApiToken]):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("", view(tokens), name="gallery_apitoken_changelist"),
            path("<int:token_id>/revoke/", view(revoke), name="revoke-token"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """The list has the form."""
        return False
