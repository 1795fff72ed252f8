"""What the admin's lists share: plain titles, and a search that ignores case and accents."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from gallery.text import fold

M = TypeVar("M", bound=models.Model)


class ListAdmin(admin.ModelAdmin[M]):
    show_facets = admin.ShowFacets.NEVER

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if context["original"]:
            context.update(title=context["subtitle"], subtitle=None)
        return super().render_change_form(request, context, *args, **kwargs)

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", _("Choose…"))])

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [f"{name}__folded" for name in self.search_fields]

    def get_search_results(
        self, request: HttpRequest, queryset: models.QuerySet[M], search_term: str
    ) -> tuple[models.QuerySet[M], bool]:
        return super().get_search_results(request, queryset, fold(search_term))
