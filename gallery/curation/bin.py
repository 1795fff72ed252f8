"""The bin's page: curators restore from it, and administrators empty it."""

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.decorators import permission_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from gallery import recycling
from gallery.curation.actions import answers, ask, tell
from gallery.curation.columns import heading, thumbnail, visibility_badge
from gallery.curation.items import ItemAdmin
from gallery.curation.lists import ListAdmin
from gallery.curation.pages import curator
from gallery.models import BinnedItem, Item

MAY_EMPTY = "gallery.delete_binneditem"


class EmptyingForm(forms.Form):
    """What is binned while the question is on the screen was not asked about, so it stays."""

    asked_at = forms.DateTimeField(widget=forms.HiddenInput, initial=lambda: timezone.now().isoformat())


@admin.action(description=_("Restore"), permissions=["restore"])
def restore(model_admin: object, request: HttpRequest, items: QuerySet[Item]) -> None:
    tell(request, gettext("Restored"), recycling.restore(items, curator(request)))


@admin.action(description=_("Delete for good…"), permissions=["empty"])
def delete_for_good(model_admin: object, request: HttpRequest, items: QuerySet[Item]) -> HttpResponse:
    if not (form := answers(request, EmptyingForm)).is_valid():
        warning = gettext("Their records, history and original files are deleted. This cannot be undone.")
        return ask(request, items, gettext("Delete for good"), form, warning)
    doomed = Item.objects.filter(pk__in=items.values("pk"), binned_at__lte=form.cleaned_data["asked_at"])
    # Django's own log would keep their titles.
    LogEntry.objects.filter(content_type__model="item").delete()
    tell(request, gettext("Deleted for good"), recycling.delete_for_good(doomed))
    return redirect("admin:gallery_binneditem_changelist")


@require_http_methods(["GET", "HEAD", "POST"])
@permission_required(MAY_EMPTY, raise_exception=True)
def empty(request: HttpRequest) -> HttpResponse:
    return delete_for_good(None, request, Item.objects.exclude(binned_at=None))


class BinAdmin(ListAdmin[Item]):
    list_display = [thumbnail, heading, "identifier", visibility_badge, "binned_at"]
    list_display_links = None
    list_select_related = ["first_picture"]
    list_per_page = ItemAdmin.list_per_page
    search_fields = ItemAdmin.search_fields
    actions = [restore, delete_for_good]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Item]:
        return BinnedItem.objects.exclude(binned_at=None).order_by("-binned_at")

    def get_urls(self) -> list[URLPattern]:
        """Django's own views would edit without a history, and delete without removing files."""
        view = self.admin_site.admin_view
        return [
            path("", view(self.changelist_view), name="gallery_binneditem_changelist"),
            path("empty/", view(empty), name="empty-bin"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Item | None = None) -> bool:
        return False

    def has_restore_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("gallery.change_binneditem")

    def has_empty_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MAY_EMPTY)
