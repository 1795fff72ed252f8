"""The curators' page of likely duplicates and versions."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from gallery.audience import Audience
from gallery.curation.pages import OnePageAdmin
from gallery.models import Picture
from search.samework.duplicates import uncompared
from search.samework.models import LikelyDuplicate

Pairs = QuerySet[LikelyDuplicate]
PREVIEW_SIDE = 280


class VerdictFilter(admin.SimpleListFilter):
    title = _("verdict")
    parameter_name = "verdict"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin[Any]) -> list[tuple[str, Any]]:
        return [("dismissed", _("Not a duplicate"))]

    def choices(self, changelist: ChangeList) -> Any:
        undecided, dismissed = super().choices(changelist)
        return [undecided | {"display": _("To review")}, dismissed]

    def queryset(self, request: HttpRequest, queryset: Pairs) -> Pairs:
        return queryset.filter(is_dismissed=self.value() == "dismissed")


@admin.register(LikelyDuplicate)
class LikelyDuplicateAdmin(OnePageAdmin[LikelyDuplicate]):
    change_list_template = "admin/samework/duplicates.html"
    list_display = ("earlier", "later", "finding")
    list_display_links = None
    list_filter = (VerdictFilter, "is_identical")
    list_per_page = 20
    list_select_related = ("first__item__first_picture", "second__item__first_picture")
    ordering = ("-is_identical", "-agreement", "pk")
    actions = None
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> Pairs:
        """A pair is settled once one of its pictures is removed, or both belong to one record."""
        visible = Picture.objects.visible_to(Audience.of(request))
        sides = (Exists(visible.filter(pk=OuterRef(side))) for side in ("first", "second"))
        pairs = super().get_queryset(request).filter(*sides)
        return pairs.exclude(first__item=F("second__item"))

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if request.method == "POST":
            return self._record_verdict(request)
        context = {"title": _("Likely duplicates and versions"), "uncompared": uncompared().count()}
        return super().changelist_view(request, context)

    @admin.display(description=_("Added earlier"))
    def earlier(self, pair: LikelyDuplicate) -> str:
        return _side(pair.first, pair.first_outline)

    @admin.display(description=_("Added later"))
    def later(self, pair: LikelyDuplicate) -> str:
        return _side(pair.second, pair.second_outline)

    @admin.display(description=_("Finding"))
    def finding(self, pair: LikelyDuplicate) -> str:
        return render_to_string("admin/samework/finding.html", {"pair": pair})

    def _record_verdict(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        for button, is_dismissed, message in (
            ("dismiss", True, _("The pair is marked as not a duplicate, and will not be suggested again.")),
            ("reopen", False, _("The pair is back among those to review.")),
        ):
            if pair := self.get_object(request, request.POST.get(button, "")):
                pair.is_dismissed = is_dismissed
                pair.save(update_fields=["is_dismissed"])
                self.message_user(request, message)
        return redirect(request.get_full_path())


def _side(picture: Picture, outline: list[list[float]]) -> str:
    scale = PREVIEW_SIDE / max(picture.width, picture.height)
    width, height = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    points = " ".join(f"{x * width:.1f},{y * height:.1f}" for x, y in outline)
    context = {"picture": picture, "width": width, "height": height, "points": points}
    return render_to_string("admin/samework/picture.html", context)
